import type { MachineOptions } from "../../tapes/common/config.ts";

/** How one ULA keeps time, in T-states. A frame starts with its interrupt. */
export interface Timing {
  readonly ticksPerSecond: number;
  readonly lineTicks: number;
  readonly frameTicks: number;
  readonly interruptTicks: number;
  /** How far into the frame the interrupt is caught by every instruction. */
  readonly interruptFrom: number;
  /** The ULA takes the bus for the first two cells of the paper. It does so every eight T-states for 128 of each line. */
  readonly firstFetch: number;
}

export const TIMING_48K: Timing = {
  ticksPerSecond: 3_500_000,
  lineTicks: 224,
  frameTicks: 312 * 224,
  interruptTicks: 32,
  interruptFrom: 0,
  firstFetch: 64 * 224,
};

export const TIMING_128K: Timing = {
  ticksPerSecond: 3_546_900,
  lineTicks: 228,
  frameTicks: 311 * 228,
  interruptTicks: 36,
  interruptFrom: 0,
  firstFetch: 63 * 228 - 2,
};

/** Whether a model is the 128K or the +2, which differ only in their ROMs. */
export function has128K(model: string | undefined): boolean {
  return model === "128k" || model === "plus2";
}

/** With late timing an opcode fetch catches the interrupt a T-state sooner, so all else seems to come later. */
export function timingOf({ model, timing }: MachineOptions): Timing {
  const early = has128K(model) ? TIMING_128K : TIMING_48K;
  if (timing !== "late") return early;
  return { ...early, interruptFrom: 1, firstFetch: early.firstFetch + 1 };
}

export const PAPER_LINES = 192;
export const PAPER_COLUMNS = 32;
const FETCH_TICKS = 128;
/** It reads a bitmap byte, its attribute and the next two on four T-states, starting this far into the eight. */
export const FETCH_DELAY = 2;

export const BITMAP = 0x4000;
const ATTRIBUTES = 0x5800;
export const SCREEN_END = 0x5b00;

/** The bitmap is in thirds, each of which holds the top lines of all its rows, then the second lines, and so on. */
export function bitmapAddress(line: number): number {
  return BITMAP | ((line & 0xc0) << 5) | ((line & 0x07) << 8) | ((line & 0x38) << 2);
}

export function attributeAddress(line: number): number {
  return ATTRIBUTES | ((line & 0xf8) << 2);
}

/** These two take an address in either screen, wherever that is paged in. */
export function isAttribute(address: number): boolean {
  return (address & 0x1fff) >= ATTRIBUTES - BITMAP;
}

export function firstLineOf(address: number): number {
  if (isAttribute(address)) return (address >> 2) & 0xf8;
  return ((address >> 5) & 0xc0) | ((address >> 8) & 0x07) | ((address >> 2) & 0x38);
}

const STALLS = [6, 5, 4, 3, 2, 1, 0, 0];

/** How long the ULA stops the CPU's clock, by T-state. It runs a line over, since an instruction can straddle frames. */
export function contentionTable({ firstFetch, frameTicks, lineTicks }: Timing): Uint8Array {
  const table = new Uint8Array(frameTicks + lineTicks);
  const stalls = Uint8Array.from({ length: FETCH_TICKS }, (_, tick) => STALLS[tick & 7]);
  for (let line = 0; line < PAPER_LINES; line++) table.set(stalls, firstFetch + line * lineTicks);
  return table;
}

/** A cell of the paper, and which of its two bytes. */
export interface Fetch {
  readonly line: number;
  readonly column: number;
  readonly isAttribute: boolean;
}

/** What the ULA is reading on a T-state, if it is reading. */
export function fetchAt({ firstFetch, lineTicks }: Timing, frameTick: number): Fetch | undefined {
  const since = frameTick - firstFetch - FETCH_DELAY;
  const line = Math.floor(since / lineTicks);
  const tick = since % lineTicks;
  if (line < 0 || line >= PAPER_LINES || tick >= FETCH_TICKS || tick & 4) return undefined;
  return { line, column: (tick >> 3) * 2 + ((tick >> 1) & 1), isAttribute: (tick & 1) === 1 };
}
