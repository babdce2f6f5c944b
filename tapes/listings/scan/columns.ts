// Finds a page's listings among its other print: they are where rising line numbers stand one above another.
import { best, bestRising, median, robustSlope, sum } from "./numbers.ts";
import type { Phrase } from "./phrases.ts";
import type { Picture } from "./picture.ts";
import type { Progress } from "./progress.ts";
import { type Glyph, legibility, likeliest, type Recognise, textOf } from "./recogniser.ts";
import { leadingNumber, opensStatement } from "./statements.ts";
import { cutStrip, openingOf } from "./strips.ts";

/** A phrase that begins with what may be a line number. */
export interface Anchor {
  readonly phrase: Phrase;
  readonly number: number;
  /** The middles of its first digit and of its last. */
  readonly first: number;
  readonly last: number;
  readonly isStatement: boolean;
  readonly glyphs: readonly Glyph[];
}

export interface Column {
  /** From top to bottom. */
  readonly anchors: readonly Anchor[];
  readonly cap: number;
  readonly pitch: number;
  /** The left edge of its widest numbers, at a height on the page. */
  leftAt(y: number): number;
  /** How far from there its numbers reach. */
  readonly numberWidth: number;
  /** Statements may follow their numbers with no space, as Acorn's machines list them. */
  readonly isUnspaced: boolean;
}

/** In characters. */
const OPENING = 15;

/** The usual step from one character to the next; NaN if none are side by side. */
export function pitchOfGlyphs(rows: readonly (readonly Glyph[])[]): number {
  const steps = rows.flatMap((row) => {
    const glyphs = row.filter(likeliest);
    return glyphs
      .slice(3)
      .flatMap((glyph, at) =>
        glyphs.slice(at + 1, at + 4).some((each) => each.followsSpace) ? [] : (glyph.x - glyphs[at].x) / 3,
      );
  });
  const middle = median(steps);
  const usual = steps.filter((step) => Math.abs(step / middle - 1) < 0.3);
  return sum(usual) / usual.length;
}

async function findAnchors(
  ink: Picture,
  phrases: readonly Phrase[],
  recognise: Recognise,
  progress: Progress,
): Promise<Anchor[]> {
  const anchors: Anchor[] = [];
  for (const [done, phrase] of phrases.entries()) {
    progress(done / phrases.length);
    const { left, pitch, cap } = phrase;
    if (phrase.marks.length === 1 && phrase.right - left < cap / 5) continue;
    const read = async (length: number): Promise<Glyph[]> =>
      (await recognise(cutStrip(ink, openingOf(phrase, length)))).filter(likeliest);
    if (!/\d/.test(textOf(await read(Math.min(7, (phrase.right - left) / pitch + 1))))) continue;
    const glyphs = await read(phrase.right - left < 6 * pitch ? OPENING + 6 : OPENING);
    const found = leadingNumber(glyphs);
    if (!found || legibility(glyphs.slice(found.start, found.start + 8)) < 0.6 || glyphs[found.start].x > phrase.right)
      continue;
    const { number, start, end } = found;
    const body = textOf(glyphs.slice(end));
    const isStatement = opensStatement(body) && (glyphs[end].followsSpace || (start === 0 && /^[A-Z]/.test(body)));
    anchors.push({ phrase, number, first: glyphs[start].x, last: glyphs[end - 1].x, isStatement, glyphs });
  }
  return anchors.sort((a, b) => a.phrase.base - b.phrase.base);
}

/** How far out of line two numbers are, in characters. They may be ranged left or right. */
function misalignment(above: Anchor, below: Anchor): number {
  const drop = below.phrase.base - above.phrase.base;
  const { cap, slope } = below.phrase;
  if (drop < cap * 0.8 || drop > cap * 30 || Math.abs(Math.log(cap / above.phrase.cap)) > 0.35) return Infinity;
  const offsets = [below.first - above.first, below.last - above.last].map((offset) => Math.abs(offset + slope * drop));
  return Math.max(Math.min(...offsets) - drop * 0.04, 0) / cap;
}

const statementsIn = (anchors: readonly Anchor[]): Anchor[] => anchors.filter(({ isStatement }) => isStatement);

function stack(anchors: readonly Anchor[]): Anchor[][] {
  const stacks: Anchor[][] = [];
  for (const anchor of anchors) {
    const fits = (each: Anchor[]): boolean => each.slice(-4).some((above) => misalignment(above, anchor) < 0.9);
    const longest = best(stacks.filter(fits), (each) => statementsIn(each).length + each.length / 100);
    if (longest) longest.push(anchor);
    else stacks.push([anchor]);
  }
  return stacks;
}

/** One listing may stand below another. They part at a gap, where the size of the print changes or the numbers start again. */
function parted(anchors: readonly Anchor[]): Anchor[][] {
  const statements = statementsIn(anchors);
  const gapAbove = (at: number): number => statements[at].phrase.base - statements[at - 1].phrase.base;
  const usualGap = median(statements.slice(1).map((_, at) => gapAbove(at + 1)));
  const numberOf = (some: readonly Anchor[]): number => median(some.map(({ number }) => number));
  const sizeOf = (some: readonly Anchor[]): number =>
    median(some.map(({ phrase }) => phrase.cap)) * pitchOfGlyphs(some.map(({ glyphs }) => glyphs));
  const breaks = statements.flatMap((_, at) => {
    if (at < 3 || at > statements.length - 3 || gapAbove(at) < 2.4 * usualGap) return [];
    const [above, below] = [statements.slice(Math.max(at - 7, 0), at), statements.slice(at, at + 7)];
    const isResized = Math.abs(Math.log(sizeOf(above) / sizeOf(below))) > 0.35;
    return isResized || numberOf(below.slice(0, 3)) < numberOf(above.slice(-3)) ? at : [];
  });
  const widest = best(breaks, gapAbove);
  if (widest === undefined) return [[...anchors]];
  const level = statements[widest].phrase.base - gapAbove(widest) / 2;
  const cut = anchors.findIndex(({ phrase }) => phrase.base > level);
  return [anchors.slice(0, cut), anchors.slice(cut)].flatMap(parted);
}

/** Drops page numbers and the like from the ends of a stack. */
function trimmed(anchors: readonly Anchor[]): Anchor[] {
  const follows = (index: number): boolean => {
    const [above, below] = [anchors[index - 1], anchors[index]];
    return below.number > above.number && below.phrase.base - above.phrase.base < 12 * below.phrase.cap;
  };
  let start = anchors.findIndex(({ isStatement }) => isStatement);
  let end = anchors.findLastIndex(({ isStatement }) => isStatement) + 1;
  if (start < 0) return [];
  while (start > 0 && follows(start)) start--;
  while (end < anchors.length && follows(end)) end++;
  return anchors.slice(start, end);
}

/** How many numbered statements a stack has, if they are a fair part of it and mostly rise. */
function strength(anchors: readonly Anchor[]): number {
  const statements = statementsIn(anchors);
  const rising = bestRising(statements, () => 1);
  return statements.length >= anchors.length / 5 && rising.length >= statements.length * 0.35 ? statements.length : 0;
}

function columnOf(anchors: readonly Anchor[], strongest?: Column): Column {
  const statements = statementsIn(anchors);
  // A speck before a number makes it seem longer than any other, and would move the edge.
  const lengths = new Set(bestRising(statements, () => 1).map(({ number }) => String(number).length));
  const sure = statements.filter(({ number }) => lengths.has(String(number).length));
  const cap = median(sure.map(({ phrase }) => phrase.cap));
  const isLikeStrongest = strongest !== undefined && sure.length < 5 && Math.abs(cap / strongest.cap - 1) < 0.15;
  const pitch = isLikeStrongest
    ? strongest.pitch
    : pitchOfGlyphs(sure.map(({ glyphs }) => glyphs)) || median(sure.map(({ phrase }) => phrase.pitch));
  const digits = median(sure.map(({ number }) => String(number).length));
  const alike = sure.filter(({ number }) => String(number).length === digits);
  const fitted = robustSlope(
    alike.map(({ phrase, first, last }) => ({ x: phrase.base, y: (first + last) / 2 })),
    8 * cap,
  );
  const lean = Number.isNaN(fitted) ? -median(sure.map(({ phrase }) => phrase.slope)) : fitted;
  const upright = (x: number, { phrase }: Anchor): number => x - lean * phrase.base;
  const byLength = [1, 2, 3, 4, 5].map((length) => sure.filter(({ number }) => String(number).length === length));
  const edges = byLength
    .filter((group) => group.length > 0)
    .map((group) => ({
      left: median(group.map((anchor) => upright(anchor.first, anchor))) - pitch / 2,
      right: median(group.map((anchor) => upright(anchor.last, anchor))) + pitch / 2,
    }));
  const left = Math.min(...edges.map((edge) => edge.left));
  const numberWidth = Math.max(...edges.map((edge) => edge.right)) - left;
  // Paper is seldom flat, so the edge follows the numbers nearest to it.
  const strays = sure.map((anchor) => {
    const fellows = sure.filter(({ number }) => String(number).length === String(anchor.number).length);
    return {
      y: anchor.phrase.base,
      x: upright(anchor.last, anchor) - median(fellows.map((other) => upright(other.last, other))),
    };
  });
  const strayAt = (y: number): number =>
    median(
      strays
        .toSorted((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y))
        .slice(0, 5)
        .map(({ x }) => x),
    );
  const isUnspaced = sure.filter(({ glyphs }) => /^[0-9]+[A-Z]/.test(textOf(glyphs))).length > sure.length / 4;
  return { anchors, cap, pitch, numberWidth, isUnspaced, leftAt: (y) => left + lean * y + strayAt(y) };
}

/** The strongest first. */
export async function findColumns(
  ink: Picture,
  phrases: readonly Phrase[],
  recognise: Recognise,
  progress: Progress,
): Promise<Column[]> {
  const stacks = stack(await findAnchors(ink, phrases, recognise, progress))
    .flatMap(parted)
    .map(trimmed)
    .filter((anchors) => strength(anchors) > 0)
    .sort((a, b) => strength(b) - strength(a));
  return stacks.map((anchors) => columnOf(anchors, columnOf(stacks[0])));
}
