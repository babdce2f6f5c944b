// Puts the columns of all the pages in order, and parts one listing from the next by their numbers.
import { best, median } from "./numbers.ts";
import type { Box } from "./picture.ts";
import { endOf, isUnfinished, levelOf, type PrintedLine, textOfRows, type Wrap } from "./printed-lines.ts";
import type { Row } from "./rows.ts";

/** A page that has been read. */
export interface Sheet {
  readonly index: number;
  readonly page: number;
  readonly columns: readonly (readonly PrintedLine[])[];
  /** From the pixels that were read to those that the user gave. */
  toPicture(box: Box): Box;
}

export interface PlacedLine {
  readonly number: number;
  readonly parts: { readonly sheet: Sheet; readonly rows: readonly Row[] }[];
  readonly wrap: Wrap;
  isUnsure: boolean;
}

/** Fewer lines than this, on their own, are an example in the text. */
const SHORTEST_LISTING = 3;

function inReadingOrder(columns: Sheet["columns"]): Sheet["columns"] {
  const rowOf = (column: readonly PrintedLine[]): Row => column[0].rows[0];
  return columns.toSorted((a, b) => {
    const [first, second] = [rowOf(a), rowOf(b)];
    const across = first.margin - second.margin;
    return Math.abs(across) > 14 * first.course.pitch ? across : levelOf(first) - levelOf(second);
  });
}

/** Splits where the numbers start again and stay low. One that is out of step by itself is a misprint or a misreading. */
function risingRuns(lines: readonly PlacedLine[]): PlacedLine[][] {
  const runs: PlacedLine[][] = [];
  lines.forEach((line, index) => {
    const before = (runs.at(-1) ?? []).slice(-3).map(({ number }) => number);
    const after = lines.slice(index, index + 2).map(({ number }) => number);
    const [above, row] = [lines.at(index - 1)?.parts[0].rows.at(-1), line.parts[0].rows[0]];
    const isSetApart = above !== undefined && levelOf(row) - levelOf(above) > 2.6 * row.course.cap;
    const isLower =
      before.length > 1 && after.length > 1 && after[0] < after[1] && after[1] <= Math.min(...before.slice(-2));
    const startsAgain = isLower && (isSetApart || after[1] < Math.min(...before.slice(-2)) / 2);
    if (index === 0 || startsAgain) runs.push([]);
    runs[runs.length - 1].push(line);
  });
  return runs;
}

const lastNumber = (lines: readonly PlacedLine[]): number =>
  lines.length < 3 ? lines[lines.length - 1].number : median(lines.slice(-3).map(({ number }) => number));
const firstNumber = (lines: readonly PlacedLine[]): number =>
  lines.length < 3 ? lines[0].number : median(lines.slice(0, 3).map(({ number }) => number));
const textOfLine = ({ parts }: PlacedLine): string => textOfRows(parts.flatMap(({ rows }) => rows));

/** On one page, print of another size is another listing. */
function isPrintedAlike(listing: readonly PlacedLine[], run: readonly PlacedLine[]): boolean {
  const [last, next] = [listing[listing.length - 1].parts[0], run[0].parts[0]];
  return last.sheet !== next.sheet || Math.abs(Math.log(last.rows[0].course.pitch / next.rows[0].course.pitch)) < 0.25;
}

function runOn(line: PlacedLine, sheet: Sheet, { rows }: PrintedLine): void {
  const last = line.parts[line.parts.length - 1].rows.at(-1);
  const isFull = last !== undefined && endOf(last) > line.wrap.width - 2;
  const text = textOfRows(rows);
  const isCode = /["=:$(]|^[\d,]+$/.test(text) && !/listing|program|continued/i.test(text);
  if (isCode && (isFull || isUnfinished(textOfLine(line)))) line.parts.push({ sheet, rows });
  else line.isUnsure ||= isCode;
}

/** Photographs of one long listing overlap. Of a line that is in both, the longer reading is kept. */
function append(listing: PlacedLine[], run: readonly PlacedLine[]): void {
  const opening = (line: PlacedLine): string => textOfLine(line).replaceAll(" ", "").slice(0, 8);
  const earlier = listing.length;
  for (const line of run) {
    const twin = listing.findIndex(
      (other, at) =>
        at < earlier &&
        other.number === line.number &&
        other.parts[0].sheet !== line.parts[0].sheet &&
        opening(other) === opening(line),
    );
    if (twin < 0) listing.push(line);
    else if (textOfLine(line).length > textOfLine(listing[twin]).length) listing[twin] = line;
  }
}

export function gatherListings(sheets: readonly Sheet[]): PlacedLine[][] {
  const listings: PlacedLine[][] = [];
  for (const sheet of sheets) {
    const carried = best(listings.slice(-2), ({ length }) => length);
    const columns = inReadingOrder(sheet.columns);
    for (const column of columns) {
      const lines = column.flatMap(({ number, rows, wrap, isUnsure }) =>
        number === undefined ? [] : { number, parts: [{ sheet, rows }], wrap, isUnsure },
      );
      risingRuns(lines).forEach((run, index) => {
        const fitting = listings.filter(
          (listing) => lastNumber(listing) < firstNumber(run) && isPrintedAlike(listing, run),
        );
        const opensPage = column === columns[0] && index === 0;
        const listing =
          best(fitting, (each) => lastNumber(each) + (each.length < SHORTEST_LISTING ? -1e6 : 0)) ??
          (opensPage ? carried : undefined);
        if (!listing) return listings.push(run);
        if (index === 0 && column[0].number === undefined) runOn(listing[listing.length - 1], sheet, column[0]);
        return append(listing, run);
      });
    }
  }
  const longest = Math.max(...listings.map(({ length }) => length));
  return listings.filter(({ length }) => length >= Math.min(SHORTEST_LISTING, longest));
}
