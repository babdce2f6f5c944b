import { ByteWriter } from "../../common/bytes.ts";
import { secondsBetween, type Span } from "../signal.ts";
import type { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";

/** Microseconds. */
export const DRAGON_RATE = 1_000_000;

/** Each bit is one cycle, lowest bit first. The ROM's tones are somewhat below the 1200 and 2400 Hz of its manual. */
export const ROM_HERTZ: Tones = [1091, 2052];
export type Tones = readonly [zero: number, one: number];
/** Midway between the ROM's tones and its manual's. */
export const USUAL_HERTZ = [1145, 2225];
const BOUNDARY_HERTZ = 1500;
const SLOWEST_HERTZ = 600;
const FASTEST_HERTZ = 4000;

export const LEADER_BYTE = 0x55;
export const SYNC_BYTE = 0x3c;
/** The last sixteen bits, as they stand when a sync byte has just been shifted in. */
export const SYNC_WORD = (SYNC_BYTE << 8) | LEADER_BYTE;
export const LEADER_LENGTH = 128;
/** The ROM waits this long for the motor to reach its speed. */
export const MOTOR_SECONDS = 0.5;

export const NAME_BLOCK = 0x00;
export const DATA_BLOCK = 0x01;
export const END_BLOCK = 0xff;

export function layDragonBit(tape: TapeBuilder, bit: number, tones = ROM_HERTZ): void {
  tape.cycles(DRAGON_RATE / tones[bit]);
}

export function layDragonBytes(tape: TapeBuilder, bytes: Iterable<number>): void {
  for (const byte of bytes) for (let bit = 0; bit < 8; bit++) layDragonBit(tape, (byte >> bit) & 1);
}

export function checksumOf(type: number, data: Uint8Array): number {
  return data.reduce((sum, byte) => sum + byte, type + data.length) & 0xff;
}

export function bytesOfBlock(type: number, data: Uint8Array): Uint8Array {
  const block = new ByteWriter().u8(LEADER_BYTE).u8(SYNC_BYTE).u8(type).u8(data.length).bytes(data);
  return block.u8(checksumOf(type, data)).u8(LEADER_BYTE).finish();
}

/** The bit that the cycle from a pulse stands for; undefined if it is far too long or short to be one. */
export function bitAt({ pulses, rate }: Tape, index: number): number | undefined {
  const hertz = rate / (pulses[index] + pulses[index + 1]);
  if (!(hertz > SLOWEST_HERTZ && hertz < FASTEST_HERTZ)) return undefined;
  return hertz > BOUNDARY_HERTZ ? 1 : 0;
}

/** Its span runs from the sync byte to the checksum. */
export interface DragonBlock extends Span {
  readonly type: number;
  readonly data: Uint8Array;
  readonly isGood: boolean;
  /** Where the unbroken signal that leads up to it starts. */
  readonly leaderPulse: number;
}

export const PULSES_PER_BYTE = 16;
const LONGEST_PAUSE_SECONDS = 0.015;

/** Finds the blocks, whichever way up the signal is. */
export function findDragonBlocks(tape: Tape): DragonBlock[] {
  const blocks: DragonBlock[] = [];
  // A cycle may start on an even pulse or on an odd one, so both readings are followed.
  const shifted = [0, 0];
  let leaderPulse = 0;
  for (let index = 0; index + 1 < tape.pulses.length; index++) {
    const bit = bitAt(tape, index);
    if (bit === undefined) leaderPulse = index + 1;
    shifted[index & 1] = bit === undefined ? 0 : (shifted[index & 1] >> 1) | (bit << 15);
    if (shifted[index & 1] !== SYNC_WORD) continue;
    const block = readBlock(tape, index + 2, leaderPulse);
    if (block === undefined) continue;
    blocks.push(block);
    // The length of a bad block cannot be trusted, so the search goes on inside it.
    if (!block.isGood) continue;
    leaderPulse = block.endPulse;
    index = block.endPulse - 1;
    shifted.fill(0);
  }
  return blocks;
}

/** Where the leader before a block starts, no earlier than `from`. It may hold a pause, in which the ROM took a checksum. */
export function startOfLeaderBytes(tape: Tape, { firstPulse }: DragonBlock, from: number): number {
  const startOfRun = (end: number): number => {
    let index = end;
    let bit = bitAt(tape, end - 2);
    for (; bit !== undefined && index - 2 >= from && bitAt(tape, index - 2) === bit; bit ^= 1) index -= 2;
    return index;
  };
  const pause = startOfRun(firstPulse);
  for (let end = pause - 1; end > from && secondsBetween(tape, end, pause) < LONGEST_PAUSE_SECONDS; end--) {
    const start = startOfRun(end);
    if (end - start >= 2 * PULSES_PER_BYTE) return start;
  }
  return pause;
}

function readBlock(tape: Tape, start: number, leaderPulse: number): DragonBlock | undefined {
  const type = byteAt(tape, start);
  const length = byteAt(tape, start + PULSES_PER_BYTE);
  if (type === undefined || length === undefined) return undefined;
  const bytes: number[] = [];
  let index = start + 2 * PULSES_PER_BYTE;
  for (; bytes.length <= length; index += PULSES_PER_BYTE) {
    const byte = byteAt(tape, index);
    if (byte === undefined) break;
    bytes.push(byte);
  }
  const data = Uint8Array.from(bytes.slice(0, length));
  const isGood = bytes[length] === checksumOf(type, data);
  if (!isGood && ![NAME_BLOCK, DATA_BLOCK, END_BLOCK].includes(type)) return undefined;
  return { type, data, isGood, leaderPulse, firstPulse: start - PULSES_PER_BYTE, endPulse: index };
}

function byteAt(tape: Tape, start: number): number | undefined {
  let byte = 0;
  for (let place = 0; place < 8; place++) {
    const bit = bitAt(tape, start + 2 * place);
    if (bit === undefined) return undefined;
    byte |= bit << place;
  }
  return byte;
}
