import { SAMPLE_RATE } from "../../../machines/io/speaker.ts";

/** Long enough to ride out the late timers of an unfocused window. */
const TARGET = 0.08 * SAMPLE_RATE;
/** Beyond this the sound would lag the picture, so the oldest samples are dropped. */
const LONGEST = 3 * TARGET;
const CAPACITY = 1 << 15;
/** The sound card's clock is not the worker's. Playing up to this much fast or slow holds the queue's length. */
const MOST_DRIFT = 0.004;
const LENGTH_SMOOTHING = 0.005;

export interface SoundReport {
  /** Samples that reached the speaker. */
  readonly played: number;
  /** The largest of them, from 0 to 1. */
  readonly peak: number;
  /** How often the queue ran dry while more was due. */
  readonly underruns: number;
}

/** The samples between a machine and the sound card. */
export class SampleQueue {
  private readonly ring = new Float32Array(CAPACITY);
  private written = 0;
  private position = 0;
  private usualLength = TARGET;
  private playing = false;
  private resting = true;
  private played = 0;
  private peak = 0;
  private underruns = 0;

  get report(): SoundReport {
    return { played: this.played, peak: this.peak, underruns: this.underruns };
  }

  push(samples: Float32Array): void {
    // After a short rest the last sound is still playing out, and the next would start with too little in hand.
    if (this.resting && this.playing) {
      while (this.written - this.position < TARGET) this.ring[this.written++ % CAPACITY] = 0;
    }
    for (const sample of samples) this.ring[this.written++ % CAPACITY] = sample;
    if (this.written - this.position > LONGEST) this.position = this.written - TARGET;
    this.playing ||= this.written - this.position >= TARGET;
    this.resting = false;
  }

  /** The machine has stopped making sound, so running dry is no fault. */
  rest(): void {
    this.resting = true;
  }

  pull(output: Float32Array): void {
    output.fill(0);
    if (!this.playing) return;
    this.usualLength += (this.written - this.position - this.usualLength) * LENGTH_SMOOTHING;
    const step = 1 + MOST_DRIFT * Math.max(-1, Math.min(1, (4 * (this.usualLength - TARGET)) / TARGET));
    for (let at = 0; at < output.length; at++) {
      const index = Math.floor(this.position);
      if (index + 1 >= this.written) return this.runDry();
      const before = this.ring[index % CAPACITY];
      output[at] = before + (this.ring[(index + 1) % CAPACITY] - before) * (this.position - index);
      this.peak = Math.max(this.peak, Math.abs(before));
      this.position += step;
      this.played++;
    }
  }

  private runDry(): void {
    this.playing = false;
    this.usualLength = TARGET;
    if (!this.resting) this.underruns++;
  }
}
