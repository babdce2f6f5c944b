import { InputError } from "../common/input-error.ts";
import { LIMITS } from "../common/limits.ts";
import type { Tape } from "../common/tape.ts";

export const LOW = 0;
export const HIGH = 1;

const LONGEST_PULSE = 0xffffffff;
/** A long train is laid this many pulses at a time. */
const TRAIN_RUN = 64;

/** Pulses that are laid again and again. `whole` has them ready to copy, if none needs rounding or merging. */
interface Run {
  readonly lengths: readonly number[];
  readonly whole: Uint32Array | undefined;
  readonly sum: number;
}

function runOf(lengths: readonly number[]): Run {
  const isWhole = lengths.every((length) => length > 0 && length === length >>> 0);
  return { lengths, whole: isWhole ? new Uint32Array(lengths) : undefined, sum: lengths.reduce((a, b) => a + b, 0) };
}

/** The pulses that stand for each byte. */
export type ByteCode = (byte: number) => Run;

export function byteCode(pulsesOf: (byte: number) => readonly number[]): ByteCode {
  const runs: Run[] = [];
  return (byte) => (runs[byte] ??= runOf(pulsesOf(byte)));
}

/** Lays a signal down, pulse by pulse. It throws an InputError once the tape outgrows the limits. */
export class TapeBuilder {
  readonly rate: number;
  /** The level that the next `pulse` will have. */
  level = LOW;
  private pulses = new Uint32Array(4096);
  private length = 0;
  /** Lengths may have fractions. Each edge is rounded by itself, so that the errors do not add up. */
  private exactTime = 0;
  private time = 0;
  /** Pulses that merge or have no length take no room, but they do take time to lay down. */
  private laid = 0;
  private readonly stops: number[] = [];

  constructor(rate: number) {
    this.rate = rate;
  }

  get seconds(): number {
    return this.time / this.rate;
  }

  /** Holds the signal at a level. There is no edge if it is there already. */
  hold(level: number, length: number): void {
    if (++this.laid > LIMITS.pulses) refuseTooManyPulses();
    this.exactTime += length;
    if (this.exactTime > LIMITS.tapeSeconds * this.rate) checkTapeSeconds(this.exactTime / this.rate);
    let whole = Math.round(this.exactTime) - this.time;
    this.time += whole;
    this.level = level ^ 1;
    if ((this.length & 1) !== level && this.length > 0 && this.stops.at(-1) !== this.length) {
      whole += this.pulses[--this.length];
    }
    for (; whole > 0; whole -= LONGEST_PULSE) {
      if ((this.length & 1) !== level) this.push(0);
      this.push(Math.min(whole, LONGEST_PULSE));
    }
  }

  pulse(length: number): void {
    this.hold(this.level, length);
  }

  pulseTrain(length: number, count: number): void {
    if (count >= TRAIN_RUN) {
      const run = runOf(new Array<number>(TRAIN_RUN).fill(length));
      for (; count >= TRAIN_RUN; count -= TRAIN_RUN) this.append(run);
    }
    for (let pulse = 0; pulse < count; pulse++) this.pulse(length);
  }

  bytes(bytes: ArrayLike<number>, code: ByteCode): void {
    for (let at = 0; at < bytes.length; at++) this.append(code(bytes[at]));
  }

  /** Whole cycles, each of two equal pulses. */
  cycles(length: number, count = 1): void {
    this.pulseTrain(length / 2, 2 * count);
  }

  /** A gap between cycles. It is one very slow cycle, so that those on either side keep all their edges. */
  gap(seconds: number): void {
    this.cycles(seconds * this.rate);
  }

  /** The deck will stop here. */
  stop(): void {
    if (this.length > 0 && this.stops.at(-1) !== this.length) this.stops.push(this.length);
  }

  finish(): Tape {
    const stops = this.stops.filter((stop) => stop < this.length);
    return { rate: this.rate, pulses: this.pulses.slice(0, this.length), stops };
  }

  private append({ lengths, whole, sum }: Run): void {
    const count = lengths.length;
    const hasRoom = this.length + count <= this.pulses.length && this.laid + count <= LIMITS.pulses;
    const followsOn = (this.length & 1) === this.level && this.exactTime + sum <= LIMITS.tapeSeconds * this.rate;
    if (whole === undefined || !hasRoom || !followsOn) return lengths.forEach((length) => this.pulse(length));
    this.pulses.set(whole, this.length);
    this.length += count;
    this.laid += count;
    this.level = this.length & 1;
    this.exactTime += sum;
    this.time += sum;
  }

  private push(length: number): void {
    if (this.length === this.pulses.length) {
      const longer = new Uint32Array(2 * this.length);
      longer.set(this.pulses);
      this.pulses = longer;
    }
    this.pulses[this.length++] = length;
  }
}

export function refuseTooManyPulses(): never {
  throw new InputError(`the tape has more than ${LIMITS.pulses / 1e6} million pulses; split it into parts`);
}

export function checkTapeSeconds(seconds: number): void {
  if (seconds <= LIMITS.tapeSeconds) return;
  throw new InputError(`the tape plays for more than ${LIMITS.tapeSeconds / 3600} hours; split it into parts`);
}
