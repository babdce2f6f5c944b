import { isMachineId, type MachineId } from "../../tapes/common/machine-id.ts";

/** The layout of everything below, in IndexedDB and in a backup. docs/guide.md describes it. */
export const LAYOUT_VERSION = 1;

export interface Stored {
  readonly id: string;
  readonly name: string;
  /** Milliseconds since 1970. It changes with every write, so it also shows when another tab has written. */
  readonly updated: number;
}

/** A record, before it is given its id and its date. */
export type Contents<T extends Stored> = Omit<T, "id" | "updated">;

export interface RomRecord extends Stored {
  readonly machine: MachineId;
  readonly role: string;
  /** Undefined for an image that we do not recognise. */
  readonly revision?: string;
  readonly bytes: Uint8Array;
  /** The user wants it in its socket, though there may be a newer. */
  readonly isChosen?: boolean;
}

export interface ListingRecord extends Stored {
  readonly machine: MachineId;
  readonly text: string;
  /** The book whose subroutines it calls, if not ours. */
  readonly book?: string;
}

export interface TapeRecord extends Stored {
  readonly machine: MachineId;
  /** A tape file. */
  readonly bytes: Uint8Array;
}

export interface SnapshotRecord extends Stored {
  readonly machine: MachineId;
  /** A snapshot file. */
  readonly bytes: Uint8Array;
  /** A PNG file, or empty. */
  readonly thumbnail: Uint8Array;
  /** The id of the tape in its deck. */
  readonly tape?: string;
}

/** Where a tab left a machine. Its `bytes` leave out a tape that has a record of its own. */
export interface SessionRecord extends SnapshotRecord {
  /** What had been typed on the machine, if that is kept nowhere else. */
  readonly typed?: string;
}

export interface BookRecord extends Stored {
  /** The transcription. */
  readonly bytes: Uint8Array;
}

export interface RecordOf {
  roms: RomRecord;
  listings: ListingRecord;
  tapes: TapeRecord;
  snapshots: SnapshotRecord;
  sessions: SessionRecord;
  books: BookRecord;
}

export type Kind = keyof RecordOf;

export type Records = { readonly [K in Kind]: readonly RecordOf[K][] };

export const NO_RECORDS: Records = { roms: [], listings: [], tapes: [], snapshots: [], sessions: [], books: [] };

export const KINDS = Object.keys(NO_RECORDS) as Kind[];

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isFlag: Check = (value) => typeof value === "boolean";
const isBytes: Check = (value) => value instanceof Uint8Array;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);

const STORED = { id: isText, name: isText, updated: Number.isFinite };
const SNAPSHOT = { ...STORED, machine: isMachineId, bytes: isBytes, thumbnail: isBytes, tape: optional(isText) };
const FIELDS: { [K in Kind]: Record<keyof RecordOf[K], Check> } = {
  roms: {
    ...STORED,
    machine: isMachineId,
    role: isText,
    revision: optional(isText),
    bytes: isBytes,
    isChosen: optional(isFlag),
  },
  listings: { ...STORED, machine: isMachineId, text: isText, book: optional(isText) },
  tapes: { ...STORED, machine: isMachineId, bytes: isBytes },
  snapshots: SNAPSHOT,
  sessions: { ...SNAPSHOT, typed: optional(isText) },
  books: { ...STORED, bytes: isBytes },
};

export function isRecord<K extends Kind>(kind: K, value: unknown): value is RecordOf[K] {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries<Check>(FIELDS[kind]).every(([field, check]) => check(Reflect.get(value, field)));
}

/** Builds each kind's list. */
export function recordsFrom(listOf: <K extends Kind>(kind: K) => readonly RecordOf[K][]): Records {
  return Object.fromEntries(KINDS.map((kind) => [kind, listOf(kind)])) as unknown as Records;
}

export function newestFirst<T extends Stored>(records: readonly T[]): T[] {
  return records.toSorted((a, b) => b.updated - a.updated);
}

/** Whether two records differ in nothing but their ids, names and dates. */
export function sameContents(a: Stored, b: Stored): boolean {
  const fields = Object.keys({ ...a, ...b }).filter((field) => !(field in STORED));
  return fields.every((field) => {
    const [left, right]: unknown[] = [Reflect.get(a, field), Reflect.get(b, field)];
    if (!(left instanceof Uint8Array && right instanceof Uint8Array)) return left === right;
    return left.length === right.length && left.every((byte, at) => byte === right[at]);
  });
}

/** Not `crypto.randomUUID`, which plain HTTP lacks. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}
