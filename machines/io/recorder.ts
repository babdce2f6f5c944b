import type { Tape } from "../../tapes/common/tape.ts";

/** Silences are shortened to this, so that a recording is as long as its SAVEs and not as the day. */
const LONGEST_GAP_SECONDS = 2;
/** About an hour of the busiest encoding. A Spectrum game can toggle MIC for ever. */
const MOST_PULSES = 1 << 24;

/** A recorder's state. Pulses are only ever added, so a view of them stays true. */
export interface Recording {
  readonly pulses: Uint32Array;
  readonly lastEdge: number;
}

/** A second cassette machine that is always recording the cassette output, so that SAVE needs no set-up. */
export class Recorder {
  /** The tick of the last change of level. */
  lastEdge = 0;
  /** How many pulses are waiting to be taken. */
  length = 0;
  private readonly ticksPerSecond: number;
  private pulses: Uint32Array = new Uint32Array(1024);

  constructor(ticksPerSecond: number) {
    this.ticksPerSecond = ticksPerSecond;
  }

  /** The output went to `level`, 0 or 1, in the polarity in which the machine would read it back. */
  record(tick: number, level: number): void {
    if (level === (this.length & 1) || this.length === MOST_PULSES) return;
    if (this.length === this.pulses.length) {
      const longer = new Uint32Array(2 * this.length + 1);
      longer.set(this.pulses);
      this.pulses = longer;
    }
    this.pulses[this.length++] = Math.min(tick - this.lastEdge, LONGEST_GAP_SECONDS * this.ticksPerSecond);
    this.lastEdge = tick;
  }

  /** What has been recorded so far, with a silence after it. */
  get tape(): Tape {
    const pulses = new Uint32Array(this.length + 1);
    pulses.set(this.pulses.subarray(0, this.length));
    pulses[this.length] = LONGEST_GAP_SECONDS * this.ticksPerSecond;
    return { rate: this.ticksPerSecond, pulses, stops: [] };
  }

  get recording(): Recording {
    return { pulses: this.pulses.subarray(0, this.length), lastEdge: this.lastEdge };
  }

  /** The pulses are shared until the next one, for which they have no room. */
  set recording({ pulses, lastEdge }: Recording) {
    this.pulses = pulses;
    this.length = pulses.length;
    this.lastEdge = lastEdge;
  }

  /** Starts a blank tape. */
  clear(): void {
    this.pulses = new Uint32Array(1024);
    this.length = 0;
  }

  /** Carries on from a snapshot's `tape`. */
  resume({ pulses }: Tape, lastEdge: number): void {
    this.recording = { pulses: pulses.subarray(0, -1), lastEdge };
  }
}
