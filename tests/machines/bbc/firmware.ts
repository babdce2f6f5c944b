import type { Bbc } from "../../../machines/bbc/bbc.ts";
import { bbcModel } from "../../../machines/bbc/model.ts";
import { firmware6502 } from "../../support/asm6502.ts";

/** A BBC Micro with a program of ours in place of the OS, which halts at its end, and 0x42 all through BASIC's ROM. */
export function bbcRunning(source: string, options = {}) {
  const os = { bytes: firmware6502(`${source} | halt: jmp halt`, 0x4000) };
  const basic = { bytes: new Uint8Array(0x4000).fill(0x42) };
  return bbcModel.create({ os, basic, dfs: basic }, options) as Bbc;
}

export const store = (address: number, ...values: number[]) =>
  values.map((value) => `lda #${value} | sta ${address}`).join(" | ");

export const crtc = (registers: Record<number, number>) =>
  Object.entries(registers)
    .map(([register, value]) => `${store(0xfe00, Number(register))} | ${store(0xfe01, value)}`)
    .join(" | ");

/** Sets one bit of the addressable latch. */
export const latch = (bit: number, level: number) => `${store(0xfe42, 0x0f)} | ${store(0xfe40, bit | (level << 3))}`;

export const sound = (...bytes: number[]) =>
  [store(0xfe43, 0xff), ...bytes.map((byte) => `${store(0xfe4f, byte)} | ${latch(0, 0)} | ${latch(0, 1)}`)].join(" | ");

/** Logical colour n is physical colour n, and flashes from 8 up. */
const PALETTE = store(0xfe21, ...Array.from({ length: 16 }, (_, colour) => (colour << 4) | (colour ^ 7)));
const NO_CURSOR = 0x20;
const BITMAP_FRAME = { 4: 38, 5: 0, 6: 32, 7: 35, 8: 1, 9: 7, 10: NO_CURSOR };

/** Two pixels of sixteen colours to a byte, 80 bytes across, from &3000. */
export const FAST_BITMAP = [
  store(0xfe20, 0xf4),
  crtc({ 0: 127, 1: 80, 2: 98, 3: 0x28, ...BITMAP_FRAME, 12: 0x06, 13: 0 }),
  PALETTE,
  latch(4, 0),
  latch(5, 1),
].join(" | ");

/** The same pixels twice as wide, 40 bytes across, from &5800. */
export const SLOW_BITMAP = [
  store(0xfe20, 0xe0),
  crtc({ 0: 63, 1: 40, 2: 49, 3: 0x24, ...BITMAP_FRAME, 12: 0x0b, 13: 0 }),
  PALETTE,
  latch(4, 1),
  latch(5, 1),
].join(" | ");

export const TELETEXT = [
  store(0xfe20, 0x4a),
  crtc({ 0: 63, 1: 40, 2: 51, 3: 0x24, 4: 30, 5: 2, 6: 25, 7: 28, 8: 0x93, 9: 18, 10: NO_CURSOR, 12: 0x28, 13: 0 }),
].join(" | ");
