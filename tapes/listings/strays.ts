// Whether a row that stands among a program's lines belongs to the page rather than the program.

import type { Dialect } from "../basic/dialect.ts";
import { capitaliseKeywords } from "../basic/small-letters.ts";
import { type ParsedLine, parseLine } from "../basic/syntax/parser.ts";
import {
  awaitsLineNumber,
  endsInKeyword,
  endsInRemark,
  hasOpenQuote,
  isProse,
  isUnfinished,
  opensMidStatement,
  opensStatement,
  withoutStrings,
} from "./clues.ts";
import { isCaption, isHeading } from "./not-program.ts";
import type { Page, PageRow } from "./page.ts";

/** A row, and what is around it. */
export interface RowInPlace {
  readonly page: Page;
  readonly row: PageRow;
  readonly next: PageRow | undefined;
  /** The line being gathered, and its last row. */
  readonly soFar: string;
  readonly above: PageRow;
  /** The row's first word would not have fitted on that row. */
  readonly overflows: boolean;
  /** The last row was left out. */
  readonly followsStray: boolean;
  /** It has a number, between those of the lines around it. */
  readonly isInOrder: boolean;
}

function hasGapAbove({ page, row, followsStray }: RowInPlace): boolean {
  return page.isSetApart(row) || row.opensPage || followsStray;
}

function hasGapBelow({ page, next }: RowInPlace): boolean {
  return next !== undefined && (page.isSetApart(next) || next.opensPage);
}

/** In a string or a remark. An apostrophe opens one on the Dragon. */
function endsInText({ soFar, overflows }: RowInPlace): boolean {
  return hasOpenQuote(soFar) || endsInRemark(soFar) || (overflows && withoutStrings(soFar).includes("'"));
}

/** A numbered row is a page's number, alone or with its heading. As a line, it could replace or delete another. */
export function isPageNumber(place: RowInPlace): boolean {
  const { page, row, next, soFar, overflows, isInOrder } = place;
  const [isAbove, isBelow] = [hasGapAbove(place), hasGapBelow(place)];
  const mayGoOn = awaitsLineNumber(soFar) || (overflows && (page.isWrapped || isUnfinished(soFar)));
  if (mayGoOn && !isAbove) return false;
  if (row.body === "") {
    const opensLine = next !== undefined && next.number === undefined && !isBelow && opensStatement(next.text);
    if (isInOrder && (opensLine || row.traced.text.endsWith(" "))) return false;
    return isAbove || (isBelow && !isUnfinished(soFar));
  }
  if (isHeading(row.body)) return true;
  const standsAlone = isAbove && (isBelow || !next);
  if (isCaption(row.body)) return standsAlone || row.opensPage || place.followsStray || (!isInOrder && !overflows);
  // A magazine's name may begin with a keyword.
  return standsAlone && !isInOrder && isProse(row.body) && !/^ *(REM|DATA|[*.'\\])/i.test(row.body);
}

/** An unnumbered row is a heading. Words can go on with a string or a remark that filled its row, and little else. */
export function isPageHeading(place: RowInPlace): boolean {
  const { page, row, soFar, above, overflows } = place;
  const { text } = row;
  const isInText = endsInText(place);
  if (soFar.endsWith("\\")) return false;
  if (overflows && page.isCutAtColumn && (isInText || !isHeading(text))) return false;
  if (isHeading(text)) return !(isInText && overflows && !/ {3}/.test(text));
  if (/^\*{4,}$/.test(text)) return !isInText;
  if (hasGapAbove(place)) return isCaption(text);
  if (isInText || (overflows && page.isWrapped && isUnfinished(soFar)) || opensMidStatement(text) || text.includes(":"))
    return false;
  if (isCaption(text)) return !isUnfinished(soFar) || !overflows;
  const isLoneWord = /^[a-z]{3,}$/i.test(text) && !opensStatement(text) && !endsInKeyword(text);
  return isLoneWord && !overflows && !isUnfinished(soFar) && row.indent <= above.indent;
}

/** An unnumbered remark is the author's comment, or a line that was switched off by putting REM before its number. */
export function isUnnumberedRemark(place: RowInPlace): boolean {
  const { page, row, soFar, overflows } = place;
  const mayGoOn = overflows && (page.isCutAtColumn || isUnfinished(soFar) || endsInText(place));
  return /^REM/i.test(row.text) && !mayGoOn && !/(:|\\|THEN|ELSE|^\d+)$/i.test(soFar);
}

function faultIn(line: string, dialect: Dialect): ParsedLine["fault"] {
  const body = capitaliseKeywords(line, dialect).replace(/^\d+/, (number) => " ".repeat(number.length));
  return parseLine(body, dialect).fault;
}

/** The line is whole as it is, and none of these BASICs would take the row's first word after it. */
export function cannotGoOn({ row, soFar }: RowInPlace, joined: string, dialects: readonly Dialect[]): boolean {
  if (joined[soFar.length] !== " " || withoutStrings(soFar).includes("'") || !/^[a-z]/i.test(row.text)) return false;
  const fitting = dialects.filter((dialect) => !faultIn(soFar, dialect));
  const endOfFirstWord = joined.length - row.text.length + row.text.split(" ", 1)[0].length;
  const failsThere = (dialect: Dialect): boolean =>
    (faultIn(joined, dialect)?.token?.from ?? Infinity) < endOfFirstWord;
  return fitting.length > 0 && fitting.every(failsThere);
}
