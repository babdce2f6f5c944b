import { PAGE_SIZE } from "../../cores/bus.ts";
import type { State } from "../../cores/state.ts";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import type { Cartridge } from "../../tapes/cartridges/cartridge.ts";
import { ADDRESS_SPACE } from "../chips/vic6561.ts";
import { EXPANSIONS, type Span } from "./ram-cartridges.ts";

export const INTERNAL_RAM: readonly Span[] = [
  { start: 0x0000, end: 0x0400 },
  { start: 0x1000, end: 0x2000 },
];
/** The 6561 can see RAM only below this address. */
export const VIDEO_RAM_END = 0x2000;
export const COLOUR_RAM: Span = { start: 0x9400, end: 0x9800 };
export const BLOCK_5: Span = { start: 0xa000, end: 0xc000 };
const ROMS: Readonly<Record<string, Span>> = {
  chargen: { start: 0x8000, end: 0x9000 },
  basic: { start: 0xc000, end: 0xe000 },
  kernal: { start: 0xe000, end: 0x10000 },
};
/** In place of an offset: no memory answers there. */
export const EMPTY = -1;
/** A cartridge's ROMs have their own part of the array, so that the RAM which they hide is kept. */
const CARTRIDGE_ROMS = ADDRESS_SPACE + 0x10000;
const UNPROGRAMMED = 0xff;

export function contains({ start, end }: Span, address: number): boolean {
  return address >= start && address < end;
}

/** These parts of the CPU's map lie beyond buffers, on the bus that it shares with the 6561. */
export function isOnVideoBus(address: number): boolean {
  return address < VIDEO_RAM_END || (address >= ROMS.chargen.start && address < COLOUR_RAM.end);
}

/** The 6561's top address line is the CPU's A15, inverted. */
export function videoAddress(address: number): number {
  return (address & 0x1fff) | (address & 0x8000 ? 0 : 0x2000);
}

/** Where a part of the machine's own memory lies in the array. The 6561 cannot see into the expansion port. */
function homeOf(span: Span): number {
  return span === ROMS.chargen || INTERNAL_RAM.includes(span) ? videoAddress(span.start) : ADDRESS_SPACE + span.start;
}

/** All the RAM and ROM in one array: first the 6561's address space, and then what only the CPU can reach. */
export class Memory {
  readonly bytes = new Uint8Array(CARTRIDGE_ROMS + BLOCK_5.end);
  readonly video = this.bytes.subarray(0, ADDRESS_SPACE);
  readonly colours = this.video.subarray(videoAddress(COLOUR_RAM.start), videoAddress(COLOUR_RAM.end));
  readonly expansion: Span;
  /** That cartridge brings the 3K with it. */
  hasSuperExpander = false;
  private readonly hasBlock5: boolean;
  /** For each of the CPU's pages, its offset in `bytes` or EMPTY. Colour RAM, being half a byte wide, is not here. */
  private readonly pages = new Int32Array(0x100).fill(EMPTY);

  constructor(roms: RomSet, expansion: Span, hasBlock5: boolean) {
    this.expansion = expansion;
    this.hasBlock5 = hasBlock5;
    for (const [role, span] of Object.entries(ROMS)) this.view(span).set(roms[role].bytes);
    this.plugIn(undefined);
  }

  /** The added RAM that BASIC is given, which is the 3K only if there is nothing larger. */
  get basicExpansion(): Span {
    return this.hasSuperExpander && this.expansion === EXPANSIONS.none ? EXPANSIONS["3k"] : this.expansion;
  }

  /** Where a cartridge's ROM and an expansion's RAM meet, the RAM is switched out. */
  plugIn(cartridge: Cartridge | undefined): void {
    this.hasSuperExpander = cartridge?.isSuperExpander ?? false;
    this.pages.fill(EMPTY);
    const fitted = [...INTERNAL_RAM, ...Object.values(ROMS), this.expansion];
    if (this.hasBlock5) fitted.push(BLOCK_5);
    if (this.hasSuperExpander) fitted.push(EXPANSIONS["3k"]);
    for (const span of fitted) this.fit(span, homeOf(span));
    this.bytes.fill(UNPROGRAMMED, CARTRIDGE_ROMS);
    for (const { address, bytes } of cartridge?.chips ?? []) {
      this.fit({ start: address, end: address + bytes.length }, CARTRIDGE_ROMS + address);
      this.bytes.set(bytes, CARTRIDGE_ROMS + address);
    }
  }

  /** Real RAM comes up with about every other byte set, and some cartridges read it before they write it. */
  fillAsAtPowerOn(): void {
    for (const span of INTERNAL_RAM) this.view(span).forEach((_, index, ram) => (ram[index] = index & 1 ? 0 : 0xff));
  }

  offsetOf(address: number): number {
    const page = this.pages[address >> 8];
    return page === EMPTY ? EMPTY : page + (address & 0xff);
  }

  isRam(address: number): boolean {
    const page = this.pages[address >> 8];
    return page !== EMPTY && page < CARTRIDGE_ROMS && (address < ROMS.chargen.start || contains(BLOCK_5, address));
  }

  serialise(state: State): void {
    const [low, main] = INTERNAL_RAM;
    state.array("low", this.view(low));
    state.array("main", this.view(main));
    state.array("expansion", this.view(this.expansion));
    state.array("colours", this.colours);
    if (this.hasBlock5) state.array("block5", this.view(BLOCK_5));
    if (this.hasSuperExpander) state.array("cartridge", this.view(EXPANSIONS["3k"]));
  }

  private fit({ start, end }: Span, offset: number): void {
    for (let address = start; address < end; address += PAGE_SIZE) this.pages[address >> 8] = offset + address - start;
  }

  private view(span: Span): Uint8Array {
    return this.bytes.subarray(homeOf(span), homeOf(span) + span.end - span.start);
  }
}
