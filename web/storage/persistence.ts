import { signal } from "@preact/signals";
import { messageOf } from "../player/errors.ts";
import { Database } from "./database.ts";
import {
  type Contents,
  type Kind,
  newId,
  NO_RECORDS,
  type RecordOf,
  type Records,
  sameContents,
  type Stored,
} from "./records.ts";
import { type Settings, settingsFrom } from "./settings.ts";

interface Change {
  readonly kind: Kind;
  readonly id: string;
  readonly record?: Stored;
}

export const settings = signal(settingsFrom({}));
export const records = signal<Records>(NO_RECORDS);
/** A new object each time that something could not be stored. */
export const storageProblem = signal<{ readonly message: string } | undefined>(undefined);

/** Without it, records live in memory until the tab closes, and can still be backed up. */
let database: Database | undefined;
const otherTabs = new BroadcastChannel("typein");
const listeners: ((change: Change) => void)[] = [];

export async function loadRecords(): Promise<void> {
  otherTabs.onmessage = ({ data }: MessageEvent<Change>) => {
    apply(data);
    for (const listener of listeners) listener(data);
  };
  try {
    database = await Database.open();
    ({ records: records.value, settings: settings.value } = await database.read());
  } catch (problem) {
    storageProblem.value = { message: `This browser's storage is unavailable (${messageOf(problem)}).` };
  }
}

/** A change with no record is a deletion. */
export function onChangeInOtherTab(listener: (change: Change) => void): void {
  listeners.push(listener);
}

function apply({ kind, id, record }: Change): void {
  const others = records.peek()[kind].filter((other) => other.id !== id);
  records.value = { ...records.peek(), [kind]: record === undefined ? others : [...others, record] };
}

function publish(change: Change): void {
  apply(change);
  otherTabs.postMessage(change);
}

function noteFailure(problem: unknown): void {
  const full = problem instanceof Error && problem.name === "QuotaExceededError";
  storageProblem.value = { message: `This browser's storage is ${full ? "full" : `failing (${messageOf(problem)})`}.` };
}

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...change };
  database?.changeSettings(change).catch(noteFailure);
}

export function recordWithId<K extends Kind>(kind: K, id: string | undefined): RecordOf[K] | undefined {
  const kept: readonly RecordOf[K][] = records.value[kind];
  return kept.find((record) => record.id === id);
}

/** Keeps something new. If the very same thing is already kept, that record is returned. */
export async function keep<K extends Kind>(
  kind: K,
  contents: Contents<RecordOf[K]> & Partial<Stored>,
): Promise<RecordOf[K]> {
  const kept: readonly RecordOf[K][] = records.peek()[kind];
  const isFree = contents.id !== undefined && !kept.some(({ id }) => id === contents.id);
  const record = { updated: Date.now(), ...contents, id: isFree ? contents.id : newId() } as RecordOf[K];
  // A book's name is only its file's.
  const twin = kept.find((other) => (kind === "books" || other.name === record.name) && sameContents(other, record));
  if (twin !== undefined) return twin;
  publish({ kind, id: record.id, record });
  await database?.write(kind, record).catch(noteFailure);
  return record;
}

/** Writes over the version dated `replaces`. False, with nothing written, if another tab got there first. */
export async function overwrite<K extends Kind>(kind: K, record: RecordOf[K], replaces?: number): Promise<boolean> {
  if ((await database?.write(kind, record, replaces).catch(noteFailure)) === false) return false;
  publish({ kind, id: record.id, record });
  return true;
}

/** Changes some fields of a record that no tab is editing. */
export async function amend<K extends Kind>(kind: K, record: RecordOf[K], change: Partial<RecordOf[K]>): Promise<void> {
  await overwrite(kind, { ...record, ...change, updated: Math.max(Date.now(), record.updated + 1) }, record.updated);
}

export async function discard(kind: Kind, id: string): Promise<void> {
  publish({ kind, id });
  await database?.remove(kind, id).catch(noteFailure);
}
