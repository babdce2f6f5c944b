import { findRoms } from "../roms-loader/find-roms.ts";
import { mayBeRom } from "../roms-loader/recognise.ts";
import type { RomImage } from "../roms-loader/rom-set.ts";
import { decodeText } from "../tapes/listings/read-listing.ts";
import { describeForeignFile, isTape } from "../tapes/cassette/read-tape.ts";
import type { NamedBytes } from "../tapes/common/tape.ts";
import { findCartridges, joinCartridge } from "../tapes/cartridges/cartridge.ts";
import { pageFormatOf } from "../tapes/listings/scan/formats.ts";
import { InputError } from "../tapes/common/input-error.ts";
import { withInfFiles } from "../tapes/discs/bare-file.ts";
import type { DiscFile } from "../tapes/discs/disc.ts";
import { isDisc, whyNoDisc } from "../tapes/discs/read-disc.ts";
import { isSnapshot } from "./snapshots/files.ts";

/** "disc" may be one file from a disc; "text" a listing, a book or neither; "unknown-rom" is only the right size for a ROM. */
export type FileKind = "tape" | "snapshot" | "disc" | "cartridge" | "text" | "unknown-rom" | "unusable";

export interface SortedFile extends DiscFile {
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
const DISC_NAME = /\.(ssd|dsd|d64|vdk|dsk)$/i;
const MOST_CONTROL_CODES = 0.02;

/** Says by their content what some files are, unpacking archives. Throws an InputError if one cannot be unpacked. */
export function sortFiles(files: readonly NamedBytes[]): SortedFiles {
  const { images, others } = findRoms(files);
  const { cartridges, others: rest } = findCartridges(withInfFiles(others));
  const joined = cartridges.flatMap(joinedIfTheyFit).map((file): SortedFile => ({ ...file, kind: "cartridge" }));
  return { roms: images, files: [...rest.map((file) => ({ ...file, kind: kindOf(file) })), ...joined] };
}

/** Why a file that is no tape, snapshot, listing or known ROM cannot be opened. */
export function whyUnusable({ name, bytes, kind }: SortedFile): string {
  const foreign = describeForeignFile(bytes);
  if (bytes.length === 0) return `${name} is empty`;
  const noDisc = whyNoDisc(name, bytes);
  if (noDisc !== undefined) return `${name}: ${noDisc}`;
  if (pageFormatOf(bytes) !== undefined)
    return `${name} is ${foreign}; to read its listing, open it by itself in the page, or use typein scan`;
  if (foreign !== undefined) return `${name} is ${foreign}, which Typein cannot use`;
  if (kind === "text") return `${name} is text, but has no numbered BASIC lines`;
  if (kind === "unknown-rom") return `${name} is the size of a ROM, but not one that we know`;
  return `${name} is not a listing, tape, snapshot, disc, cartridge or ROM that Typein knows`;
}

/** Otherwise each part is a cartridge of its own, and says what is wrong with it when it is read. */
function joinedIfTheyFit(parts: NamedBytes[]): NamedBytes[] {
  try {
    return [joinCartridge(parts)];
  } catch (error) {
    if (error instanceof InputError) return parts;
    throw error;
  }
}

function kindOf({ name, bytes, inf }: DiscFile): FileKind {
  if (bytes.length === 0) return "unusable";
  const mayBeDisc = isDisc({ name, bytes });
  // Some tapes and snapshots are known only by their shape, which a disc may happen to have.
  if (mayBeDisc && DISC_NAME.test(name)) return "disc";
  if (isSnapshot(bytes)) return "snapshot";
  if (isTape(bytes, name)) return "tape";
  if (mayBeDisc) return "disc";
  const sample = decodeText(bytes.subarray(0, SAMPLE_BYTES));
  const isText = (sample.match(CONTROL_CODES)?.length ?? 0) <= MOST_CONTROL_CODES * sample.length;
  if (isText && /\p{L}/u.test(sample) && !/^%PDF-/.test(sample)) return "text";
  if (inf !== undefined) return "disc";
  return mayBeRom(bytes) ? "unknown-rom" : "unusable";
}
