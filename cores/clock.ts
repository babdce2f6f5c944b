import type { State } from "./state.ts";

export const NEVER = Infinity;
const LONGEST_RUN = 1 << 24;

/**
 * Time since power-on, in the machine's own ticks. It passes 2^31 within minutes, so no bit operator may touch it.
 * Chips do not tick: each catches up when it is touched, and sets an alarm for when it could next be noticed.
 */
export class Clock {
  now = 0;
  /** The CPU runs until this moment: the earliest alarm or the limit, or sooner. */
  deadline = NEVER;
  /** Where the host wants the run to end. It is no alarm, so that no access in mid-instruction can use it up. */
  limit = NEVER;
  private readonly alarms: Alarm[] = [];

  /** `ring` is given the tick that the alarm was set for, which the clock may have passed by an instruction. */
  alarm(ring: (at: number) => void): Alarm {
    const alarm = new Alarm(this, ring);
    this.alarms.push(alarm);
    return alarm;
  }

  stopAt(limit: number): void {
    this.limit = limit;
    if (limit < this.deadline) this.deadline = limit;
  }

  /** How many cycles, from `from` on, start before both the deadline and `end`. It is a small integer. */
  cyclesToRun(from: number, end: number, cycleTicks: number): number {
    return Math.ceil(Math.min(this.deadline - from, end - from, LONGEST_RUN) / cycleTicks) | 0;
  }

  /** Rings the alarms that are due, earliest first. Call it before any I/O access. */
  ringDueAlarms(): void {
    if (this.deadline <= this.now) this.ringInTurn();
  }

  serialise(state: State): void {
    this.now = state.integer("now", this.now, 0);
    if (state.loading) this.deadline = this.now;
  }

  private ringInTurn(): void {
    const { alarms } = this;
    while (this.deadline <= this.now) {
      let earliest = 0;
      let at = NEVER;
      for (let index = 0; index < alarms.length; index++) {
        if (alarms[index].at < at) at = alarms[(earliest = index)].at;
      }
      this.deadline = at < this.limit ? at : this.limit;
      if (at > this.now) return;
      alarms[earliest].at = NEVER;
      alarms[earliest].ring(at);
    }
  }
}

export class Alarm {
  at = NEVER;
  readonly ring: (at: number) => void;
  private readonly clock: Clock;

  constructor(clock: Clock, ring: (at: number) => void) {
    this.clock = clock;
    this.ring = ring;
  }

  /** Replaces any earlier setting. NEVER cancels it. */
  set(at: number): void {
    this.at = at;
    if (at < this.clock.deadline) this.clock.deadline = at;
  }

  serialise(state: State): void {
    this.set(state.time("at", this.at));
  }
}
