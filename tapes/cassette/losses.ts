// A checksum speaks only for a block that was found. What was lost between the blocks shows in the signal itself.
import type { Tape } from "../common/tape.ts";
import type { Fault, Survey, SurveyedEncoding } from "./encodings/encoding.ts";
import { quoted } from "./encodings/file-fields.ts";
import { isNear, secondsBetween, SILENCE_SECONDS, type Span, spansBetween } from "./signal.ts";

/** Signal is told from hiss in windows of this many cycles, of which nearly all must be near one of the tones. */
const WINDOW_CYCLES = 32;
const FEWEST_IN_TUNE = 29;
const TOLERANCE = 0.17;
/** Pieces of signal that are nearer to each other than this are one. */
const SHORTEST_GAP_SECONDS = 0.25;
const SHORTEST_LEADER_SECONDS = 0.15;
/** About six bytes' worth. Some ROMs put a stray byte in their leaders. */
const FEWEST_CHANGES = 32;
/** A block that a loader is to read by itself follows the one before it sooner than a lost header would let it. */
const SHORTEST_HEADER_SECONDS = 1.5;

interface Stretch {
  firstPulse: number;
  endPulse: number;
  /** How many of its cycles break the pattern of a leader. */
  changes: number;
}

/** The places in a recording where something may have been lost that no file's own damage accounts for. */
export function findLosses(tape: Tape, encoding: SurveyedEncoding, { blocks, files }: Survey): Fault[] {
  const { hertz, longestPause = Infinity, longestBlock = Infinity } = encoding;
  const secondsOf = ({ firstPulse, endPulse }: Span): number => secondsBetween(tape, firstPulse, endPulse);
  const faults: Fault[] = [];
  let next = 0;
  spansBetween(tape, blocks).forEach((gap, index) => {
    const remains = stretchesIn(tape, gap, hertz).filter(({ firstPulse, endPulse, changes }) => {
      const isTrailer = index > 0 && areNear(tape, gap.firstPulse, firstPulse);
      const isLeader = index < blocks.length && areNear(tape, endPulse, gap.endPulse);
      const isLong = secondsBetween(tape, firstPulse, endPulse) >= SHORTEST_LEADER_SECONDS;
      return changes >= FEWEST_CHANGES || (isLong && !isTrailer && !isLeader);
    });
    const isCustom = remains.some((stretch) => stretch.changes >= FEWEST_CHANGES && secondsOf(stretch) > longestBlock);
    if (isCustom) return;
    while (next < files.length && files[next].endPulse <= gap.endPulse) next++;
    const file = files.at(next);
    const seconds = secondsOf(gap);
    const report = (message: string, pulse: number): number => faults.push({ message, pulse });
    if (remains.length > 0) {
      const length = Math.ceil(secondsBetween(tape, remains[0].firstPulse, remains[remains.length - 1].endPulse));
      report(`${length} s of signal cannot be read, being damaged or for a custom loader`, remains[0].firstPulse);
    } else if (file === undefined || file.damage.length > 0) {
      return;
    } else if (file.firstPulse < gap.firstPulse && seconds > longestPause) {
      report(`${quoted(file.name)} pauses for ${Math.round(seconds)} s, so a part may be lost`, gap.firstPulse);
    } else if (file.kind === "headerless" && (index === 0 || seconds > SHORTEST_HEADER_SECONDS)) {
      report("a block has no header, which is lost unless the block is for a custom loader", gap.endPulse);
    }
  });
  return faults;
}

function areNear(tape: Tape, firstPulse: number, endPulse: number): boolean {
  return secondsBetween(tape, firstPulse, endPulse) < SHORTEST_GAP_SECONDS;
}

function stretchesIn(tape: Tape, { firstPulse, endPulse }: Span, hertz: readonly number[]): Stretch[] {
  const stretches: Stretch[] = [];
  const size = 2 * WINDOW_CYCLES;
  for (let start = firstPulse; start + size < endPulse; start += size) {
    // A cycle may start on an even pulse or on an odd one.
    const changes = changesFrom(tape, start, hertz) ?? changesFrom(tape, start + 1, hertz);
    if (changes === undefined) continue;
    const last = stretches.at(-1);
    if (last !== undefined && areNear(tape, last.endPulse, start)) {
      last.endPulse = start + size;
      last.changes += changes;
    } else {
      stretches.push({ firstPulse: start, endPulse: start + size, changes });
    }
  }
  return stretches;
}

/** Undefined if the window is not in tune. Every leader repeats itself after two cycles. */
function changesFrom({ pulses, rate }: Tape, start: number, hertz: readonly number[]): number | undefined {
  const cycleAt = (index: number): number => pulses[index] + pulses[index + 1];
  let inTune = 0;
  let changes = 0;
  for (let index = start; index < start + 2 * WINDOW_CYCLES; index += 2) {
    const cycle = cycleAt(index);
    if (cycle > SILENCE_SECONDS * rate) return undefined;
    if (hertz.some((tone) => isNear(cycle, rate / tone, TOLERANCE))) inTune++;
    if (index >= start + 4 && !isNear(cycle, cycleAt(index - 4), 1.5 * TOLERANCE)) changes++;
  }
  return inTune >= FEWEST_IN_TUNE ? changes : undefined;
}
