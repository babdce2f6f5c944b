// Finds the print on a page, as runs of characters, before any of it is read.
import { inked } from "./ink.ts";
import { centreOf, findMarks, heightOf, type Mark } from "./marks.ts";
import { clamp, median, type Point, quantile, robustSlope, sum } from "./numbers.ts";
import { halved, type Picture, smearedDown } from "./picture.ts";

/** Characters side by side, with no gap much wider than a space. */
export interface Phrase {
  readonly marks: readonly Mark[];
  readonly left: number;
  readonly right: number;
  /** The height of its capitals. */
  readonly cap: number;
  /** A guess at the distance from one character to the next. */
  readonly pitch: number;
  /** Where its baseline is at `left`. */
  readonly base: number;
  readonly slope: number;
}

const SMALLEST_CAP = 5;
const AMPLE_CAP = 10;
/** A halftone or a noisy picture can have any number. */
const MOST_MARKS = 60_000;

export function footOf(mark: Mark): Point {
  return { x: centreOf(mark), y: mark.bottom };
}

export function baseAt({ left, base, slope }: Pick<Phrase, "left" | "base" | "slope">, x: number): number {
  return base + slope * (x - left);
}

interface Chain {
  readonly marks: Mark[];
  /** How many of them are of its own size. */
  letters: number;
  /** How many small marks have come since the last of those. */
  specks: number;
  right: number;
  /** Running means over its last few letters. */
  middle: number;
  height: number;
}

/** Sweeps from left to right, adding each mark to the chain of its own size that it lines up with best. */
function chain(marks: readonly Mark[]): Mark[][] {
  const chains: Chain[] = [];
  const hosts = new Map<Mark, Chain>();
  let open: Chain[] = [];
  for (const mark of marks.toSorted((a, b) => a.left - b.left)) {
    const height = heightOf(mark);
    const middle = (mark.top + mark.bottom) / 2;
    let nearest: Chain | undefined;
    let host: Chain | undefined;
    let least = Infinity;
    for (const each of open) {
      const size = Math.max(each.height, height);
      const offset = Math.abs(each.middle - middle) / size;
      if (offset > 0.6 || mark.left - each.right > 2.2 * size || height > each.height * 1.7) continue;
      if (height < each.height * 0.6) {
        if (each.letters > (host?.letters ?? 0) && each.specks < 6) host = each;
        continue;
      }
      const cost = offset + Math.abs(Math.log(height / each.height)) * 0.3 - Math.min(each.letters, 4) * 0.1;
      if (offset < 0.4 && cost < least) [nearest, least] = [each, cost];
    }
    // Punctuation carries a chain on. What looks like it may be print beside a cartoon, so it has a chain of its own too.
    if (host && !(nearest && nearest.letters > host.letters)) {
      host.marks.push(mark);
      host.specks++;
      host.right = Math.max(host.right, mark.right);
      hosts.set(mark, host);
    }
    if (nearest) {
      nearest.marks.push(mark);
      nearest.specks = 0;
      nearest.right = Math.max(nearest.right, mark.right);
      const weight = Math.max(0.3, 1 / ++nearest.letters);
      nearest.middle += (middle - nearest.middle) * weight;
      nearest.height += (height - nearest.height) * weight;
    } else if (height >= SMALLEST_CAP) {
      const started = { marks: [mark], letters: 1, specks: 0, right: mark.right, middle, height };
      chains.push(started);
      open = [...open.filter((each) => mark.left - each.right < 4 * each.height), started];
    }
  }
  const isPunctuation = ({ marks, letters }: Chain): boolean =>
    letters < 4 &&
    marks.filter((mark) => (hosts.get(mark)?.letters ?? 0) > Math.max(letters, 2)).length > marks.length * 0.7;
  const isCartoon = ({ marks, letters }: Chain): boolean => letters < 3 && marks.length > 8;
  return chains.filter((each) => !isPunctuation(each) && !isCartoon(each)).map((each) => each.marks);
}

function capOf(marks: readonly Mark[]): number {
  const heights = marks.map(heightOf);
  const tall = quantile(heights, 0.8);
  return quantile(
    heights.filter((height) => height > tall * 0.7),
    0.45,
  );
}

function fullSized(marks: readonly Mark[], cap: number): Mark[] {
  return marks.filter((mark) => heightOf(mark) > cap * 0.62);
}

function span(marks: readonly Mark[]): number {
  return Math.max(...marks.map(({ right }) => right)) - marks[0].left;
}

interface Level {
  readonly picture: Picture;
  readonly scale: number;
  /** At full size. */
  readonly chains: Mark[][];
  /** How much print was found, and the height of its smaller capitals in the level's own pixels. */
  readonly area: number;
  readonly cap: number;
}

function levelOf(picture: Picture, scale: number, threshold?: number): Level {
  const tallest = Math.max(picture.width, picture.height) / 8;
  const marks = findMarks(inked(picture, threshold)).filter((mark) => {
    const [width, height] = [mark.right - mark.left, heightOf(mark)];
    return height < tallest && width < 14 * Math.max(height, 2) && width * height > 2;
  });
  const chains = chain(marks.length > MOST_MARKS ? [] : marks).map((each) =>
    each.map(({ left, top, right, bottom }) => ({
      left: left * scale,
      top: top * scale,
      right: right * scale,
      bottom: bottom * scale,
    })),
  );
  const texts = chains.flatMap((each) => {
    const cap = capOf(each);
    const regular = each.filter((mark) => Math.abs(heightOf(mark) - cap) < cap * 0.3).length;
    return regular >= 5 ? { cap, area: span(each) * cap * Math.sqrt(regular / each.length) } : [];
  });
  return {
    picture,
    scale,
    chains,
    area: sum(texts.map(({ area }) => area)),
    cap:
      quantile(
        texts.map(({ cap }) => cap),
        0.2,
      ) / scale,
  };
}

/** In a sharp picture the dots of a character stand apart, so it is halved for as long as its print stays large enough. */
function chainsAtBestScale(ink: Picture): Mark[][] {
  const levels = [levelOf(ink, 1)];
  for (let { picture, scale } = levels[0]; Math.max(picture.width, picture.height) > 800;) {
    levels.push(levelOf((picture = halved(picture)), (scale *= 2)));
  }
  const most = Math.max(...levels.map(({ area }) => area));
  const good = levels.filter(({ area }) => area >= most * 0.7);
  const level = good.findLast(({ cap }) => cap >= AMPLE_CAP) ?? good[0];
  // Worn type falls into pieces, which a smear and a lower threshold join again. In heavy print they would join rows.
  const smeared = levelOf(smearedDown(level.picture), level.scale, 0.3);
  return (smeared.chains.length < level.chains.length * 0.8 && smeared.area > level.area * 0.95 ? smeared : level)
    .chains;
}

function pitchOf(marks: readonly Mark[], cap: number): number {
  const steps = marks.slice(1).map((mark, index) => centreOf(mark) - centreOf(marks[index]));
  const single = steps.filter((step) => step > cap * 0.4 && step < cap * 1.55);
  return single.length > steps.length / 3 ? quantile(single, 0.4) : cap * 0.85;
}

/** Splits a chain where the gap is wide enough to be a gutter. */
function splitAtGaps(marks: readonly Mark[]): Mark[][] {
  const widest = 2 * pitchOf(marks, capOf(marks));
  const parts: Mark[][] = [];
  let right = -Infinity;
  for (const mark of marks) {
    if (mark.left - right > widest) parts.push([]);
    parts[parts.length - 1].push(mark);
    right = Math.max(right, mark.right);
  }
  return parts.filter((part) => capOf(part) >= SMALLEST_CAP);
}

export function findPhrases(ink: Picture): Phrase[] {
  const runs = chainsAtBestScale(ink)
    .flatMap(splitAtGaps)
    .map((marks) => {
      const cap = capOf(marks);
      const tall = fullSized(marks, cap);
      const middles = tall.map((mark) => ({ x: centreOf(mark), y: (mark.top + 3 * mark.bottom) / 4 }));
      return {
        marks,
        cap,
        tall,
        width: span(marks),
        ...footOf(marks[marks.length >> 1]),
        slope: robustSlope(middles, 4 * cap),
      };
    });
  const long = runs.filter(
    ({ tall, width, cap, slope }) => tall.length >= 6 && width > 9 * cap && Math.abs(slope) < 0.4,
  );
  return runs.map((run) => {
    const { marks, cap, tall, width, x, y } = run;
    const { left } = marks[0];
    // A short phrase cannot show its own slope, and takes that of its neighbours.
    const distance = (other: Point): number => Math.abs(other.x - x) / 2 + Math.abs(other.y - y);
    const near = long.toSorted((a, b) => distance(a) - distance(b)).slice(0, 7);
    const slope = width > 25 * cap && long.includes(run) ? run.slope : median(near.map((other) => other.slope)) || 0;
    const base = quantile(
      tall.map((mark) => mark.bottom - slope * (centreOf(mark) - left)),
      0.4,
    );
    const pitch = clamp(pitchOf(marks, cap), cap * 0.5, cap * 1.45);
    return { marks, left, right: left + width, cap, pitch, base, slope };
  });
}
