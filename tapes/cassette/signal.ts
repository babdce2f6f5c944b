import type { Tape } from "../common/tape.ts";

/** A stretch of a tape, as indices into its pulses. */
export interface Span {
  readonly firstPulse: number;
  readonly endPulse: number;
}

/** No encoding has a pulse as long as this. */
export const SILENCE_SECONDS = 0.01;
const CLOSING_SECONDS = 0.05;

export function secondsBetween({ pulses, rate }: Tape, firstPulse: number, endPulse: number): number {
  let length = 0;
  for (let index = firstPulse; index < endPulse; index++) length += pulses[index];
  return length / rate;
}

/** Places on a tape, which are in order, as a person would name them: "2:07". */
export function countersAt(tape: Tape, pulses: readonly number[]): string[] {
  let exact = 0;
  return pulses.map((pulse, index) => {
    const seconds = Math.floor((exact += secondsBetween(tape, pulses[index - 1] ?? 0, pulse)));
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
}

export function isNear(value: number, expected: number, tolerance: number): boolean {
  return Math.abs(value - expected) <= expected * tolerance;
}

/** A steady tone, such as a leader. */
export interface Tone extends Span {
  /** The mean length of a whole cycle. */
  readonly cycle: number;
}

/** Finds the next tone of at least `fewestPulses` whose cycles are within `tolerance` of `cycle`. */
export function findTone(
  pulses: Uint32Array,
  from: number,
  { cycle, tolerance, fewestPulses }: { cycle: number; tolerance: number; fewestPulses: number },
): Tone | undefined {
  const shortest = cycle * (1 - tolerance);
  const longest = cycle * (1 + tolerance);
  let firstPulse = from;
  let total = 0;
  // Pulses are taken in pairs, because a recording's offset lengthens one half of a cycle and shortens the other.
  for (let index = from + 1; index <= pulses.length; index++) {
    const pair = index < pulses.length ? pulses[index - 1] + pulses[index] : 0;
    if (pair >= shortest && pair <= longest) {
      total += pair;
    } else if (index - firstPulse >= fewestPulses) {
      return { firstPulse, endPulse: index, cycle: total / (index - firstPulse - 1) };
    } else {
      firstPulse = index;
      total = 0;
    }
  }
  return undefined;
}

/** What lies before, between and after some spans, which are in order. */
export function spansBetween(tape: Tape, spans: readonly Span[]): Span[] {
  return Array.from({ length: spans.length + 1 }, (_, index) => ({
    firstPulse: spans[index - 1]?.endPulse ?? 0,
    endPulse: spans[index]?.firstPulse ?? tape.pulses.length,
  }));
}

/** The same signal, upside down. */
export function inverted({ rate, pulses, stops }: Tape): Tape {
  const shifted = new Uint32Array(pulses.length + 1);
  shifted.set(pulses, 1);
  return { rate, pulses: shifted, stops: stops.map((stop) => stop + 1) };
}

/** A pulse ends only at an edge, so a silence goes after any that the tape ends or stops on. */
export function withClosingEdges(tape: Tape): Tape {
  const { rate, pulses, stops } = tape;
  const silence = Math.ceil(CLOSING_SECONDS * rate);
  const places = [...stops, pulses.length];
  const isOpen = places.map((place) => pulses[place - 1] <= SILENCE_SECONDS * rate);
  const closed = new Uint32Array(pulses.length + 2 * isOpen.filter(Boolean).length);
  let added = 0;
  const moved = places.map((place, index) => {
    const from = places[index - 1] ?? 0;
    closed.set(pulses.subarray(from, place), from + added);
    // Two pulses, so that those after them keep their levels.
    if (isOpen[index]) closed.fill(silence, place + added, place + (added += 2));
    return place + added;
  });
  return { rate, pulses: closed, stops: moved.slice(0, -1) };
}

/** Whether the halves of a tape's cycles come high and then low, against the convention. */
export function isUpsideDown({ pulses, rate }: Tape): boolean {
  const silence = SILENCE_SECONDS * rate;
  const mismatch = [0, 0];
  // Squares, so that an offset, which lengthens every other pulse, adds the same to both sums.
  for (let index = 0; index + 1 < pulses.length; index++) {
    if (pulses[index] + pulses[index + 1] < silence / 4)
      mismatch[index & 1] += (pulses[index] - pulses[index + 1]) ** 2;
  }
  return mismatch[1] < mismatch[0];
}
