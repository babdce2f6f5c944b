import { textOf } from "../common/bytes.ts";
import { type MachineOptions, SUPER_EXPANDER } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import type { NamedBytes } from "../common/tape.ts";
import { withFileName } from "../common/with-file-name.ts";
import { type Board, isCrt, readCrt, writeCrt } from "./crt.ts";
import { AUTOSTART_BLOCK, BLOCK_SIZE, checkChips, hasSignature, isInBlock, startsItself } from "./rom-chips.ts";
import {
  ADDRESS_EXTENSION,
  ADDRESS_IN_NAME,
  addressOf,
  endsWithAutostart,
  holdsWholeChips,
  loadAddressOf,
  readDump,
} from "./rom-dump.ts";

/** A VIC-20 cartridge. */
export interface Cartridge extends Board {
  /** Otherwise the machine comes up in BASIC, and SYS enters the ROM. */
  readonly startsItself: boolean;
  /** The BASIC that it brings, and the model that its name says it is for. */
  readonly options: MachineOptions;
}

/** The four blocks hold 32K, and a .crt file adds a little. */
const LARGEST_FILE = 0x10000;
/** The start of the Super Expander's table of keywords, each ending with its top bit set. */
const SUPER_EXPANDER_KEYWORDS = "KE\xd9GRAPHI\xc3SCNCL\xd2";

/**
 * Whether a file is meant for the cartridge port, damaged or not. A .prg for $2000-$7FFF is not, unless it comes with
 * the rest of a cartridge: by itself it loads from tape into RAM.
 */
export function isCartridge(file: NamedBytes): boolean {
  const { name, bytes } = file;
  if (isCrt(bytes) || hasSignature(bytes) || hasSignature(bytes, 2)) return true;
  if (bytes.length <= LARGEST_FILE && endsWithAutostart(bytes)) return true;
  if (/\.[ab]0$/i.test(name)) return true;
  if (!mayBePart(file)) return false;
  return ADDRESS_EXTENSION.test(name) || /\.crt$/i.test(name) || (loadAddressOf(bytes) ?? 0) >= AUTOSTART_BLOCK;
}

/** Throws an InputError that names the file. */
export function readCartridge(file: NamedBytes): Cartridge {
  const { name, bytes } = file;
  return withFileName(name, () => {
    // A .crt's header may have a better reason to give.
    const board = isCrt(bytes) ? readCrt(bytes) : undefined;
    if (bytes.length > LARGEST_FILE) {
      throw new InputError(`it has ${bytes.length} bytes, and a VIC-20 cartridge holds at most 32K`);
    }
    const chips = board?.chips ?? readDump(file);
    checkChips(chips);
    const first = chips.find(startsItself);
    const hasKeywords = first !== undefined && textOf(first.bytes).includes(SUPER_EXPANDER_KEYWORDS);
    const isSuperExpander = hasKeywords || (board?.isSuperExpander ?? false);
    const isNtsc = /\bNTSC\b/i.test(name) && !/\bPAL\b/i.test(name);
    return {
      chips,
      isSuperExpander,
      startsItself: first !== undefined,
      options: { ...(isNtsc && { model: "ntsc" }), ...(isSuperExpander && SUPER_EXPANDER) },
    };
  });
}

/** One file for the slot, from all the parts of a cartridge. Throws an InputError if they do not fit together. */
export function joinCartridge(parts: readonly NamedBytes[]): NamedBytes {
  const boards = parts.map(readCartridge);
  if (parts.length === 1) return parts[0];
  const chips = boards.flatMap((board) => board.chips).toSorted((one, other) => one.address - other.address);
  withFileName(parts.map(({ name }) => name).join(" and "), () => checkChips(chips));
  const isSuperExpander = boards.some((board) => board.isSuperExpander);
  return { name: `${titleOf(parts[0])}.crt`, bytes: writeCrt({ chips, isSuperExpander }) };
}

/**
 * Picks the cartridges out of some files, each as the list of its parts. Parts belong together if their names differ
 * only in the address, or else if only one of the cartridges can start itself.
 */
export function findCartridges<File extends NamedBytes>(
  files: readonly File[],
): { cartridges: File[][]; others: File[] } {
  const certain = files.filter(isCartridge);
  const titles = new Set(certain.map(titleOf));
  const fillsBlock = ({ bytes }: File): boolean => bytes.length >= BLOCK_SIZE / 2;
  const belongs = (file: File): boolean => titles.has(titleOf(file)) || (titles.size === 1 && fillsBlock(file));
  const parts = files.filter((file) => certain.includes(file) || (mayBePart(file) && belongs(file)));

  const groups: File[][] = [];
  const isAlone = parts.filter((part) => isCrt(part.bytes) || addressOf(part) === AUTOSTART_BLOCK).length === 1;
  for (const part of parts) {
    const fits = (other: File): boolean =>
      !isCrt(part.bytes) &&
      !isCrt(other.bytes) &&
      addressOf(other) !== addressOf(part) &&
      (isAlone || titleOf(other) === titleOf(part));
    const group = groups.find((members) => members.every(fits));
    if (group) group.push(part);
    else groups.push([part]);
  }
  return { cartridges: groups, others: files.filter((file) => !parts.includes(file)) };
}

function mayBePart(file: NamedBytes): boolean {
  return holdsWholeChips(file.bytes) && isInBlock(addressOf(file) ?? 0);
}

/** The name without its extension and its address. */
function titleOf({ name }: NamedBytes): string {
  return name.replace(/\.\w+$/, "").replace(new RegExp(`${ADDRESS_IN_NAME.source}(?=[^/\\\\]*$)`, "i"), "");
}
