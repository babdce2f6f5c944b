import { InputError } from "../../common/input-error.ts";
import { countersAt, isNear, type Span, spansBetween } from "../signal.ts";
import type { Tape } from "../../common/tape.ts";

/** What a format can keep of a tape. */
export interface Capacity {
  readonly extension: string;
  /** The stretches that it has understood, in order. */
  readonly spans: readonly Span[];
  /** It can also keep any cycles of these tones. */
  readonly hertz?: readonly number[];
  /** The formats to suggest for what it cannot keep. */
  readonly better: string;
}

const WINDOW = 512;
const LENGTH_TOLERANCE = 0.15;
const MOST_LENGTHS = 4;
const NEARLY_ALL = 0.95;

/** Refuses a tape that has data, in whatever encoding, that a format would lose. Hiss and bare tones may go. */
export function checkHoldsAll(tape: Tape, { extension, spans, hertz = [], better }: Capacity): void {
  const isKept = (cycle: number): boolean => hertz.some((tone) => isNear(tape.rate / cycle, tone, LENGTH_TOLERANCE));
  for (const { firstPulse, endPulse } of spansBetween(tape, spans)) {
    for (let start = firstPulse; start + WINDOW <= endPulse; start += WINDOW / 2) {
      // A cycle may start on an even pulse or on an odd one.
      const readings = [0, 1].map((phase) => cyclesOf(tape.pulses.subarray(start + phase, start + WINDOW)));
      if (readings.some((cycles) => cycles.filter(isKept).length > NEARLY_ALL * cycles.length)) continue;
      if (!readings.some(isData)) continue;
      throw new InputError(
        `a .${extension} file cannot hold the signal at ${countersAt(tape, [start])[0]}, ` +
          `which is for a custom loader or is damaged; write ${better} instead`,
      );
    }
  }
}

export function refuseNothingToHold(extension: string): never {
  throw new InputError(`there is nothing on the tape that a .${extension} file can hold; write .csw or .wav instead`);
}

function cyclesOf(pulses: Uint32Array): Float64Array {
  return new Float64Array(pulses.length >> 1).map((_, cycle) => pulses[2 * cycle] + pulses[2 * cycle + 1]);
}

/** Data keeps to a few lengths of cycle and keeps changing between them, where hiss has all lengths and a tone one. */
function isData(cycles: Float64Array): boolean {
  const changes = cycles.filter(
    (cycle, index) => index > 0 && !isNear(cycle, cycles[index - 1], 1.5 * LENGTH_TOLERANCE),
  );
  if (changes.length < cycles.length / 16) return false;
  const counts: number[] = [];
  let shortest = -1;
  for (const cycle of cycles.toSorted()) {
    if (cycle > shortest * (1 + LENGTH_TOLERANCE)) {
      shortest = cycle;
      counts.push(0);
    }
    counts[counts.length - 1]++;
  }
  const commonest = counts.sort((a, b) => b - a).slice(0, MOST_LENGTHS);
  return commonest.reduce((sum, count) => sum + count) > NEARLY_ALL * cycles.length;
}
