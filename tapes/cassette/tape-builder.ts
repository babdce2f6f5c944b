import { InputError } from "../common/input-error.ts";
import { LIMITS } from "../common/limits.ts";
import type { Tape } from "../common/tape.ts";

export const LOW = 0;
export const HIGH = 1;

const LONGEST_PULSE = 0xffffffff;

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
    for (let pulse = 0; pulse < count; pulse++) this.hold(this.level, length);
  }

  /** Lays `count` bits, lowest first. A 0 is the pulses of `zero`, and a 1 those of `one`. */
  bits(value: number, count: number, zero: readonly number[], one: readonly number[]): void {
    const { pulses } = this;
    const room = Math.min(pulses.length, this.length + LIMITS.pulses - this.laid);
    const latest = Math.min(LIMITS.tapeSeconds * this.rate, this.time + LONGEST_PULSE);
    let { exactTime, time, length } = this;
    // As a rule each pulse just follows on, and no limit is near. If not, they are all laid again with care.
    let isPlain = (length & 1) === this.level;
    for (let bit = 0; bit < count && isPlain; bit++) {
      const lengths = (value >> bit) & 1 ? one : zero;
      for (let at = 0; at < lengths.length && isPlain; at++) {
        const start = time;
        time = Math.round((exactTime += lengths[at]));
        isPlain = length < room && time > start && exactTime <= latest;
        if (isPlain) pulses[length++] = time - start;
      }
    }
    if (!isPlain) return this.carefulBits(value, count, zero, one);
    this.laid += length - this.length;
    this.level = length & 1;
    this.length = length;
    this.exactTime = exactTime;
    this.time = time;
  }

  /** Lays pulses that are ready made. None is empty, and `length` is their sum. */
  append(ready: Uint32Array, length: number): void {
    const hasRoom = this.length + ready.length <= this.pulses.length && this.laid + ready.length <= LIMITS.pulses;
    if ((this.length & 1) !== this.level || !hasRoom || this.exactTime + length > LIMITS.tapeSeconds * this.rate) {
      return ready.forEach((pulse) => this.pulse(pulse));
    }
    this.pulses.set(ready, this.length);
    this.length += ready.length;
    this.laid += ready.length;
    this.level = this.length & 1;
    this.exactTime += length;
    this.time += length;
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

  private carefulBits(value: number, count: number, zero: readonly number[], one: readonly number[]): void {
    for (let bit = 0; bit < count; bit++) for (const length of (value >> bit) & 1 ? one : zero) this.pulse(length);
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
