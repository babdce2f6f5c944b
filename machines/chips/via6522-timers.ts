// Each part of the 6522 has a `tick`, which is one cycle, and says how many cycles to come will hold nothing but
// counting, so that one or more of them can be skipped together.
import type { State } from "../../cores/state.ts";

/** More cycles than any timer counts. */
export const ENDLESS = 1 << 24;

/** Counts N, ..., 0, $FFFF and reloads, even as a one-shot. It times out on $FFFF. */
export class Timer1 {
  counter = 0xffff;
  latch = 0xffff;
  /** Whether the next time-out interrupts. */
  armed = false;
  continuous = false;
  /** What it puts on PB7, if it is given that pin. */
  output = true;
  reloading = false;

  /** The cycles before the one on which it next times out. */
  get quietCycles(): number {
    return this.reloading ? this.latch + 1 : this.counter;
  }

  start(): void {
    this.counter = this.latch;
    this.reloading = this.armed = true;
    this.output = false;
  }

  skip(cycles: number): void {
    this.counter = this.quietCycles - cycles;
    this.reloading = false;
  }

  /** True if it interrupts. */
  tick(): boolean {
    this.counter = this.reloading ? this.latch : (this.counter - 1) & 0xffff;
    this.reloading = !this.reloading && this.counter === 0xffff;
    if (!this.reloading || !this.armed) return false;
    this.armed = this.continuous;
    this.output = !this.output;
    return true;
  }

  serialise(state: State): void {
    this.counter = state.u16("counter", this.counter);
    this.latch = state.u16("latch", this.latch);
    this.armed = state.bool("armed", this.armed);
    this.output = state.bool("output", this.output);
    this.reloading = state.bool("reloading", this.reloading);
  }
}

/** Counts cycles, or pulses on PB6, and rolls over. It interrupts once, on reaching $FFFF. */
export class Timer2 {
  counter = 0xffff;
  /** Only the low byte has a latch. */
  latch = 0xff;
  armed = false;
  countsPulses = false;
  /** As the shift register's clock, the low byte reloads each time that it runs out, and the high byte counts that. */
  clocksShifter = false;
  /** The low byte ran out on this cycle. */
  borrowed = false;
  /** 1 if the next cycle does not count. It is decided a cycle ahead, so a change of mode comes a cycle late. */
  private delay = 0;

  get quietCycles(): number {
    if (this.borrowed) return 0;
    if (this.countsPulses) return this.delay === 0 ? 0 : ENDLESS;
    return (this.clocksShifter ? this.counter & 0xff : this.counter) + this.delay;
  }

  start(high: number): void {
    this.counter = (high << 8) | this.latch;
    this.armed = true;
    this.delay = 1;
    this.borrowed = false;
  }

  /** After that many quiet cycles. */
  counterAfter(cycles: number): number {
    return this.countsPulses || cycles <= 0 ? this.counter : this.counter + this.delay - cycles;
  }

  skip(cycles: number): void {
    if (this.countsPulses) return;
    this.counter = this.counterAfter(cycles);
    this.borrowed = cycles > this.delay && (this.counter & 0xff) === 0xff;
    this.delay = 0;
  }

  /** True if it interrupts. */
  tick(): boolean {
    const { delay, borrowed } = this;
    this.delay = this.countsPulses ? 1 : 0;
    this.borrowed = false;
    if (!borrowed || !this.clocksShifter) return delay === 0 && this.count();
    this.counter = (this.counter & 0xff00) | this.latch;
    return false;
  }

  /** True if it interrupts. */
  count(): boolean {
    this.borrowed = (this.counter & 0xff) === 0;
    this.counter = (this.counter - 1) & 0xffff;
    if (this.counter !== 0xffff || !this.armed) return false;
    this.armed = false;
    return true;
  }

  serialise(state: State): void {
    this.counter = state.u16("counter", this.counter);
    this.latch = state.u8("latch", this.latch);
    this.armed = state.bool("armed", this.armed);
    this.borrowed = state.bool("borrowed", this.borrowed);
    this.delay = state.bool("counting", this.delay === 0) ? 0 : 1;
  }
}
