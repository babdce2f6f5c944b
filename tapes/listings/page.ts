// How a page was laid out, as far as its rows show.

import { readRow } from "../basic/lines.ts";
import { endsInKeyword, endsInRemark, hasOpenQuote, opensWithCommand, splitsWord } from "./clues.ts";
import { join, slice, split, trim, type TracedText } from "./traced-text.ts";

export interface PageRow {
  readonly traced: TracedText;
  /** Without the spaces around it. */
  readonly text: string;
  readonly number: number | undefined;
  readonly body: string;
  readonly indent: number;
  /** Up to its last character that is not a space. */
  readonly width: number;
  /** How many blank rows are just above it. */
  readonly blanksAbove: number;
  /** A blank row or a form feed is just above it. */
  readonly followsBlank: boolean;
  /** A form feed is just above it. */
  readonly opensPage: boolean;
}

/** The machines' screens, and the usual printers. */
const SCREEN_WIDTHS = [20, 22, 32, 40, 64, 80];

const FEW = 3;

export function pageRows(rows: readonly TracedText[]): PageRow[] {
  let blanksAbove = 0;
  let opensPage = false;
  return rows.flatMap((whole) =>
    split(whole, "\f").flatMap((traced, index, parts) => {
      opensPage ||= index > 0;
      const { text, number, start, bodyStart } = readRow(traced.text);
      if (text === "") {
        if (parts.length === 1) blanksAbove++;
        return [];
      }
      const above = { blanksAbove, followsBlank: blanksAbove > 0 || opensPage, opensPage };
      [blanksAbove, opensPage] = [0, false];
      return {
        traced,
        text: text.slice(start),
        number,
        body: text.slice(bodyStart),
        ...above,
        indent: start,
        width: text.length,
      };
    }),
  );
}

/** The rows at whose end a string is open. */
function rowsInString(rows: readonly PageRow[]): Set<PageRow> {
  let isOpen = false;
  return new Set(
    rows.filter((row) => {
      if (row.number !== undefined && opensWithCommand(row.body)) isOpen = false;
      isOpen = isOpen !== hasOpenQuote(row.text);
      return isOpen;
    }),
  );
}

function losesSpace(above: PageRow, row: PageRow): boolean {
  const isSpaced = above.traced.text.endsWith(" ") || row.indent > 0;
  return (
    !isSpaced &&
    / [a-z]+$|:[a-z]+$/i.test(above.text) &&
    endsInKeyword(above.text) &&
    /^\w/.test(row.text) &&
    !splitsWord(above.text, row.text)
  );
}

function least(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => Math.min(a, b), Infinity);
}

export class Page {
  /** Some row has no number, and follows straight on from another. */
  readonly isWrapped: boolean;
  /** Rows were cut at a fixed column, as a screen cuts them, rather than between words. */
  readonly isCutAtColumn: boolean;
  private readonly width: number;
  readonly isDoubleSpaced: boolean;
  private readonly hangingIndent: number;
  /** A word too long for the page sticks out, rather than being cut. */
  private readonly keepsWordsWhole: boolean;
  /** The space at which a row was broken is still at its end. */
  private readonly keepsSpaces: boolean;
  /** The characters that are ever followed by a space, and those that ever follow one. */
  private readonly beforeSpace: Set<string>;
  private readonly afterSpace: Set<string>;

  constructor(rows: readonly PageRow[]) {
    this.isDoubleSpaced = rows.length > 3 && rows.slice(1).every(({ followsBlank }) => followsBlank);
    // Rows that go on from a title or a closing remark say nothing about the program's.
    const inProgram = new Set<PageRow>();
    rows.forEach((row, index) => {
      if (row.number !== undefined || (inProgram.has(rows[index - 1]) && !this.isSetApart(row))) inProgram.add(row);
    });
    const isTail = (row: PageRow | undefined): boolean => !!row && row.number === undefined && inProgram.has(row);
    const tails = rows.filter(isTail);
    const broken = rows.filter((_, index) => isTail(rows[index + 1]));
    const spaced = rows.filter((row) => row.text.includes(" ") && (row.number !== undefined || isTail(row)));
    this.width = -least((spaced.length > 0 ? spaced : rows).map(({ width }) => -width));
    this.keepsWordsWhole = tails.some(({ width }) => width > this.width);
    this.isWrapped = broken.length > 0;

    // A row that was cut just after a space may have lost it since.
    const full = broken.filter(({ width, traced }) => width === this.width || traced.text.length === this.width);
    const inString = rowsInString(rows);
    const hasGap = broken.some((row) => row.traced.text.length < this.width - 1 && !inString.has(row));
    const isEvidence = !this.keepsWordsWhole && full.length > (SCREEN_WIDTHS.includes(this.width) ? 0 : 1);
    // A few rows may fill the page by chance. If so, one that ends in a keyword gives it away.
    const isChance = full.length <= FEW && full.some((row) => losesSpace(row, rows[rows.indexOf(row) + 1]));
    const margin = least(rows.map(({ indent }) => indent));
    const indent = least(tails.map(({ indent }) => indent));
    // A run of spaces in a string may span the cut. The row above it is then short, and that counts for nothing.
    const inSpaces = rows.filter((row, index) => {
      const next = rows.at(index + 1);
      return isTail(next) && inString.has(row) && row.traced.text.length < this.width && (next?.indent ?? 0) > indent;
    });
    const counted = broken.length - inSpaces.length;
    this.isCutAtColumn = isEvidence && !isChance && full.length >= counted * (hasGap ? 0.9 : 0.5);

    this.hangingIndent = indent > margin + 1 ? indent : margin;
    const endsInSpace = ({ traced }: PageRow): boolean => traced.text.endsWith(" ");
    this.keepsSpaces = broken.filter(endsInSpace).length > broken.length / 3 && !endsInSpace(rows[rows.length - 1]);
    this.beforeSpace = new Set(rows.flatMap(({ text }) => text.match(/.(?= )/g) ?? []));
    this.afterSpace = new Set(rows.flatMap(({ text }) => text.match(/(?<= )./g) ?? []));
  }

  isSetApart(row: PageRow): boolean {
    return row.followsBlank && !this.isDoubleSpaced;
  }

  /** The row's first word would not have fitted on the row above. */
  overflows(above: PageRow, row: PageRow): boolean {
    const length = this.isCutAtColumn ? 1 : row.text.split(" ", 1)[0].length;
    return above.width + 1 + length > Math.max(this.width, SCREEN_WIDTHS[0]) && !this.isSetApart(row);
  }

  /** Adds a row to the line of which `above` was the last row so far. */
  join(line: TracedText, above: PageRow, row: PageRow): TracedText {
    if (this.isCutAtColumn) {
      const tail = slice(row.traced, Math.min(this.hangingIndent, row.indent), row.width);
      // Rows of nothing but a string's spaces look blank.
      const blankRows =
        hasOpenQuote(line.text) &&
        this.isSetApart(row) &&
        !row.opensPage &&
        above.traced.line + row.blanksAbove + 1 === row.traced.line
          ? row.blanksAbove
          : 0;
      return join(line, " ".repeat(Math.max(0, this.width - above.width) + blankRows * this.width), tail);
    }
    // zmakebas continues a line with a backslash.
    if (/(?<!\\)\\$/.test(line.text)) return join(slice(line, 0, -1), "", trim(row.traced));
    return join(line, this.gap(line.text, above, row), trim(row.traced));
  }

  /** What the break between two rows took the place of. */
  private gap(soFar: string, above: PageRow, row: PageRow): string {
    if (this.keepsSpaces)
      return above.traced.text.slice(above.width) + row.traced.text.slice(this.hangingIndent, row.indent);
    const [last, first] = [above.text[above.text.length - 1], row.text[0]];
    const isText = hasOpenQuote(soFar) || endsInRemark(soFar);
    const isNeverSpaced =
      (/[^\w")]/.test(last) && !this.beforeSpace.has(last)) || (/[^\w"]/.test(first) && !this.afterSpace.has(first));
    if (above.width !== this.width || this.keepsWordsWhole) {
      const isAtHyphen = /[a-z]{2}-$/i.test(above.text) && /^[a-z]/i.test(first);
      const isByHand = !isText && (last === ":" || first === ":");
      return isAtHyphen || (isNeverSpaced && (isByHand || last === "-")) ? "" : " ";
    }
    if (splitsWord(above.text, row.text)) return "";
    if (endsInKeyword(soFar) || (!isText && /^(THEN|ELSE|TO|STEP|AND|OR) /.test(row.text))) return " ";
    const word = above.text.slice(above.text.lastIndexOf(" ") + 1) + row.text.split(" ", 1)[0];
    return (isNeverSpaced && !isText) || word.length + row.indent > this.width ? "" : " ";
  }
}
