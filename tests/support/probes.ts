import { createHash } from "node:crypto";
import { State } from "../../cores/state.ts";
import type { Machine } from "../../machines/machine.ts";
import { SAMPLE_RATE } from "../../machines/io/speaker.ts";
import { comparable, watchOutput } from "./output.ts";

export const digest = (data: Uint8Array | Int32Array) => createHash("sha1").update(data).digest("hex").slice(0, 12);

/** The differences between neighbours. */
export const gaps = (ticks: number[]) => ticks.slice(1).map((tick, index) => tick - ticks[index]);

export function listen(machine: Machine, seconds: number) {
  const samples: number[] = [];
  machine.speaker.onSamples = (run) => samples.push(...run);
  machine.run(seconds);
  machine.speaker.onSamples = undefined;
  return samples;
}

/** The pitch in hertz, from the times at which the wave rises through the middle of its swing. Zero for silence. */
export function pitchOf(samples: number[]) {
  const peak = samples.reduce((most, sample) => Math.max(most, sample), 0.01);
  const rises: number[] = [];
  let low = false;
  samples.forEach((sample, index) => {
    if (low && sample > peak / 2) rises.push(index);
    low = sample < -peak / 2 || (low && sample <= peak / 2);
  });
  return rises.length < 2 ? 0 : (SAMPLE_RATE * (rises.length - 1)) / (rises.at(-1) - rises[0]);
}

/** The pictures and sound of the next `seconds`, and then the whole state. */
export function outcome(machine: Machine, seconds: number) {
  const output = watchOutput(machine);
  machine.run(seconds);
  return { ...output.digest(), state: comparable(State.save(machine)) };
}
