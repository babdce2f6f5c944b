// Reads a column's rows, each at the size and height that suit it best.
import { type Column, pitchOfGlyphs } from "./columns.ts";
import { extentOf } from "./courses.ts";
import { median, sum } from "./numbers.ts";
import type { Picture } from "./picture.ts";
import type { Progress } from "./progress.ts";
import { type Glyph, legibility, likeliest, type Recognise } from "./recogniser.ts";
import { fixedPitch } from "./spacing.ts";
import { baselineAt, type Course, cutStrip, lowered, type Strip } from "./strips.ts";

export interface Row {
  readonly course: Course;
  readonly glyphs: readonly Glyph[];
  /** The left edge of the column's numbers, beside this row. */
  readonly margin: number;
}

/** Typeset print has narrow characters, which need a wider strip; but in too wide a one its signs are read twice. */
const TYPESET_STRETCH = { least: 1.15, most: 1.3 };

function sureness(glyphs: readonly Glyph[]): number {
  return (
    glyphs.reduce((total, { guesses }) => total + guesses[0].odds - 1, 0) / Math.max(glyphs.filter(likeliest).length, 1)
  );
}

/** Stars, dashes and quotes stand off the baseline and can mislead, so a row that opens badly is tried higher and lower. */
async function atBestHeight(
  ink: Picture,
  course: Course,
  glyphs: readonly Glyph[],
  recognise: Recognise,
): Promise<Course> {
  const right = Math.min(course.right, course.left + 10 * course.pitch);
  const lettersIn = (read: readonly Glyph[]): number =>
    sum(
      read
        .filter((glyph) => glyph.x < right && /[A-Z\d]/.test(likeliest(glyph)))
        .map(({ guesses }) => guesses[0].odds ** 3),
    );
  const opening = glyphs.filter((glyph) => glyph.x < right && likeliest(glyph));
  let chosen = { course, score: lettersIn(glyphs) * 1.2 + 1.5 };
  if (opening.length < 3 || chosen.score > opening.length) return course;
  for (const drop of [0.35, 0.18, -0.22]) {
    const tried = lowered(course, drop * course.cap);
    const score = lettersIn(await recognise(cutStrip(ink, { ...tried, right })));
    if (score > chosen.score) chosen = { course: tried, score };
  }
  return chosen.course;
}

/** Where the rows above and below say that a row lies, if that is not where its own marks do. */
function betweenNeighbours(courses: readonly Course[], index: number): Course | undefined {
  const course = courses[index];
  const { left, right, cap, pitch } = course;
  const near = courses.slice(Math.max(index - 3, 0), index + 4);
  const levels = near.map((each) => baselineAt(each, left));
  const leading = median(levels.slice(1).map((level, at) => level - levels[at]));
  const own = baselineAt(course, left);
  const steps = levels.map((level) => Math.round((level - own) / leading));
  const isEven =
    Math.abs(levels[levels.length - 1] - levels[0] - (steps[steps.length - 1] - steps[0]) * leading) < cap / 2;
  if (near.length < 4) return undefined;
  const level = isEven ? median(levels.map((each, at) => each - steps[at] * leading)) : own;
  const baseline = Array.from({ length: Math.ceil((right - left) / (8 * pitch)) + 1 }, (_, step) => {
    const x = left + step * 8 * pitch;
    return { x, y: level + median(near.map((each, at) => baselineAt(each, x) - levels[at])) };
  });
  const differs = baseline.some(({ x, y }) => x < right && Math.abs(y - baselineAt(course, x)) > cap * 0.17);
  return differs ? { ...course, baseline } : undefined;
}

/** How much of a row was read clearly, less what was not. */
function clarity(glyphs: readonly Glyph[]): number {
  return sum(glyphs.filter(likeliest).map(({ guesses }) => 2 * guesses[0].odds ** 3 - 1));
}

/** Where one look leaves any doubt, a second at another size makes for fewer mistakes. */
function readRow(ink: Picture, course: Course, recognise: Recognise): Promise<Glyph[]> {
  const look = (scale: number): Strip =>
    cutStrip(ink, { ...lowered(course, (course.cap * (scale - 1)) / 2), cap: course.cap * scale });
  return recognise(look(0.96), () => look(1.07));
}

/** Blur and ink make capitals seem taller than they are, so a few rows are tried at other sizes and heights. */
export async function readRows(
  ink: Picture,
  column: Column,
  courses: readonly Course[],
  recognise: Recognise,
  progress: Progress,
): Promise<Row[]> {
  const [top, bottom] = extentOf(column);
  const listed = courses.filter(
    (course) => baselineAt(course, course.left) > top && baselineAt(course, course.left) < bottom,
  );
  const trials = listed.filter((_, index) => index % Math.ceil(listed.length / 8) === 0);
  let chosen = { scale: 1, drop: 0, stretch: 1, pitch: column.pitch, score: -Infinity, read: [] as Glyph[][] };
  const adjusted = (course: Course, { scale, drop, stretch, pitch }: typeof chosen): Course => ({
    ...lowered(course, course.cap * (drop + (scale - 1) / 2)),
    pitch,
    stretch,
    cap: course.cap * scale,
  });
  const tried = async (change: Partial<typeof chosen>): Promise<typeof chosen> => {
    const trial = { ...chosen, ...change };
    const read: Glyph[][] = [];
    for (const course of trials) {
      const right = Math.min(course.right, course.left + 20 * course.pitch);
      read.push(await recognise(cutStrip(ink, { ...adjusted(course, trial), right })));
    }
    return { ...trial, score: sureness(read.flat()), pitch: pitchOfGlyphs(read) || column.pitch, read };
  };
  for (const change of [{}, { scale: 0.88 }, { scale: 1.12 }, { drop: -0.07 }, { drop: 0.07 }]) {
    const trial = await tried(change);
    if (trial.score > chosen.score * 0.9) chosen = trial;
  }
  if (fixedPitch(chosen.read, chosen.pitch) === undefined) {
    const [narrow, wide] = [
      await tried({ stretch: TYPESET_STRETCH.least }),
      await tried({ stretch: TYPESET_STRETCH.most }),
    ];
    chosen = wide.score > narrow.score ? wide : narrow;
  }
  const rows: Row[] = [];
  const expected = courses.map((course) => adjusted(course, chosen));
  for (const [index, first] of expected.entries()) {
    progress(index / courses.length);
    let [course, glyphs] = [first, await readRow(ink, first, recognise)];
    const consider = async (other: Course | undefined): Promise<void> => {
      if (other === undefined || other === course) return;
      const read = await readRow(ink, other, recognise);
      if (clarity(read) > clarity(glyphs)) [course, glyphs] = [other, read];
    };
    await consider(betweenNeighbours(expected, index));
    await consider(await atBestHeight(ink, course, glyphs, recognise));
    if (legibility(glyphs.filter(likeliest)) > 0.5)
      rows.push({ course, glyphs, margin: column.leftAt(baselineAt(course, course.left)) });
  }
  return rows;
}
