// Follows each row of a column across the page.
import { type Column } from "./columns.ts";
import { centreOf, heightOf } from "./marks.ts";
import { median, type Point, quantile } from "./numbers.ts";
import { baseAt, type Phrase } from "./phrases.ts";
import { type Picture, sample } from "./picture.ts";
import { baselineAt, type Course, lowered } from "./strips.ts";

/** In characters. A Sinclair's numbers are ranged right in four places, and the rows that run on begin further left. */
const OVERHANG = 3.6;
/** How many rows a line may run on for, beyond the column's first or last number. */
const RUN_ON = 9;

const middleOf = ({ base, cap }: Phrase): number => base - cap / 2;

export function extentOf({ anchors, cap }: Column): [number, number] {
  return [anchors[0].phrase.base - 1.5 * cap, anchors[anchors.length - 1].phrase.base + cap / 2];
}

/** The height at which a phrase's baseline would meet the column's edge. */
function levelOf(phrase: Phrase, column: Column): number {
  return baseAt(phrase, column.leftAt(phrase.base));
}

/** How far from its left edge a row at some level may reach before it meets the next column. */
function limitAt(level: number, column: Column, others: readonly Column[]): number {
  const [top, bottom] = extentOf(column);
  const neighbours = others.filter((other) => {
    const [from, to] = extentOf(other);
    const isAlongside = Math.min(to, bottom) - Math.max(from, top) > (bottom - top) / 2;
    return other.anchors.length > 2 && (isAlongside || (level > from - column.cap && level < to + column.cap));
  });
  const offsets = neighbours.map((other) => other.leftAt(level) - column.leftAt(level));
  return Math.min(...offsets.filter((offset) => offset > 12 * column.pitch)) - column.pitch;
}

/** The levels between which a column's rows may lie: they run on beyond its numbers, but not into a listing above or below. */
function boundsOf(column: Column, others: readonly Column[]): [number, number] {
  const [top, bottom] = extentOf(column);
  const inLine = others
    .filter(
      ({ anchors, leftAt }) => anchors.length > 2 && Math.abs(leftAt(top) - column.leftAt(top)) < 5 * column.pitch,
    )
    .map(extentOf);
  const runOn = RUN_ON * 2 * column.cap;
  return [
    Math.max(top - runOn, ...inLine.map(([, to]) => to).filter((to) => to < top)),
    Math.min(bottom + runOn, ...inLine.map(([from]) => from).filter((from) => from > bottom)),
  ];
}

/** How far from its left edge a column's print may reach, and where a gutter parts it from other print, if one does. */
function widthOf(column: Column, phrases: readonly Phrase[]): { width: number; gutter: number } {
  const { pitch, numberWidth } = column;
  const [top, bottom] = extentOf(column);
  const spans = phrases
    .filter(
      ({ base, cap, marks }) =>
        base > top - 8 * cap &&
        base < bottom + 8 * cap &&
        cap > column.cap / 2 &&
        (cap < column.cap * 2 || marks.length < 3),
    )
    .filter((phrase) => levelOf(phrase, column) > top && levelOf(phrase, column) < bottom)
    .map(({ left, right, base }) => [left - column.leftAt(base), right - column.leftAt(base)])
    .filter(([left]) => left > -OVERHANG * 2 * pitch)
    .sort(([a], [b]) => a - b);
  let reach = numberWidth + 12 * pitch;
  let gutter = Infinity;
  for (const [left, right] of spans) {
    if (left > reach + 20 * pitch || left > gutter + 24 * pitch) break;
    const abreast = spans.filter(([start]) => start >= left && start < left + 2.5 * pitch).length;
    if (left > reach + pitch * 0.8 && abreast >= 3) gutter = Math.min(gutter, left - pitch * 0.4);
    reach = Math.max(reach, right);
  }
  return { width: Math.min(reach + 14 * pitch, gutter + 30 * pitch), gutter };
}

/** Paper curls, so a long row's baseline is taken a few characters at a time. */
function baselineOf(phrases: readonly Phrase[], cap: number): Point[] {
  const lead = phrases.reduce((a, b) => (b.marks.length > 2 * a.marks.length ? b : a));
  const feet = phrases
    .flatMap((phrase) => phrase.marks.filter((mark) => heightOf(mark) > cap * 0.6 && heightOf(mark) < cap * 1.2))
    .map((mark) => ({ x: centreOf(mark), y: mark.bottom - baseAt(lead, centreOf(mark)) }))
    .sort((a, b) => a.x - b.x);
  if (feet.length < 3) return [{ x: lead.left, y: lead.base }];
  const count = Math.ceil(feet.length / 14);
  return Array.from({ length: count }, (_, index) => {
    const centre = ((index + 0.5) * feet.length) / count;
    const near = feet.slice(Math.max(Math.round(centre - 10), 0), Math.round(centre + 10));
    const { x } = feet[Math.floor(centre)];
    const rough = median(near.map(({ y }) => y));
    const level = near.filter(({ y }) => Math.abs(y - rough) <= Math.max(cap * 0.1, 1));
    return { x, y: baseAt(lead, x) + level.reduce((total, { y }) => total + y, 0) / level.length };
  });
}

/** Gathers phrases into rows, from left to right, so that each is matched against its near neighbour. */
function gather(phrases: readonly Phrase[], { cap, pitch }: Column): Phrase[][] {
  const rows: Phrase[][] = [];
  for (const phrase of phrases.toSorted((a, b) => a.left - b.left)) {
    const offset = (row: Phrase[]): number => {
      const last = row.findLast(({ marks }) => marks.length > 2) ?? row[0];
      return Math.abs(baseAt(last, phrase.left) - last.cap / 2 - middleOf(phrase));
    };
    const [nearest] = rows.filter((row) => offset(row) < cap * 0.7).sort((a, b) => offset(a) - offset(b));
    if (!nearest) rows.push([phrase]);
    else if (phrase.left < Math.max(...nearest.map(({ right }) => right)) + 8 * pitch && offset(nearest) < cap * 0.35)
      nearest.push(phrase);
  }
  return rows;
}

/** Whether a thin line, far taller than any character, runs up or down from here: the side of a box, or a bracket. */
function isRule(ink: Picture, x: number, y: number, { cap, pitch, slope }: Course, dark: number): boolean {
  const reach = (direction: number): { length: number; thin: number } => {
    let [place, length, thin] = [x, 0, 0];
    for (; length < 3 * cap; length++) {
      const height = y + direction * length;
      const [left, here, right] = [-0.5, 0, 0.5].map((aside) => sample(ink, place + aside, height));
      if (here < dark || height < 0 || height > ink.height) break;
      place += Math.sign(right - left) * 0.06 - slope * direction;
      if (Math.max(sample(ink, place - pitch / 2, height), sample(ink, place + pitch / 2, height)) < dark) thin++;
    }
    return { length, thin };
  };
  const [up, down] = [reach(-1), reach(1)];
  return up.length + down.length > 3 * cap && up.thin + down.thin > 2 * cap;
}

/** A row cut short where its ink ends, or at a rule. */
function withinInk(ink: Picture, course: Course): Course {
  const { left, cap, pitch } = course;
  const step = pitch / 8;
  const darkest = (x: number): number =>
    Math.max(...[0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95].map((up) => sample(ink, x, baselineAt(course, x) - cap * up)));
  const profile = Array.from({ length: Math.max((course.right - left) / step, 1) }, (_, at) =>
    darkest(left + at * step),
  );
  const print = Math.max(quantile(profile.slice(0, 120), 0.97), 60);
  const rule = profile.findIndex((level, at) => {
    const x = left + at * step;
    return (
      at * step > 6 * pitch && level > print / 2 && isRule(ink, x, baselineAt(course, x) - cap / 2, course, print / 2)
    );
  });
  const end = rule < 0 ? profile.length : rule - 1;
  const last = profile.slice(0, end).findLastIndex((level) => level > print * 0.3);
  return { ...course, right: left + Math.min(last * step + pitch, end * step) };
}

export function findCourses(
  ink: Picture,
  column: Column,
  others: readonly Column[],
  phrases: readonly Phrase[],
): { courses: Course[]; gutter: number } {
  const { pitch, cap, anchors } = column;
  const { width, gutter } = widthOf(column, phrases);
  const widthAt = (level: number): number => Math.min(width, limitAt(level, column, others));
  const [top, bottom] = boundsOf(column, others);
  const inside = phrases.filter((phrase) => {
    const level = levelOf(phrase, column);
    const edge = column.leftAt(level);
    const isNear = level > top && level < bottom;
    const isSized = phrase.cap > cap * 0.6 && phrase.cap < cap * 1.45;
    return (
      isNear &&
      isSized &&
      phrase.right > edge - 2 * pitch &&
      phrase.left < edge + Math.min(widthAt(level) - 2 * pitch, gutter)
    );
  });
  // A hole or a speck in the margin may lie between two rows, and must not draw them together.
  const isInMargin = ({ right, base }: Phrase): boolean => right < column.leftAt(base);
  const rows = [inside.filter((phrase) => !isInMargin(phrase)), inside.filter(isInMargin)].flatMap((some) =>
    gather(some, column),
  );
  const courses = rows.flatMap((row) => {
    const slope = row.reduce((a, b) => (b.marks.length > a.marks.length ? b : a)).slope;
    const baseline = baselineOf(row, cap);
    const edge = column.leftAt(baselineAt({ baseline, slope }, column.leftAt(row[0].base)));
    const isAnchored = row.some((phrase) => anchors.some((anchor) => anchor.phrase === phrase));
    if (row[0].left > edge + column.numberWidth + 14 * pitch && !isAnchored) return [];
    const overhangs = row[0].left > edge - OVERHANG * pitch;
    const left = Math.min(edge, overhangs ? row[0].left : edge) - pitch * 0.7;
    const course = { left, right: edge + widthAt(row[0].base), cap, pitch, slope, baseline };
    return {
      course: withinInk(ink, course),
      level: baselineAt(course, edge),
      weight: row.flatMap(({ marks }) => marks).length,
    };
  });
  // Of two that overlap, the lesser is made of tails and dots.
  const found = courses
    .filter(
      (row, index) =>
        !courses.some(
          (other, at) => Math.abs(other.level - row.level) < cap && other.weight + Number(at < index) > row.weight,
        ),
    )
    .sort((a, b) => a.level - b.level);
  // A row of dots or dashes has no marks of a letter's size, so every gap in the column is tried as well.
  const leading = quantile(
    found.slice(1).map(({ level }, at) => level - found[at].level),
    0.4,
  );
  const all = found.flatMap(({ course, level }, at) => {
    const gap = (found.at(at + 1)?.level ?? level + 2 * leading) - level;
    const count = Math.round(gap / leading);
    if (!(count > 1)) return course;
    const missed = Array.from({ length: Math.min(count - 1, 3) }, (_, index) => {
      const drop = (index + 1) * (count > 4 ? leading : gap / count);
      const edge = column.leftAt(level + drop);
      return { ...lowered(course, drop), left: edge - pitch * 0.7, right: edge + widthAt(level + drop) };
    });
    return [course, ...missed.map((each) => withinInk(ink, each))];
  });
  return { courses: all, gutter };
}
