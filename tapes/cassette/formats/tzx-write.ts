import { ByteWriter } from "../../common/bytes.ts";
import {
  type BlockTiming,
  findSinclairBlocks,
  MILLISECOND,
  romTiming,
  SINCLAIR_RATE,
  type SinclairBlock,
} from "../encodings/sinclair-signal.ts";
import { isNear, withClosingEdges } from "../signal.ts";
import { HIGH } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import { BLOCK, TZX_SIGNATURE } from "./tzx-blocks.ts";

const VERSION = [1, 20];
const LARGEST_WORD = 0xffff;
const MOST_LISTED_PULSES = 0xff;
const FEWEST_RUN_PULSES = 16;
/** So few pulses before a silence are only the way in which a block ends. */
const MOST_CLOSING_PULSES = 2;

/** Blocks in the ROM's form go in as bytes, and all else as tones, data and lists of pulses, so nothing is lost. */
export function writeTzx(tape: Tape): Uint8Array {
  return new TzxWriter(withClosingEdges(tape)).write();
}

class TzxWriter {
  private readonly file = new ByteWriter().text(TZX_SIGNATURE).bytes(Uint8Array.from(VERSION));
  /** In T-states. */
  private readonly pulses: Uint32Array;
  /** What is still to come, the next last. */
  private readonly blocks: SinclairBlock[];
  private readonly stops: number[];
  private index = 0;
  /** A pause leaves the signal low, and so the pulse after it has no edge unless it is made high. */
  private needsEdge = false;
  /** What the last pause lacked, being in whole milliseconds. As a low pulse it also supplies that edge. */
  private remainder = 0;

  constructor(tape: Tape) {
    this.pulses = tape.pulses.map((length) => Math.min(Math.round((length * SINCLAIR_RATE) / tape.rate), 0xffffffff));
    this.blocks = findSinclairBlocks(tape).reverse();
    this.stops = tape.stops.toReversed();
  }

  write(): Uint8Array {
    while (this.index < this.pulses.length) {
      const block = this.blocks.at(-1);
      if (this.index >= (this.stops.at(-1) ?? Infinity)) {
        this.stops.pop();
        this.file.u8(BLOCK.pause).u16(0);
      } else if (block !== undefined && this.index >= block.firstPulse) {
        this.blocks.pop();
        this.writeBlock(block);
      } else if (this.pulses[this.index] === 0) {
        this.needsEdge = !this.needsEdge;
        this.index++;
      } else if (this.isSilenceAt(this.index)) {
        this.writePause(this.takeSilence(0));
      } else {
        this.writeSignal();
      }
    }
    return this.file.finish();
  }

  /** The first pulse that belongs to a block or lies after a stop. */
  private get limit(): number {
    return Math.min(this.blocks.at(-1)?.firstPulse ?? Infinity, this.stops.at(-1) ?? Infinity, this.pulses.length);
  }

  /** A pause starts with a millisecond of its own at the other level. */
  private isSilenceAt(index: number): boolean {
    const { pulses } = this;
    return pulses[index] > LARGEST_WORD || (pulses[index] === MILLISECOND && pulses[index + 1] > LARGEST_WORD);
  }

  /** In milliseconds; 0 if no silence starts within `slack` pulses. */
  private takeSilence(slack: number): number {
    const { pulses, limit } = this;
    let end = this.index;
    while (end < Math.min(limit, this.index + slack) && !this.isSilenceAt(end)) end++;
    if (end >= limit || !this.isSilenceAt(end)) return 0;
    while (end < limit && this.isSilenceAt(end)) end++;
    const length = pulses.subarray(this.index, end).reduce((sum, pulse) => sum + pulse, 0);
    this.index = end;
    this.needsEdge = true;
    // The first pulse of a pilot has no edge, and so was counted as silence.
    const next = this.blocks.at(-1);
    if (next?.firstPulse === end) return Math.max(1, Math.round((length - next.timing.pilot) / MILLISECOND));
    this.remainder = length % MILLISECOND;
    return Math.floor(length / MILLISECOND);
  }

  private writePause(milliseconds: number): void {
    for (let left = milliseconds; left > 0; left -= LARGEST_WORD) {
      this.file.u8(BLOCK.pause).u16(Math.min(left, LARGEST_WORD));
    }
  }

  private writeBlock({ bytes, timing, endPulse }: SinclairBlock): void {
    const pilotPulses = timing.pilotPulses + Number(this.needsEdge);
    this.needsEdge = false;
    this.index = endPulse;
    const silence = this.takeSilence(MOST_CLOSING_PULSES);
    const pause = Math.min(silence, LARGEST_WORD);
    if (bytes.length <= LARGEST_WORD && isRomTiming(timing, romTiming(bytes))) {
      this.file.u8(BLOCK.standard).u16(pause).u16(bytes.length);
    } else {
      const { pilot, firstSync, secondSync, zero, one } = timing;
      for (let extra = pilotPulses - LARGEST_WORD; extra > 0; extra -= LARGEST_WORD) this.writeTone(pilot, extra);
      this.file.u8(BLOCK.turbo).u16(pilot).u16(firstSync).u16(secondSync).u16(zero).u16(one);
      this.file.u16(Math.min(pilotPulses, LARGEST_WORD)).u8(8).u16(pause).u24(bytes.length);
    }
    this.file.bytes(bytes);
    this.writePause(silence - pause);
  }

  private writeTone(length: number, count: number): void {
    this.file.u8(BLOCK.tone).u16(length).u16(Math.min(count, LARGEST_WORD));
  }

  /** Writes one block's worth of pulses that are in no form that the ROM knows. */
  private writeSignal(): void {
    const { pulses, file, index: start, limit } = this;
    if (this.needsEdge && this.remainder > 0) file.u8(BLOCK.pulses).u8(1).u16(this.remainder);
    else if (this.needsEdge) file.u8(BLOCK.level).u32(1).u8(HIGH);
    this.needsEdge = false;
    const tone = this.toneFrom(start, Math.min(limit, start + LARGEST_WORD));
    const data = this.dataFrom(start, Math.min(limit, start + 16 * LARGEST_WORD));
    if (tone >= FEWEST_RUN_PULSES && tone >= data) {
      this.writeTone(pulses[start], tone);
      this.index += tone;
    } else if (data >= FEWEST_RUN_PULSES) {
      this.writeData(pulses.subarray(start, (this.index += data)));
    } else {
      const last = Math.min(limit, start + MOST_LISTED_PULSES);
      do this.index++;
      while (this.index < last && !this.isSilenceAt(this.index) && !this.isRunAt(this.index));
      file.u8(BLOCK.pulses).u8(this.index - start);
      for (const length of pulses.subarray(start, this.index)) file.u16(length);
    }
  }

  private isRunAt(index: number): boolean {
    return this.dataFrom(index, index + FEWEST_RUN_PULSES) === FEWEST_RUN_PULSES;
  }

  /** How many pulses are all the same. */
  private toneFrom(start: number, limit: number): number {
    let end = start;
    while (end < limit && this.pulses[end] === this.pulses[start]) end++;
    return end - start;
  }

  /** How many pulses come in equal pairs, of only two lengths. */
  private dataFrom(start: number, limit: number): number {
    const { pulses } = this;
    let other: number | undefined;
    let end = start;
    for (; end + 1 < limit && pulses[end] === pulses[end + 1] && pulses[end] <= LARGEST_WORD; end += 2) {
      if (pulses[end] !== pulses[start] && pulses[end] !== (other ??= pulses[end])) break;
    }
    return end - start;
  }

  private writeData(pulses: Uint32Array): void {
    const zero = pulses.reduce((least, length) => Math.min(least, length));
    const one = pulses.reduce((most, length) => Math.max(most, length));
    const bits = pulses.length / 2;
    const bytes = new Uint8Array(Math.ceil(bits / 8));
    for (let bit = 0; bit < bits; bit++) if (pulses[2 * bit] !== zero) bytes[bit >> 3] |= 0x80 >> (bit & 7);
    this.file.u8(BLOCK.data).u16(zero).u16(one);
    this.file
      .u8(bits % 8 || 8)
      .u16(0)
      .u24(bytes.length)
      .bytes(bytes);
  }
}

/** Near enough that only the measuring differs. One sample of a recording is a tenth of a sync pulse. */
function isRomTiming(measured: BlockTiming, rom: BlockTiming): boolean {
  const isClose = (field: keyof BlockTiming, tolerance: number): boolean =>
    isNear(measured[field], rom[field], tolerance);
  const means = ["pilot", "pilotPulses", "zero", "one"] as const;
  return means.every((field) => isClose(field, 0.02)) && isClose("firstSync", 0.15) && isClose("secondSync", 0.15);
}
