/** After a longer stall the lost time is let go, so that waking up brings no burst. */
const MOST_CATCH_UP_SECONDS = 0.1;

/** Turns the wall clock into emulated time. It knows nothing of the display, so any refresh rate runs true. */
export class Pacer {
  private last: number | undefined = undefined;
  /** Emulated seconds still to run. Whole instructions overshoot, so it may be negative. */
  private owed = 0;

  /** Calls `run` for the time that has passed by `now`, in milliseconds. `run` returns the seconds it really ran. */
  catchUp(now: number, speed: number, run: (seconds: number) => number): void {
    this.owed += Math.min((now - (this.last ?? now)) / 1000, MOST_CATCH_UP_SECONDS) * speed;
    this.last = now;
    if (this.owed > 0) this.owed -= run(this.owed);
  }

  /** The time until the next `catchUp` is not owed. */
  rest(): void {
    this.last = undefined;
    this.owed = 0;
  }
}
