// A cartridge's ROM as it was read off the chip, with or without a load address before it, as a .prg file has.
import { InputError } from "../common/input-error.ts";
import type { NamedBytes } from "../common/tape.ts";
import { AUTOSTART_BLOCK, BLOCK_SIZE, hasSignature, hexAddress, isInBlock, type RomChip } from "./rom-chips.ts";

const ADDRESS_SIZE = 2;
const SMALLEST_CHIP = 0x800;
/** "game.a0", as MAME has it. */
export const ADDRESS_EXTENSION = /\.([2-7ab])0$/i;
/** "Game [6000].crt" or "game-a000.bin". */
export const ADDRESS_IN_NAME = /[-_ .[($]+([2-7ab])000[\])]?(?![\da-z])/i;

/** Undefined if the ROM starts at once. */
export function loadAddressOf(bytes: Uint8Array): number | undefined {
  const address = bytes[0] | (bytes[1] << 8);
  if (hasSignature(bytes, ADDRESS_SIZE) || bytes.length % SMALLEST_CHIP === ADDRESS_SIZE) return address;
  const isWholeChip = bytes.length % SMALLEST_CHIP === 0;
  return !isWholeChip && address % 0x1000 === 0 && isInBlock(address) ? address : undefined;
}

/** Where the file says that it lies, by its load address, its extension, its signature or its name. */
export function addressOf({ name, bytes }: NamedBytes): number | undefined {
  const named = (pattern: RegExp): number | undefined => {
    const digit = pattern.exec(name.replace(/^.*[/\\]/, ""))?.[1];
    return digit === undefined ? undefined : parseInt(digit, 16) * 0x1000;
  };
  const signed = hasSignature(bytes) ? AUTOSTART_BLOCK : undefined;
  return loadAddressOf(bytes) ?? named(ADDRESS_EXTENSION) ?? signed ?? named(ADDRESS_IN_NAME);
}

/** A dump of more than one block may end with the block that starts itself, wherever the rest lies. */
export function endsWithAutostart(bytes: Uint8Array): boolean {
  return autostartOffset(romIn(bytes)) !== undefined;
}

export function holdsWholeChips(bytes: Uint8Array): boolean {
  const { length } = romIn(bytes);
  return length > 0 && length % SMALLEST_CHIP === 0;
}

export function readDump(file: NamedBytes): RomChip[] {
  const address = addressOf(file);
  const rom = romIn(file.bytes);
  if (address === undefined) {
    const remedy = rom.length > BLOCK_SIZE ? "split it into parts of 8K, and end each name" : "end its name";
    throw new InputError(`nothing says where this ROM lies in a VIC-20; ${remedy} with .20, .40, .60, .a0 or .b0`);
  }
  if (!isInBlock(address)) throw new InputError(`it loads at ${hexAddress(address)}, where no cartridge lies`);
  const split = address < AUTOSTART_BLOCK ? autostartOffset(rom) : undefined;
  if (split === undefined) return [{ address, bytes: rom }];
  return [
    { address, bytes: rom.subarray(0, split) },
    { address: AUTOSTART_BLOCK, bytes: rom.subarray(split) },
  ];
}

function romIn(bytes: Uint8Array): Uint8Array {
  return bytes.subarray(loadAddressOf(bytes) === undefined ? 0 : ADDRESS_SIZE);
}

function autostartOffset(rom: Uint8Array): number | undefined {
  const lastBlock = (Math.ceil(rom.length / BLOCK_SIZE) - 1) * BLOCK_SIZE;
  return lastBlock > 0 && hasSignature(rom, lastBlock) ? lastBlock : undefined;
}
