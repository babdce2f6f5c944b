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

export async function loadRecords(): Promise<void> {
  otherTabs.onmessage = ({ data }: MessageEvent<Change>) => apply(data);
  try {
    database = await Database.open();
    ({ records: records.value, settings: settings.value } = await database.read());
  } catch (problem) {
    storageProblem.value = { message: `This browser's storage is unavailable (${messageOf(problem)}).` };
  }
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
  const twin = kept.find((other) => other.name === record.name && sameContents(other, record));
  if (twin !== undefined) return twin;
  publish({ kind, id: record.id, record });
  await database?.write(kind, record).catch(noteFailure);
  return record;
}

export async function discard(kind: Kind, id: string): Promise<void> {
  publish({ kind, id });
  await database?.remove(kind, id).catch(noteFailure);
}

/** One tab's successive versions of a record. If another tab has written to it, they go on under a new id. */
export class RecordWriter<K extends Kind> {
  private readonly kind: K;
  private id: string;
  /** The date of the version that this tab last read or wrote. */
  private stored: number | undefined;
  private writes = Promise.resolve("");

  constructor(kind: K, from?: Stored) {
    this.kind = kind;
    this.id = from?.id ?? newId();
    this.stored = from?.updated;
  }

  /** Resolves to the id under which it was kept. */
  save(contents: Contents<RecordOf[K]>): Promise<string> {
    return (this.writes = this.writes.then(() => this.write(contents)));
  }

  private async write(contents: Contents<RecordOf[K]>): Promise<string> {
    const { kind, id } = this;
    const record = { ...contents, id, updated: Math.max(Date.now(), (this.stored ?? 0) + 1) } as RecordOf[K];
    try {
      if ((await database?.write(kind, record, this.stored)) === false) {
        this.id = newId();
        return await this.write(contents);
      }
      this.stored = record.updated;
    } catch (problem) {
      noteFailure(problem);
    }
    publish({ kind, id, record });
    return id;
  }
}
