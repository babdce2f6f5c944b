import type { State } from "../../cores/state.ts";

export const SAMPLE_RATE = 48_000;
/** The level that swings the speaker from rest to its limit. A machine's voices should add up to about half. */
export const FULL_SCALE = 1 << 14;

const TAPS = 16;
const PHASES = 64;
const KERNEL_SUM = 1 << 14;
/** Of the sample rate; it leaves the short filter room to fall off before half. */
const CUTOFF = 0.4;
/** The coupling capacitor: a steady level decays by one part in this many at each sample. */
const DECAY = 512;
/** Room for the longest time between flushes. */
const CAPACITY = 4096;

/** A windowed sinc for each position of a step between two samples. */
function buildKernels(): Int32Array {
  const kernels = new Int32Array(PHASES * TAPS);
  for (let phase = 0; phase < PHASES; phase++) {
    const shape = Array.from({ length: TAPS }, (_, tap) => {
      const x = tap + 1 - TAPS / 2 - (phase + 0.5) / PHASES;
      const angle = (2 * Math.PI * x) / TAPS;
      return (Math.sin(2 * Math.PI * CUTOFF * x) / x) * (0.42 + 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle));
    });
    const total = shape.reduce((sum, weight) => sum + weight);
    const weights = shape.map((weight) => Math.round((weight * KERNEL_SUM) / total));
    weights[TAPS / 2] += KERNEL_SUM - weights.reduce((sum, weight) => sum + weight);
    kernels.set(weights, phase * TAPS);
  }
  return kernels;
}

const KERNELS = buildKernels();

/**
 * Turns changes of level into band-limited samples. Steps add up in integers, so voices may report in any order
 * and the samples are the same however the run is sliced.
 */
export class Speaker {
  /** Off, steps are dropped and no samples are made. Nothing that a program can see depends on it. */
  enabled = true;
  /** Hears each run of samples. The array is reused, so copy what you keep. */
  onSamples: ((samples: Float32Array) => void) | undefined = undefined;
  private readonly phasesPerTick: number;
  private readonly changes = new Int32Array(CAPACITY + TAPS);
  private readonly samples = new Float32Array(CAPACITY);
  /** The number, since power-on, of the sample that `changes` starts with. */
  private firstSample = 0;
  private level = 0;

  constructor(ticksPerSecond: number) {
    this.phasesPerTick = (SAMPLE_RATE * PHASES) / ticksPerSecond;
  }

  /** A voice's level changed by `change`, a whole number, at `tick`, which is no earlier than the last flush. */
  step(tick: number, change: number): void {
    if (!this.enabled) return;
    const position = (Math.floor(tick * this.phasesPerTick) - this.firstSample * PHASES) | 0;
    const first = (position / PHASES) | 0;
    const kernel = (position % PHASES) * TAPS;
    for (let tap = 0; tap < TAPS; tap++) this.changes[first + tap] += Math.imul(change, KERNELS[kernel + tap]);
  }

  /** Finishes the samples before `tick`. Every voice must have caught up. */
  flush(tick: number): void {
    const end = Math.floor(Math.floor(tick * this.phasesPerTick) / PHASES);
    const count = Math.min(end - this.firstSample, CAPACITY);
    this.firstSample = end;
    if (!this.enabled) return;
    const { changes, samples } = this;
    let level = this.level;
    for (let at = 0; at < count; at++) {
      level = (level + changes[at] - ((level / DECAY) | 0)) | 0;
      samples[at] = level / (FULL_SCALE * KERNEL_SUM);
    }
    this.level = level;
    changes.copyWithin(0, count, count + TAPS).fill(0, TAPS, count + TAPS);
    this.onSamples?.(samples.subarray(0, count));
  }

  /** Only just after a flush. */
  serialise(state: State): void {
    this.firstSample = state.integer("firstSample", this.firstSample, 0);
    this.level = state.integer("level", this.level);
    state.array("changes", this.changes.subarray(0, TAPS));
  }
}
