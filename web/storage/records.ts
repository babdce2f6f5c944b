// The layout of what is kept, in IndexedDB and in a backup. docs/formats.md describes it, and upgrades.ts changes it.
import * as v from "valibot";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { CONVENTIONS } from "../../tapes/listings/conventions.ts";

const bytes = v.custom<Uint8Array>((value) => value instanceof Uint8Array);
const machine = v.picklist(MACHINE_IDS);
const listOf = <Item>(item: v.GenericSchema<Item>): v.GenericSchema<readonly Item[]> => v.array(item);

/** The model and so on, where it is not the family's usual one. */
const options = v.optional(v.record(v.string(), v.string()));

const STORED = {
  id: v.string(),
  name: v.string(),
  /** Milliseconds since 1970. It changes with every write, so it also shows when another tab has written. */
  updated: v.pipe(v.number(), v.finite()),
};

const SNAPSHOT = {
  ...STORED,
  machine,
  /** A snapshot file. */
  bytes,
  /** A PNG file, or empty. */
  thumbnail: bytes,
  /** The id of the tape in its deck. */
  tape: v.optional(v.string()),
  options,
};

const SCHEMAS = {
  roms: v.object({
    ...STORED,
    machine,
    role: v.string(),
    /** Undefined for an image that we do not recognise. */
    revision: v.optional(v.string()),
    bytes,
    /** The user wants it in its socket, though there may be a newer. */
    isChosen: v.optional(v.boolean()),
  }),
  listings: v.object({
    ...STORED,
    machine,
    text: v.string(),
    /** The book whose subroutines it calls, if not ours. */
    book: v.optional(v.string()),
    /** How its text is written, if the user has said. */
    convention: v.optional(v.picklist(CONVENTIONS)),
    /** The id of the scan that it was read from, and how far its proofreading has got. */
    scan: v.optional(v.string()),
    proofread: v.optional(v.string()),
  }),
  /** `bytes` is a tape file. `options` are what it is known to need, if it was made from a file off a disc. */
  tapes: v.object({ ...STORED, machine, bytes, options }),
  /** What goes in a slot: a disc's image, a cartridge or a sideways ROM. */
  media: v.object({
    ...STORED,
    machine,
    kind: v.picklist(["disc", "cartridge", "sideways"]),
    bytes,
    /** A machine wrote this version, and may write over it. A disc as the user gave it is never changed. */
    isWritten: v.optional(v.boolean()),
  }),
  snapshots: v.object(SNAPSHOT),
  /** Where a tab left a machine. Its `bytes` leave out a tape that has a record of its own. */
  sessions: v.object({
    ...SNAPSHOT,
    /** What had been typed on the machine, if that is kept nowhere else. */
    typed: v.optional(v.string()),
    /** The library program that it was running. */
    program: v.optional(v.object({ book: v.optional(v.string()), id: v.string(), variation: v.optional(v.string()) })),
    /** The listing that was being typed in. */
    lesson: v.optional(v.object({ name: v.string(), lines: listOf(v.string()), lineNumbers: listOf(v.number()) })),
    /** Without it, "used". */
    usage: v.optional(v.picklist(["blank", "started", "used"])),
    /** Something else has since taken its place, so no tab comes back to it. */
    isReplaced: v.optional(v.boolean()),
  }),
  /** `bytes` is the transcription. */
  books: v.object({ ...STORED, bytes }),
  /** `bytes` is a zip of the pages' pictures, and of what was read in them. */
  scans: v.object({ ...STORED, bytes }),
};

export type Kind = keyof typeof SCHEMAS;
export type RecordOf = { [K in Kind]: Readonly<v.InferOutput<(typeof SCHEMAS)[K]>> };
export type Records = { readonly [K in Kind]: readonly RecordOf[K][] };

export type RomRecord = RecordOf["roms"];
export type ListingRecord = RecordOf["listings"];
export type TapeRecord = RecordOf["tapes"];
export type MediumRecord = RecordOf["media"];
export type SnapshotRecord = RecordOf["snapshots"];
export type SessionRecord = RecordOf["sessions"];
export type BookRecord = RecordOf["books"];
export type ScanRecord = RecordOf["scans"];

export type Stored = Pick<BookRecord, keyof typeof STORED>;
/** A record, before it is given its id and its date. */
export type Contents<T extends Stored> = Omit<T, "id" | "updated">;

export const KINDS = Object.keys(SCHEMAS) as Kind[];
export const NO_RECORDS = recordsFrom(() => []);

export function isRecord<K extends Kind>(kind: K, value: unknown): value is RecordOf[K] {
  return v.is(SCHEMAS[kind], value);
}

/** Builds each kind's list. */
export function recordsFrom(ofKind: <K extends Kind>(kind: K) => readonly RecordOf[K][]): Records {
  return Object.fromEntries(KINDS.map((kind) => [kind, ofKind(kind)])) as unknown as Records;
}

export function newestFirst<T extends Stored>(records: readonly T[]): T[] {
  return records.toSorted((a, b) => b.updated - a.updated);
}

/** Whether two records differ in nothing but their ids, names and dates. */
export function sameContents(a: Stored, b: Stored): boolean {
  const fields = Object.keys({ ...a, ...b }).filter((field) => !(field in STORED));
  return fields.every((field) => {
    const [left, right]: unknown[] = [Reflect.get(a, field), Reflect.get(b, field)];
    if (!(left instanceof Uint8Array && right instanceof Uint8Array))
      return JSON.stringify(left) === JSON.stringify(right);
    return left.length === right.length && left.every((byte, at) => byte === right[at]);
  });
}

/** Not `crypto.randomUUID`, which plain HTTP lacks. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}
