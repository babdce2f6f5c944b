import { hasText } from "../common/bytes.ts";
import { InputError } from "../common/input-error.ts";

/** One ROM of a VIC-20 cartridge, and where the CPU finds it. */
export interface RomChip {
  readonly address: number;
  readonly bytes: Uint8Array;
}

export const BLOCK_SIZE = 0x2000;
/** The KERNAL hands the machine over to a ROM here that has its signature. */
export const AUTOSTART_BLOCK = 0xa000;
/** The expansion port has a select line for each of these. */
const BLOCKS = [0x2000, 0x4000, 0x6000, AUTOSTART_BLOCK];
/** "A0CBM", after the two vectors. */
const SIGNATURE = "A0\xc3\xc2\xcd";
const SIGNATURE_OFFSET = 4;

export function hasSignature(bytes: Uint8Array, start = 0): boolean {
  return hasText(bytes, SIGNATURE, start + SIGNATURE_OFFSET);
}

export function startsItself({ address, bytes }: RomChip): boolean {
  return address === AUTOSTART_BLOCK && hasSignature(bytes);
}

export function isInBlock(address: number): boolean {
  return BLOCKS.includes(address - (address % BLOCK_SIZE));
}

export function overlap(one: RomChip, other: RomChip): boolean {
  return one.address < other.address + other.bytes.length && other.address < one.address + one.bytes.length;
}

export function hexAddress(address: number): string {
  return `$${address.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Throws an InputError unless the chips could all be on one board. */
export function checkChips(chips: readonly RomChip[]): void {
  if (chips.length === 0) throw new InputError("the cartridge holds no ROM; try another copy");
  chips.forEach((chip, index) => {
    const { address, bytes } = chip;
    const place = hexAddress(address);
    if (bytes.length === 0) throw new InputError(`the ROM at ${place} is empty; try another copy`);
    if (address % 0x100 !== 0 || !isInBlock(address)) {
      throw new InputError(`it has a ROM at ${place}, and a VIC-20's cartridges lie at $2000-$7FFF and $A000-$BFFF`);
    }
    const room = (address < AUTOSTART_BLOCK ? 0x8000 : AUTOSTART_BLOCK + BLOCK_SIZE) - address;
    if (bytes.length > room) {
      throw new InputError(`the ROM at ${place} has ${bytes.length} bytes, and there is room for ${room}`);
    }
    if (chips.slice(0, index).some((earlier) => overlap(earlier, chip))) {
      throw new InputError(`two ROMs lie at ${place}; a VIC-20 takes one cartridge at a time`);
    }
  });
}
