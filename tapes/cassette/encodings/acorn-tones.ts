// Which of an Acorn tape's two tones each pulse belongs to. A half cycle alone cannot tell: a cassette shifts the two
// tones by different amounts, and an offset lengthens every other pulse. Whole cycles keep their lengths far better.
import type { Tape } from "../../common/tape.ts";

export const BASE_HERTZ = 1200;
export const CARRIER_HERTZ = 2 * BASE_HERTZ;

/** The first two are the bits that they stand for. */
export const LOW_TONE = 0;
export const HIGH_TONE = 1;
export const NO_TONE = 2;

/** In octaves below the carrier. */
const HIGHEST_PITCH = -0.7;
const LOWEST_PITCH = 1.45;
/** A cycle costs the square of its distance from the nearer tone, and a pulse that is left over about one bad cycle. */
const WORST_CYCLE_COST = 0.5;
const ODD_PULSE_COST = 0.3;
/** The speeds of tape that are followed, as lengths of the carrier's cycle, and how many pulses it takes. */
const FASTEST = 0.68;
const SLOWEST = 1.25;
const FOLLOWING_PULSES = 256;
/** Marks a pulse that ends no cycle. */
const ODD = 4;

const known = new WeakMap<Tape, Uint8Array>();

/** One tone for each pulse. The machines' cassette inputs and the decoder all hear the same. */
export function acornTones(tape: Tape): Uint8Array {
  let tones = known.get(tape);
  if (tones === undefined) known.set(tape, (tones = pairPulses(tape)));
  return tones;
}

/** Finds the cheapest way to pair the pulses into cycles, by dynamic programming. */
function pairPulses({ pulses, rate }: Tape): Uint8Array {
  const tones = new Uint8Array(pulses.length);
  const usualCarrier = rate / CARRIER_HERTZ;
  let carrier = usualCarrier;
  let costTwoBack = Infinity;
  let costOneBack = 0;
  for (let index = 0; index < pulses.length; index++) {
    const cycle = index > 0 ? pulses[index - 1] + pulses[index] : 0;
    if (cycle > FASTEST * usualCarrier && cycle < SLOWEST * usualCarrier) {
      carrier += (cycle - carrier) / FOLLOWING_PULSES;
    }
    const pitch = Math.log2(cycle / carrier);
    const tone = toneOf(pitch);
    const error = tone === LOW_TONE ? pitch - 1 : pitch;
    const paired = tone === NO_TONE ? Infinity : costTwoBack + Math.min(error * error, WORST_CYCLE_COST);
    const alone = costOneBack + ODD_PULSE_COST;
    tones[index] = paired <= alone ? tone : ODD | toneOfOddPulse(pulses, index, carrier);
    costTwoBack = costOneBack;
    costOneBack = Math.min(paired, alone);
  }
  for (let index = pulses.length - 1; index >= 0; index--) {
    if (tones[index] & ODD) tones[index] ^= ODD;
    else tones[index - 1] = tones[index--];
  }
  return tones;
}

function toneOf(pitch: number): number {
  return pitch < HIGHEST_PITCH || pitch > LOWEST_PITCH ? NO_TONE : pitch < 0.5 ? HIGH_TONE : LOW_TONE;
}

/** It is judged alone, unless it lies within the carrier. */
function toneOfOddPulse(pulses: Uint32Array, index: number, carrier: number): number {
  const pulse = pulses[index];
  const before = toneOf(Math.log2(((pulses[index - 1] ?? 0) + pulse) / carrier));
  const after = toneOf(Math.log2((pulse + (pulses[index + 1] ?? 0)) / carrier));
  return before === HIGH_TONE && after === HIGH_TONE ? HIGH_TONE : toneOf(Math.log2((2 * pulse) / carrier));
}
