// Runs the network that scripts/scan/train.py made, and turns its frames into characters.
import type { InferenceSession } from "onnxruntime-web";
import type { Host } from "./host.ts";
import { sum } from "./numbers.ts";
import { SYMBOL } from "./scanned.ts";
import { STRIP, type Strip } from "./strips.ts";

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
/** The network's outputs. The first is no character at all. */
const CLASSES = ["", ...ASCII.map((character) => (character === "`" ? "£" : character)), "π", SYMBOL];
const SPACE = 1;
const FRAME_WIDTH = 4;
const LEAST_ODDS = 0.0004;
const CLEAR = 0.9;

export interface Guess {
  /** Empty for nothing at all. */
  readonly character: string;
  readonly odds: number;
}

/** A place in a row where a character is, or may be. */
export interface Glyph {
  /** On the page. */
  readonly x: number;
  /** The likeliest first. */
  readonly guesses: readonly Guess[];
  readonly followsSpace: boolean;
  /** What the network saw there, as a unit vector: those of like characters lie close. */
  readonly shape: Float32Array;
}

/** `secondLook` cuts the same row again, equally wide. It is called only if the first leaves a doubt. */
export type Recognise = (strip: Strip, secondLook?: () => Strip) => Promise<Glyph[]>;

export const likeliest = ({ guesses }: Glyph): string => guesses[0].character;

export function textOf(glyphs: readonly Glyph[]): string {
  return glyphs
    .filter(likeliest)
    .map((glyph) => (glyph.followsSpace ? " " : "") + likeliest(glyph))
    .join("")
    .trim();
}

export function legibility(glyphs: readonly Glyph[]): number {
  return sum(glyphs.map(({ guesses }) => guesses[0].odds)) / glyphs.length;
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 1e-9));
  return vector.map((value) => value / length);
}

/** Neighbouring frames belong to one character as far as they agree on what it is. */
function groupFrames(frames: readonly Float32Array[]): number[][] {
  const groups: number[][] = [];
  let previous: Float32Array | undefined;
  frames.forEach((odds, index) => {
    const printed = 1 - odds[0] - odds[SPACE];
    const shares = printed > 0.01 ? odds.map((value, at) => (at > SPACE ? value / printed : 0)) : undefined;
    const before = previous;
    const agreement =
      shares && before ? shares.reduce((total, share, at) => total + Math.min(share, before[at]), 0) : 0;
    if (agreement > 0.2) groups[groups.length - 1].push(index);
    else if (shares) groups.push([index]);
    previous = shares;
  });
  return groups;
}

function glyphsOf(strip: Strip, frames: readonly Float32Array[], shapeAt: (frame: number) => Float32Array): Glyph[] {
  const printed = frames.map((odds) => 1 - odds[0] - odds[SPACE]);
  // Twins, such as the O's of BOOK, are parted by a frame with less of the character in it.
  const groups = groupFrames(frames).flatMap((group) => {
    const parts: number[][] = [[]];
    group.forEach((frame, index) => {
      const part = parts[parts.length - 1];
      const rises = index + 1 < group.length && printed[frame + 1] > printed[frame];
      if (printed[frame] < 0.5 && rises && index > 0 && printed[frame - 1] > printed[frame]) parts.push([]);
      else part.push(frame);
    });
    return parts.filter((part) => part.length > 0);
  });
  let previous = -1;
  return groups.map((group) => {
    const weight = sum(group.map((frame) => printed[frame]));
    const peak = group.reduce((a, b) => (printed[b] > printed[a] ? b : a));
    const present = Math.min(
      Math.max(printed[peak], 1 - group.reduce((none, frame) => none * (1 - printed[frame]), 1)),
      1,
    );
    const guesses = CLASSES.map((character, at) => ({
      character,
      odds: at > SPACE ? (sum(group.map((frame) => frames[frame][at])) / weight) * present : at === 0 ? 1 - present : 0,
    }))
      .filter(({ odds }) => odds > LEAST_ODDS)
      .sort((a, b) => b.odds - a.odds)
      .slice(0, 8);
    const isFar = previous >= 0 && (peak - previous) * FRAME_WIDTH > 2 * STRIP.pitch * (strip.course.stretch ?? 1);
    const followsSpace = isFar || sum(frames.slice(previous + 1, peak + 1).map((odds) => odds[SPACE])) > 0.5;
    if (guesses[0].character) previous = peak;
    const centre = sum(group.map((frame) => frame * printed[frame])) / weight;
    return { x: strip.pageX(centre * FRAME_WIDTH + 0.5), guesses, followsSpace, shape: unit(shapeAt(peak)) };
  });
}

function glyphsSeen(strip: Strip, looks: readonly InferenceSession.ReturnType[]): Glyph[] {
  const mean = (output: string, frame: number, convert: (value: number) => number): Float32Array => {
    const size = looks[0][output].dims[2];
    const total = new Float32Array(size);
    for (const look of looks) {
      const data = look[output].data as Float32Array;
      for (let at = 0; at < size; at++) total[at] += convert(data[frame * size + at]) / looks.length;
    }
    return total;
  };
  const frames = Array.from({ length: strip.width / FRAME_WIDTH }, (_, frame) => mean("odds", frame, Math.exp));
  return glyphsOf(strip, frames, (frame) => mean("shapes", frame, Number));
}

async function openRecogniser(host: Host): Promise<Recognise> {
  const [runtime, weights] = await Promise.all([host.loadRuntime(), host.loadWeights()]);
  runtime.env.wasm.numThreads = 1;
  const network = await runtime.InferenceSession.create(weights);
  const look = ({ ink, width }: Strip): Promise<InferenceSession.ReturnType> =>
    network.run({ strip: new runtime.Tensor(ink, [1, 1, STRIP.height, width]) });
  return async (strip, secondLook) => {
    const first = await look(strip);
    const glyphs = glyphsSeen(strip, [first]);
    if (secondLook === undefined || glyphs.every(({ guesses }) => guesses[0].odds > CLEAR)) return glyphs;
    return glyphsSeen(strip, [first, await look(secondLook())]);
  };
}

let loaded: Recognise | undefined;

export async function loadRecogniser(host: Host): Promise<Recognise> {
  return (loaded ??= await openRecogniser(host));
}
