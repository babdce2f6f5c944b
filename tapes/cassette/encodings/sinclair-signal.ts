import { ByteWriter, xorOf } from "../../common/bytes.ts";
import { findTone, isNear, type Span, type Tone } from "../signal.ts";
import { byteCode, LOW, type TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";

/** Spectrum tapes are timed in T-states. */
export const SINCLAIR_RATE = 3_500_000;
export const MILLISECOND = SINCLAIR_RATE / 1000;

/** Pulse lengths. A block is a pilot tone, two sync pulses, and two equal pulses for each bit, highest bit first. */
export interface BlockTiming {
  readonly pilot: number;
  readonly pilotPulses: number;
  readonly firstSync: number;
  readonly secondSync: number;
  readonly zero: number;
  readonly one: number;
}

const HEADER_TIMING: BlockTiming = {
  pilot: 2168,
  pilotPulses: 8063,
  firstSync: 667,
  secondSync: 735,
  zero: 855,
  one: 1710,
};
const DATA_TIMING: BlockTiming = { ...HEADER_TIMING, pilotPulses: 3223 };
export const SINCLAIR_HERTZ = [HEADER_TIMING.pilot, HEADER_TIMING.zero, HEADER_TIMING.one].map(
  (pulse) => SINCLAIR_RATE / (2 * pulse),
);
const ROM_PAUSE_MILLISECONDS = 1000;

/** The ROM gives a longer pilot to a block whose flag byte is below 128. */
export function romTiming(block: Uint8Array): BlockTiming {
  return block[0] < 0x80 ? HEADER_TIMING : DATA_TIMING;
}

/** The Spectrum saves the top bit first. */
export function layBits(tape: TapeBuilder, bytes: Uint8Array, bits: number, zero: number, one: number): void {
  const pulsesOf = (byte: number): number[] =>
    Array.from({ length: 16 }, (_, pulse) => ((byte << (pulse >> 1)) & 0x80 ? one : zero));
  tape.bytes(bytes.subarray(0, bits >> 3), byteCode(pulsesOf));
  for (const length of pulsesOf(bytes[bits >> 3]).slice(0, 2 * (bits & 7))) tape.pulse(length);
}

export function layBlock(tape: TapeBuilder, bytes: Uint8Array, timing: BlockTiming, bits = 8 * bytes.length): void {
  tape.pulseTrain(timing.pilot, timing.pilotPulses);
  tape.pulse(timing.firstSync);
  tape.pulse(timing.secondSync);
  layBits(tape, bytes, bits, timing.zero, timing.one);
}

/** The first millisecond gives the pulse before it an edge to end on, and the rest is low. */
export function layPause(tape: TapeBuilder, milliseconds: number): void {
  if (milliseconds === 0) return;
  tape.pulse(MILLISECOND);
  tape.hold(LOW, (milliseconds - 1) * MILLISECOND);
  tape.level = LOW;
}

/** A block, flag byte and checksum included, as the ROM saves it. */
export function layRomBlock(tape: TapeBuilder, bytes: Uint8Array, pause = ROM_PAUSE_MILLISECONDS): void {
  layBlock(tape, bytes, romTiming(bytes));
  layPause(tape, pause);
}

export interface SinclairBlock extends Span {
  /** From the flag byte to the checksum. */
  readonly bytes: Uint8Array;
  /** As it was measured. */
  readonly timing: BlockTiming;
}

/** Finds the blocks that are at the ROM's speed, give or take a cassette player's error. */
export function findSinclairBlocks(tape: Tape): SinclairBlock[] {
  const { pulses, rate } = tape;
  const wanted = { cycle: (2 * HEADER_TIMING.pilot * rate) / SINCLAIR_RATE, tolerance: 0.14, fewestPulses: 256 };
  const blocks: SinclairBlock[] = [];
  for (let pilot = findTone(pulses, 0, wanted); pilot !== undefined;) {
    // In a lopsided recording the tone may have taken in the first sync pulse.
    const block = readBlock(tape, pilot) ?? readBlock(tape, { ...pilot, endPulse: pilot.endPulse - 1 });
    if (block !== undefined) blocks.push(block);
    pilot = findTone(pulses, (block ?? pilot).endPulse, wanted);
  }
  return blocks;
}

function readBlock({ pulses, rate }: Tape, pilot: Tone): SinclairBlock | undefined {
  const { firstSync, secondSync, zero, one } = HEADER_TIMING;
  const tState = pilot.cycle / (2 * HEADER_TIMING.pilot);
  const sync = pulses[pilot.endPulse] + pulses[pilot.endPulse + 1];
  if (!isNear(sync / tState, firstSync + secondSync, 0.5)) return undefined;

  const writer = new ByteWriter();
  const lengths = [new Lengths(zero), new Lengths(one)];
  const firstBit = pilot.endPulse + 2;
  // A 1 marks how far the byte has been shifted in.
  for (let index = firstBit, shifted = 1; index < pulses.length; index += 2) {
    const first = pulses[index] / tState;
    const second = pulses[index + 1] / tState;
    // The last pulse of a block may run on into the silence.
    const isLast = !(second < 2 * one);
    const cycle = first + (isLast ? first : second);
    if (cycle < zero || cycle > 2.4 * one) break;
    const bit = cycle > zero + one ? 1 : 0;
    lengths[bit].add(cycle / 2);
    shifted = (shifted << 1) | bit;
    if (shifted > 0xff) {
      writer.u8(shifted);
      shifted = 1;
    }
    if (isLast) break;
  }

  // A turbo loader's bits can pass for the ROM's on average. Its checksum, read that way, would hardly be right.
  const bytes = writer.finish();
  const tolerance = xorOf(bytes) === 0 ? 0.17 : 0.07;
  if (bytes.length === 0 || !lengths.every((some) => some.areAllNearUsual(tolerance))) return undefined;
  const toTStates = (length: number): number => Math.round((length * SINCLAIR_RATE) / rate);
  const timing = {
    pilot: toTStates(pilot.cycle / 2),
    pilotPulses: pilot.endPulse - pilot.firstPulse,
    firstSync: toTStates(pulses[pilot.endPulse]),
    secondSync: toTStates(pulses[pilot.endPulse + 1]),
    zero: toTStates(lengths[0].mean * tState),
    one: toTStates(lengths[1].mean * tState),
  };
  const endPulse = Math.min(firstBit + 16 * writer.length, pulses.length);
  // A last pulse that ran on belongs to the silence.
  const ranOn = pulses[endPulse - 1] / tState >= 2 * one;
  return { firstPulse: pilot.firstPulse, endPulse: endPulse - Number(ranOn), bytes, timing };
}

/** The lengths of pulse that were taken for one value of a bit. */
class Lengths {
  private readonly usual: number;
  private count = 0;
  private sum = 0;
  private sumOfSquares = 0;

  constructor(usual: number) {
    this.usual = usual;
  }

  get mean(): number {
    return this.count === 0 ? this.usual : this.sum / this.count;
  }

  add(length: number): void {
    this.count++;
    this.sum += length;
    this.sumOfSquares += length * length;
  }

  areAllNearUsual(tolerance: number): boolean {
    const MOST_SCATTER = 0.15;
    const variance = this.count === 0 ? 0 : this.sumOfSquares / this.count - this.mean ** 2;
    return isNear(this.mean, this.usual, tolerance) && variance < (MOST_SCATTER * this.mean) ** 2;
  }
}
