import { checkTapeSeconds, HIGH, LOW, TapeBuilder } from "../tape-builder.ts";
import type { Reading, Reporter } from "./format.ts";
import { WavSamples } from "./wav-samples.ts";

/** Averaging over this long takes out hiss, and is shorter than any loader's pulses. */
const SMOOTHING_SECONDS = 110e-6;
/** Whatever changes more slowly than this is offset or hum. */
const BASELINE_SECONDS = 1e-3;
/** How fast the idea of the loudness follows the signal, as through a drop-out. */
const LOUDNESS_SECONDS = 3e-3;
/** An edge must swing this share of the present loudness past zero, and this share of the whole tape's. */
const HYSTERESIS = 0.3;
const NOISE_GATE = 0.06;
/** Edges are placed to a fraction of a sample. */
const UNITS_PER_SAMPLE = 16;

const STRETCH = 16_384;
const SURVEY_STRETCH = 1024;
const SURVEY_POINTS = 400;

/** Does what a machine's input stage does: filters the sound, and squares it up with a Schmitt trigger. */
export function readWav(bytes: Uint8Array, reporter: Reporter): Reading {
  const sound = new WavSamples(bytes, reporter);
  checkTapeSeconds(sound.length / sound.rate);
  const tape = new TapeBuilder(sound.rate * UNITS_PER_SAMPLE);
  if (sound.length === 0) return { tape: tape.finish() };

  // The channels of a cassette are seldom in phase, so the better one is taken and they are not mixed.
  const loudnesses = Array.from({ length: sound.channels }, (_, channel) => loudnessOf(sound, channel));
  const loudness = Math.max(...loudnesses);
  const filter = new BandFilter(sound, loudnesses.indexOf(loudness), STRETCH);
  const trigger = new Trigger(tape, sound.rate, loudness);
  const stretchesPerReport = Math.ceil(sound.length / STRETCH / 100);
  for (let first = 0; first < sound.length; first += STRETCH) {
    if ((first / STRETCH) % stretchesPerReport === 0) reporter.progress(first / sound.length);
    trigger.feed(filter.from(first).subarray(0, sound.length - first), first);
  }
  trigger.finish(sound.length);
  return { tape: tape.finish() };
}

/** Of the loud parts, judged from places all through the recording. The very loudest may be only clicks. */
function loudnessOf(sound: WavSamples, channel: number): number {
  const filter = new BandFilter(sound, channel, SURVEY_STRETCH);
  const points = Math.min(SURVEY_POINTS, Math.ceil(sound.length / SURVEY_STRETCH));
  const levels = new Float64Array(points).map((_, point) => {
    const samples = filter.from(Math.floor((point * sound.length) / points));
    return samples.reduce((sum, sample) => sum + Math.abs(sample), 0) / samples.length;
  });
  return levels.sort()[Math.floor(0.97 * points)];
}

/** A short moving average, less a baseline that trails it as a coupling capacitor's charge would. */
class BandFilter {
  private readonly sound: WavSamples;
  private readonly channel: number;
  /** How many samples on either side are averaged. */
  private readonly reach: number;
  private readonly input: Float64Array;
  private readonly output: Float64Array;
  private baseline = NaN;
  private next = NaN;

  constructor(sound: WavSamples, channel: number, length: number) {
    this.sound = sound;
    this.channel = channel;
    this.reach = Math.floor((SMOOTHING_SECONDS * sound.rate) / 2);
    this.input = new Float64Array(length + 2 * this.reach);
    this.output = new Float64Array(length);
  }

  /** The array is used again by the next call. */
  from(first: number): Float64Array {
    const { input, output, reach } = this;
    this.sound.read(this.channel, first - reach, input);
    const weight = 1 / (2 * reach + 1);
    const agility = 1 / (BASELINE_SECONDS * this.sound.rate);
    let sum = input.subarray(0, 2 * reach).reduce((total, sample) => total + sample, 0);
    let baseline = first === this.next ? this.baseline : input[reach];
    for (let index = 0; index < output.length; index++) {
      sum += input[index + 2 * reach];
      output[index] = sum * weight - baseline;
      baseline += output[index] * agility;
      sum -= input[index];
    }
    this.baseline = baseline;
    this.next = first + output.length;
    return output;
  }
}

/** An edge counts once the signal is well past zero, and is dated from when it crossed. */
class Trigger {
  private readonly tape: TapeBuilder;
  private readonly gate: number;
  private readonly agility: number;
  private loudness = 0;
  /** 1 while the level is low and a rise is awaited, and -1 while it is high. */
  private direction = 1;
  private previous = 0;
  private crossing = 0;
  private lastEdge = 0;

  constructor(tape: TapeBuilder, rate: number, loudness: number) {
    this.tape = tape;
    // The least of gates lies above the rounding errors of the filter.
    this.gate = Math.max(NOISE_GATE * loudness, 1e-9);
    this.agility = 1 / (LOUDNESS_SECONDS * rate);
  }

  feed(samples: Float64Array, first: number): void {
    const { gate, agility } = this;
    let { loudness, direction, previous, crossing } = this;
    for (let index = 0; index < samples.length; index++) {
      const sample = samples[index];
      loudness += (Math.abs(sample) - loudness) * agility;
      const swing = sample * direction;
      if (swing > 0) {
        if (previous * direction <= 0) crossing = Math.max(0, first + index - sample / (sample - previous));
        if (swing > gate && swing > HYSTERESIS * loudness) {
          this.endPulse(direction, crossing);
          direction = -direction;
        }
      }
      previous = sample;
    }
    Object.assign(this, { loudness, direction, previous, crossing });
  }

  finish(length: number): void {
    this.endPulse(this.direction, length);
  }

  private endPulse(direction: number, time: number): void {
    this.tape.hold(direction > 0 ? LOW : HIGH, (time - this.lastEdge) * UNITS_PER_SAMPLE);
    this.lastEdge = time;
  }
}
