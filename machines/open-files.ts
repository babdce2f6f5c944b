import { findRoms, mayBeRom } from "../roms-loader/recognise.ts";
import type { RomImage } from "../roms-loader/rom-set.ts";
import { decodeText } from "../tapes/listings/read-listing.ts";
import { describeForeignFile, isTape } from "../tapes/cassette/read-tape.ts";
import type { NamedBytes } from "../tapes/common/tape.ts";
import { isSnapshot } from "./snapshots/files.ts";

/** "text" may be a listing, a book or neither; "unknown-rom" is only the right size for a ROM. */
export type FileKind = "tape" | "snapshot" | "text" | "unknown-rom" | "unusable";

export interface SortedFile extends NamedBytes {
  readonly kind: FileKind;
}

export interface SortedFiles {
  readonly roms: RomImage[];
  readonly files: SortedFile[];
}

/** Enough of a file to tell text from anything else. */
const SAMPLE_BYTES = 4096;
/** What no text holds. Old editors leave form feeds and Ctrl-Z. */
const CONTROL_CODES = /[^\P{Cc}\t\n\v\f\r\u001a\u0080-\u009f]/gu; // eslint-disable-line no-control-regex
const MOST_CONTROL_CODES = 0.02;

/** Says by their content what some files are, unpacking archives. Throws an InputError if one cannot be unpacked. */
export function sortFiles(files: readonly NamedBytes[]): SortedFiles {
  const { images, others } = findRoms(files);
  return { roms: images, files: others.map((file) => ({ ...file, kind: kindOf(file) })) };
}

/** Why a file that is no tape, snapshot, listing or known ROM cannot be opened. */
export function whyUnusable({ name, bytes, kind }: SortedFile): string {
  const foreign = describeForeignFile(bytes);
  if (bytes.length === 0) return `${name} is empty`;
  if (foreign !== undefined) return `${name} is ${foreign}, which Typein cannot use`;
  if (kind === "text") return `${name} is text, but has no numbered BASIC lines`;
  if (kind === "unknown-rom") return `${name} is the size of a ROM, but not one that we know`;
  return `${name} is not a listing, tape, snapshot or ROM that Typein knows`;
}

function kindOf({ name, bytes }: NamedBytes): FileKind {
  if (bytes.length === 0) return "unusable";
  if (isSnapshot(bytes)) return "snapshot";
  if (isTape(bytes, name)) return "tape";
  const sample = decodeText(bytes.subarray(0, SAMPLE_BYTES));
  const isText = (sample.match(CONTROL_CODES)?.length ?? 0) <= MOST_CONTROL_CODES * sample.length;
  if (isText && /\p{L}/u.test(sample) && !/^%PDF-/.test(sample)) return "text";
  return mayBeRom(bytes) ? "unknown-rom" : "unusable";
}
