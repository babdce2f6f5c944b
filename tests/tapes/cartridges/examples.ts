import { writeCrt } from "../../../tapes/cartridges/crt.ts";
import { joinBytes } from "../../../tapes/common/bytes.ts";
import { noise } from "../cassette/examples.ts";

/** Both vectors point just past the signature. */
export const AUTOSTART = Uint8Array.of(0x09, 0xa0, 0x09, 0xa0, 0x41, 0x30, 0xc3, 0xc2, 0xcd);

export const plainRom = (size = 0x2000, seed = 1) => noise(size, seed);
export const startingRom = (size = 0x2000, seed = 2) => joinBytes([AUTOSTART, noise(size - AUTOSTART.length, seed)]);
export const prg = (address: number, ...roms: Uint8Array[]) =>
  joinBytes([Uint8Array.of(address & 0xff, address >> 8), ...roms]);
export const crt = (chips: Record<number, Uint8Array>, isSuperExpander = false) =>
  writeCrt({ chips: Object.entries(chips).map(([at, bytes]) => ({ address: Number(at), bytes })), isSuperExpander });
