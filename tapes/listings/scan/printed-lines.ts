// Sorts a column's rows into lines of BASIC: which begin one, which run on, and what is only a note beside them.
import type { Column } from "./columns.ts";
import { settleNumbers } from "./line-numbers.ts";
import { best, bestRising, median, quantile } from "./numbers.ts";
import { type Glyph, legibility, likeliest, textOf } from "./recogniser.ts";
import type { Row } from "./rows.ts";
import { SYMBOL } from "./scanned.ts";
import { cellsAcross } from "./spacing.ts";
import { codeOf, leadingNumber, modesOf, opensStatement } from "./statements.ts";
import { baselineAt } from "./strips.ts";

export interface PrintedLine {
  /** As first read. Undefined for rows at the top of a column, which may end a line of the column before. */
  readonly number: number | undefined;
  readonly rows: Row[];
  /** In characters from the margin: where its column's rows are full, and where those that run on begin. */
  readonly wrap: Wrap;
  /** Something near it was left out, or taken in, on slight evidence. */
  isUnsure: boolean;
}

export interface Wrap {
  readonly width: number;
  readonly indent: number;
  /** Rows break at the width, even in the middle of a word. */
  readonly isHard: boolean;
}

const printedOf = (row: Row): Glyph[] => row.glyphs.filter(likeliest);
export const levelOf = ({ course }: Row): number => baselineAt(course, course.left);
const placeOf = (row: Row, { x }: Glyph): number => (x - row.margin) / row.course.pitch - 0.5;
export const startOf = (row: Row): number => placeOf(row, printedOf(row)[0]);
export const endOf = (row: Row): number => placeOf(row, printedOf(row).at(-1) ?? row.glyphs[0]) + 1;
/** As `endOf`, but in whole characters of the row's own pitch, which in a photograph changes down the page. */
export const lengthOf = (row: Row): number => Math.round(startOf(row)) + cellsAcross(row.glyphs, row.course.pitch);
export const textOfRows = (rows: readonly Row[]): string => rows.map((row) => textOf(row.glyphs)).join("");

function isProse(text: string): boolean {
  return /[A-Za-z]?[a-z]{2,}[,.]? [A-Za-z]?[a-z]+|^[A-Z]?[a-z]{3,}[.,]?$/.test(text) && !/[=$"]/.test(text);
}

interface Setting {
  readonly hasSmallLetters: boolean;
  /** From the margin. */
  readonly gutter: number;
}

/** A row without whatever stands to the right of its BASIC. `before` is its line so far. */
function withoutNotes(row: Row, before: string, { hasSmallLetters, gutter }: Setting): { row: Row; isUnsure: boolean } {
  const printed = printedOf(row);
  for (let at = 1; at < printed.length; at++) {
    const gap = (printed[at].x - printed[at - 1].x) / row.course.pitch - 1;
    const crossesGutter = printed[at - 1].x - row.margin < gutter && printed[at].x - row.margin >= gutter;
    const isMark = likeliest(printed[at]) === SYMBOL && likeliest(printed[at - 1]) === '"';
    if (gap < 0.8 && !crossesGutter && !isMark) continue;
    const head = before + textOf(printed.slice(0, at));
    const tail = textOf(printed.slice(at));
    const mode = modesOf(head).at(-1);
    const isLegible = legibility(printed.slice(at, at + 8)) > 0.85;
    if (/^\d+:*$/.test(head)) continue;
    // The right side of a box drawn round remarks.
    if (mode === "remark" && /^[*=#+]+$/.test(tail) && head.includes(tail[0])) continue;
    if (crossesGutter) {
      if (
        isLegible &&
        (mode === "string"
          ? tail.includes('"') && !isProse(tail)
          : /^(: ?[A-Z']|REM|' ?[A-Z])/.test(tail) || (isUnfinished(head) && /^\D{0,9}["=$(]/.test(tail)))
      )
        continue;
    } else if (mode === "string" || mode === "data string") {
      if (gap < 6 || tail.includes('"') || (isLegible && (hasSmallLetters || !isProse(tail)))) continue;
    } else if (mode === "remark") {
      if (gap < 2.5 || (isLegible && (!isProse(tail) || (gap < 5 && /[a-z]|REM$/.test(head))))) continue;
    } else {
      const goesOn =
        /^(: ?[A-Z']|; ?[A-Z"]|REM|'|THEN|ELSE)/.test(tail) ||
        (/([:,;=+]|THEN|ELSE|DATA|PRINT)$/.test(head) && !isProse(tail) && (gap < 5 || tail.length > 3));
      const isNote = mode === "code" && !hasSmallLetters && /^[^\w"]?[A-Za-z]?[a-z]{2}|^[a-z] [a-z]/.test(tail);
      const isSpeck = /^[._¿ ]+$/.test(tail) || (/[")]$/.test(head) && !isLegible && /^[^;,:")]$/.test(tail));
      if (
        !isNote &&
        !isSpeck &&
        (gap < 2.4 || (isLegible && (goesOn || (gap < 4.5 && /[=$("\d]/.test(tail) && !isProse(tail)))))
      )
        continue;
    }
    const cut = printed[at - 1].x + row.course.pitch * 1.5;
    const glyphs = row.glyphs.filter(({ x }) => x < Math.min(cut, printed[at].x));
    return {
      row: { ...row, glyphs },
      isUnsure:
        isLegible &&
        (gap < 8 || /[=$"]/.test(tail)) &&
        (tail.length > 2 || gap < 4) &&
        /\w/.test(tail) &&
        !isProse(tail),
    };
  }
  return { row, isUnsure: false };
}

interface Opening {
  readonly number: number;
  /** The row from its number on. */
  readonly row: Row;
  /** How much it looks like the start of a line, whatever the rows about it. */
  readonly evidence: number;
}

/** A digit in the margin may begin a long line number, or be the number of the page. */
function openingOf(row: Row, column: Column): Opening | undefined {
  const inMargin = (glyph: Glyph): boolean => placeOf(row, glyph) < -0.6;
  const readings = [
    printedOf(row).filter((glyph) => !inMargin(glyph) || /[1-9]/.test(likeliest(glyph))),
    printedOf(row).filter((glyph) => !inMargin(glyph)),
  ];
  return best(
    readings.flatMap((printed) => openingIn(printed, row, column) ?? []),
    ({ evidence }) => evidence,
  );
}

function openingIn(printed: readonly Glyph[], row: Row, column: Column): Opening | undefined {
  const found = leadingNumber(printed);
  if (!found) return undefined;
  const { number, end } = found;
  const [speck, next] = [printed.at(end), printed.at(end + 1)];
  const isSpeck = speck?.followsSpace === false && /[._¿-]/.test(likeliest(speck));
  if (isSpeck && !column.isUnspaced && opensStatement(textOf(printed.slice(end + 1)))) {
    const cleaned = (glyphs: readonly Glyph[]): Glyph[] =>
      glyphs.flatMap((glyph) => (glyph === speck ? [] : glyph === next ? { ...next, followsSpace: true } : glyph));
    return openingIn(cleaned(printed), { ...row, glyphs: cleaned(row.glyphs) }, column);
  }
  // A smudged first digit may have been read as a letter.
  const before = printed.slice(0, found.start).slice(-1);
  const isSmudged = !printed[found.start].followsSpace && /[A-Za-z&]/.test(textOf(before)) && legibility(before) < 0.95;
  const start = found.start - Number(isSmudged);
  const [first, last] = [placeOf(row, printed[start]), placeOf(row, printed[end - 1]) + 1];
  const width = column.numberWidth / row.course.pitch;
  if (Math.abs(first) > 0.9 && Math.abs(last - width) > 0.9 && !(first < 0 && last > 0)) return undefined;
  const body = textOf(printed.slice(end));
  const isSpaced = printed.at(end)?.followsSpace ?? false;
  const skipped = textOf(printedOf(row).slice(0, printedOf(row).indexOf(printed[start])));
  const evidence =
    (opensStatement(body) && (isSpaced || body[0] !== ":") ? 2 : /^[A-Za-z*?]/.test(body) ? 0 : body === ":" ? 1 : -2) +
    (isSpaced || column.isUnspaced ? 1 : -1.5) -
    (/[^|¿ ]/.test(skipped) ? 1.5 : 0) -
    (/\d/.test(textOf(printed.slice(start, end))) ? 0 : 1.5) -
    (/^(THEN|TO|AND|OR|STEP|ELSE)/.test(body) || isProse(codeOf(body).slice(0, 12)) ? 2.5 : 0);
  return { number, row: { ...row, glyphs: row.glyphs.slice(row.glyphs.indexOf(printed[start])) }, evidence };
}

function wrapOf(lines: readonly (readonly Row[])[]): Wrap {
  const broken = lines.flatMap((rows) => rows.slice(0, -1).map(lengthOf));
  const near = (width: number): number[] => broken.filter((end) => Math.abs(end - width) < 0.6);
  const width =
    median(near(best(broken, (end) => near(end).length + end / 1000) ?? 0)) || Math.max(...lines.flat().map(endOf));
  const indents = lines.flatMap((rows) => rows.slice(1).map(startOf));
  const isHard = near(width).length > broken.length * 0.55;
  return { width, indent: quantile(indents, 0.3) || 0, isHard };
}

/** Whether a line's text so far cannot be all of it. */
export function isUnfinished(text: string): boolean {
  const code = codeOf(text);
  const mode = modesOf(text).at(-1);
  return (
    mode === "string" ||
    (mode !== "remark" &&
      (/([-+*/=<>(,:]|THEN|GOTO|GOSUB|ELSE|AND|OR|.{12}PRINT)$/.test(text) ||
        code.split("(").length > code.split(")").length))
  );
}

type Unwrapped = Omit<PrintedLine, "wrap">;

export function isClearStatement({ number, rows: [row] }: Unwrapped): boolean {
  const body = textOf(row.glyphs).replace(/^\S?\d+/, "");
  return number !== undefined && opensStatement(body) && legibility(printedOf(row).slice(0, 12)) > 0.8;
}

/** Headings, rules and numbered prose can pass for lines. They are not statements, and stand apart or out of order. */
function withoutStrays(lines: readonly Unwrapped[], leading: number): Unwrapped[] {
  const isSound = lines.map(isClearStatement);
  const startsBlock = lines.map(({ rows }, at) => {
    const above = lines[at - 1]?.rows.at(-1);
    return above === undefined || levelOf(rows[0]) - levelOf(above) > leading * 1.8;
  });
  const blocks = startsBlock.map((_, at) => startsBlock.lastIndexOf(true, at));
  if (!isSound.includes(true)) return [...lines];
  return lines.filter(({ number, rows: [row] }, at) => {
    if (number === undefined || isSound[at]) return true;
    const [above, below] = [isSound.lastIndexOf(true, at), isSound.indexOf(true, at)].map(
      (index) => lines[index]?.number,
    );
    const isWithin = above !== undefined && below !== undefined;
    const isInOrder = number >= (above ?? 0) && number < (below ?? Infinity);
    const isInSoundBlock = blocks.some((block, index) => block === blocks[at] && isSound[index]);
    const isClear = legibility(printedOf(row)) > 0.92;
    if (isInSoundBlock) return isWithin || isInOrder || isClear;
    return isInOrder && (isWithin || (isClear && /^\d+ [A-Z]{3}/.test(textOf(row.glyphs))));
  });
}

export function printedLines(column: Column, rows: readonly Row[], gutter: number): PrintedLine[] {
  const openings = rows.map((row) => openingOf(row, column));
  const rising = new Set(
    bestRising(
      openings.filter((opening) => opening !== undefined),
      ({ evidence }) => evidence + 1.6,
    ),
  );
  const sure = openings.filter((opening) => opening !== undefined).filter(({ evidence }) => evidence >= 3);
  const hasSmallLetters =
    sure.filter(({ row }) => /[a-z]/.test(codeOf(textOf(row.glyphs).slice(0, 14)))).length > sure.length / 6;
  const setting = { hasSmallLetters, gutter };
  const leading = median(rows.slice(1).map((row, at) => levelOf(row) - levelOf(rows[at])));
  const widest =
    quantile(
      sure.map(({ row }) => endOf(withoutNotes(row, "", setting).row)),
      0.93,
    ) || 0;
  const [top, bottom] = [column.anchors[0], column.anchors[column.anchors.length - 1]].map(({ phrase }) => phrase.base);
  const found: Unwrapped[] = [];
  rows.forEach((row, index) => {
    const opening = openings[index];
    const line = found.at(-1);
    const above = line?.rows.at(-1);
    const before = textOfRows(line?.rows ?? []);
    const isAdjacent = above !== undefined && levelOf(row) - levelOf(above) < leading * 1.45;
    const followsFullRow = isAdjacent && endOf(above) > Math.max(widest - 2.5, 18);
    const isWithin = levelOf(row) > top - column.cap && levelOf(row) < bottom + column.cap;
    const needed =
      (opening && rising.has(opening) ? -2.5 : 0) +
      (followsFullRow ? 2.5 + Number(isUnfinished(before)) : 0) +
      (isWithin || isAdjacent ? 0 : 3.5);
    if (opening && opening.evidence >= needed) {
      const kept = withoutNotes(opening.row, "", setting);
      found.push({ number: opening.number, rows: [kept.row], isUnsure: kept.isUnsure });
      return;
    }
    const kept = withoutNotes(row, isAdjacent ? before : "", setting);
    const text = textOf(kept.row.glyphs);
    const printed = printedOf(kept.row);
    const numberWidth = column.numberWidth / row.course.pitch;
    if (startOf(row) > numberWidth + 12 || legibility(printed) < (followsFullRow ? 0.5 : 0.75)) return;
    // A number too smudged to read still begins a line.
    const body = printed.findIndex((glyph) => placeOf(row, glyph) > numberWidth);
    if (
      isWithin &&
      !followsFullRow &&
      startOf(row) < numberWidth - 0.5 &&
      startOf(row) > -1 &&
      (printed[body]?.followsSpace
        ? opensStatement(textOf(printed.slice(body))) || /\d\d/.test(textOf(printed.slice(0, body)))
        : /^\d\d+\W[A-Z]{3}/.test(text) && opensStatement(text.replace(/^\d+\W/, "")) && !isUnfinished(before))
    ) {
      found.push({ number: line?.number ?? 0, rows: [kept.row], isUnsure: true });
    } else if (line && isAdjacent) {
      const firstWord = /^\S*/.exec(text)?.[0].length ?? 0;
      const isIndented = startOf(row) > numberWidth - 0.5;
      const isInText = modesOf(before).at(-1) !== "code";
      const wouldNotFit = endOf(above) + firstWord + 3 > widest;
      const runsOn =
        isProse(text) && !hasSmallLetters && !isInText
          ? false
          : followsFullRow ||
            line.number === undefined ||
            (isIndented && (!isProse(text) || wouldNotFit)) ||
            (wouldNotFit && (isUnfinished(before) || /["=:$]/.test(text)));
      if (runsOn) line.rows.push(kept.row);
      else line.isUnsure ||= !isProse(text) && text.length > 2;
    } else if (line?.number === undefined) {
      found[0] = { number: undefined, rows: [kept.row], isUnsure: false };
    } else line.isUnsure ||= isWithin && /["=:$]/.test(text) && !isProse(text);
  });
  const lines = withoutStrays(found, leading);
  const wrap = wrapOf(lines.filter(({ number }) => number !== undefined).map((line) => line.rows));
  const [first, second] = lines;
  const isStray =
    first &&
    first.number === undefined &&
    !(second && levelOf(second.rows[0]) - levelOf(first.rows[first.rows.length - 1]) < leading * 2.3);
  const numbered = lines.filter(({ number }) => number !== undefined);
  const settled = settleNumbers(numbered.map((line) => line.rows[0].glyphs));
  return lines.slice(isStray ? 1 : 0).map((line) => {
    const [row, ...rest] = line.rows;
    const { number = line.number, glyphs } = settled[numbered.indexOf(line)] ?? { glyphs: row.glyphs };
    return { ...line, number, wrap, rows: [{ ...row, glyphs }, ...rest] };
  });
}
