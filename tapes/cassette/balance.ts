// The ROMs time single pulses as they look for the start of a block, so a lopsided recording can defeat them where
// whole cycles are still plain. On a real cassette player one would try another volume.
import type { Tape } from "../common/tape.ts";
import type { BlockSpan } from "./encodings/encoding.ts";

/** The mean difference between a cycle's halves, as a share of the cycle, that is left as it is. */
const MOST_IMBALANCE = 0.1;
/** Anything longer has a pause in it. */
const LONGEST_CYCLE_SECONDS = 0.002;

/** Makes the halves of each cycle equal in the blocks that need it, or gives undefined. Pulses keep their indices. */
export function balanced(tape: Tape, blocks: readonly BlockSpan[]): Tape | undefined {
  const lopsided = blocks.filter((block) => block.cycles !== undefined || isLopsided(tape, block));
  if (lopsided.length === 0) return undefined;
  const pulses = tape.pulses.slice();
  for (const block of lopsided) {
    // What rounding takes from one cycle goes to the next.
    let spare = 0;
    forEachCycle(tape, block, (index, cycle) => {
      const length = spare + nearest(block.cycles ?? [cycle], cycle);
      pulses[index] = Math.round(length / 2);
      pulses[index + 1] = Math.round(length) - pulses[index];
      spare = length - Math.round(length);
    });
  }
  return { ...tape, pulses };
}

function nearest(lengths: readonly number[], cycle: number): number {
  return lengths.reduce((best, length) => (Math.abs(length - cycle) < Math.abs(best - cycle) ? length : best));
}

function isLopsided(tape: Tape, block: BlockSpan): boolean {
  let [difference, total] = [0, 0];
  forEachCycle(tape, block, (index, cycle) => {
    difference += Math.abs(cycle - 2 * tape.pulses[index]);
    total += cycle;
  });
  return difference > MOST_IMBALANCE * total;
}

function forEachCycle({ pulses, rate }: Tape, block: BlockSpan, visit: (index: number, cycle: number) => void): void {
  const { firstPulse, endPulse, phase } = block;
  if (phase === undefined) return;
  for (let index = firstPulse + ((firstPulse ^ phase) & 1); index + 1 < endPulse; index += 2) {
    const cycle = pulses[index] + pulses[index + 1];
    if (cycle < LONGEST_CYCLE_SECONDS * rate) visit(index, cycle);
  }
}
