import { type Column, findColumns } from "./columns.ts";
import { findCourses } from "./courses.ts";
import { hasLightPrint, inkOf } from "./ink.ts";
import { findPhrases } from "./phrases.ts";
import { halved, negative, type Picture, turned } from "./picture.ts";
import { endOf, isClearStatement, type PrintedLine, printedLines } from "./printed-lines.ts";
import { partOfWork, type Progress } from "./progress.ts";
import type { Recognise } from "./recogniser.ts";
import { readRows } from "./rows.ts";
import { baselineAt, cutStrip, openingOf } from "./strips.ts";

/** Whether a point lies in the print of a line already read. */
function isTaken(x: number, y: number, lines: readonly PrintedLine[]): boolean {
  return lines.some(({ rows }) =>
    rows.some((row) => {
      const { course, margin } = row;
      return (
        Math.abs(baselineAt(course, x) - y) < course.cap * 0.6 &&
        x > course.left - 4 * course.pitch &&
        x < margin + endOf(row) * course.pitch
      );
    }),
  );
}

async function readInk(ink: Picture, recognise: Recognise, progress: Progress): Promise<PrintedLine[][]> {
  const phrases = findPhrases(ink);
  const columns = await findColumns(ink, phrases, recognise, partOfWork(progress, 0.1, 0.4));
  const read: PrintedLine[][] = [];
  const isFree = ({ anchors }: Column): boolean =>
    anchors.filter(({ phrase, first }) => isTaken(first, phrase.base, read.flat())).length < anchors.length / 2;
  for (const [done, column] of columns.entries()) {
    if (!isFree(column)) continue;
    const { courses, gutter } = findCourses(
      ink,
      column,
      columns.filter((other) => other !== column),
      phrases,
    );
    const free = courses.filter(
      (course) => !isTaken(course.left + 2 * course.pitch, baselineAt(course, course.left), read.flat()),
    );
    const ofColumn = partOfWork(partOfWork(progress, 0.4, 1), done / columns.length, (done + 1) / columns.length);
    const lines = printedLines(column, await readRows(ink, column, free, recognise, ofColumn), gutter);
    if (lines.some(({ number }) => number !== undefined)) read.push(lines);
  }
  return read;
}

/** The columns of listing on an upright page, in no order. */
export async function readPage(grey: Picture, recognise: Recognise, progress: Progress): Promise<PrintedLine[][]> {
  if (!hasLightPrint(grey)) return readInk(inkOf(grey), recognise, progress);
  const dark = await readInk(inkOf(grey), recognise, partOfWork(progress, 0, 0.5));
  return [...dark, ...(await readInk(inkOf(negative(grey)), recognise, partOfWork(progress, 0.5, 1)))];
}

/** How well a few of the longest rows read. */
async function uprightness(grey: Picture, recognise: Recognise): Promise<number> {
  const ink = inkOf(hasLightPrint(grey) ? negative(grey) : grey);
  let total = 0;
  for (const phrase of findPhrases(ink)
    .sort((a, b) => b.marks.length - a.marks.length)
    .slice(0, 12)) {
    const glyphs = await recognise(cutStrip(ink, openingOf(phrase, 20)));
    total += glyphs.filter(({ guesses: [{ character, odds }] }) => odds > 0.97 && /[A-Za-z\d]/.test(character)).length;
  }
  return total;
}

/** Print that is the wrong way up can pass for a few lines, but not for clear statements. */
const statementsIn = (columns: readonly PrintedLine[][]): number => columns.flat().filter(isClearStatement).length;

export async function readAnyWayUp(
  grey: Picture,
  recognise: Recognise,
  progress: Progress,
): Promise<{ columns: PrintedLine[][]; picture: Picture; turns: number }> {
  const upright = { columns: await readPage(grey, recognise, progress), picture: grey, turns: 0 };
  if (statementsIn(upright.columns) > 3) return upright;
  const small = grey.width * grey.height > 2_500_000 ? halved(grey) : grey;
  const scores: number[] = [];
  for (const turns of [0, 1, 2, 3]) scores.push(await uprightness(turned(small, turns), recognise));
  const turns = scores.indexOf(Math.max(...scores));
  if (turns === 0) return upright;
  const picture = turned(grey, turns);
  const columns = await readPage(picture, recognise, partOfWork(progress, 0.4, 1));
  return statementsIn(columns) > statementsIn(upright.columns) ? { columns, picture, turns } : upright;
}
