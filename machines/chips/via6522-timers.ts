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
  /** Whether the next cycle counts. It is decided a cycle ahead, so a change of mode comes a cycle late. */
  private counting = true;

  get quietCycles(): number {
    if (this.borrowed) return 0;
    if (this.countsPulses) return this.counting ? 0 : ENDLESS;
    return (this.clocksShifter ? this.counter & 0xff : this.counter) + (this.counting ? 0 : 1);
  }

  start(high: number): void {
    this.counter = (high << 8) | this.latch;
    this.armed = true;
    this.counting = this.borrowed = false;
  }

  skip(cycles: number): void {
    if (this.countsPulses) return;
    const counts = this.counting ? cycles : cycles - 1;
    this.counter -= counts;
    this.borrowed = counts > 0 && (this.counter & 0xff) === 0xff;
    this.counting = true;
  }

  /** True if it interrupts. */
  tick(): boolean {
    const { counting, borrowed } = this;
    this.counting = !this.countsPulses;
    this.borrowed = false;
    if (!borrowed || !this.clocksShifter) return counting && this.count();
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
    this.counting = state.bool("counting", this.counting);
  }
}
