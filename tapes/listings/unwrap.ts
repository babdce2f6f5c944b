// Finds a program's lines among the rows of a page: drops what is above and below, and joins what was wrapped.

import {
  awaitsLineNumber,
  endsInKeyword,
  endsInRemark,
  GARBLED_NUMBER,
  hasOpenQuote,
  isProse,
  isUnfinished,
  opensMidStatement,
  opensStatement,
  opensWithCommand,
} from "./clues.ts";
import { AROUND_PROGRAM, isCaption, isHeading, isMachineTalk, RUN_COMMAND } from "./not-program.ts";
import type { Notes, Tell } from "./notes.ts";
import { Page, type PageRow } from "./page.ts";
import { slice, spansOf, trim, type TracedText } from "./traced-text.ts";

/** More than any editor takes, so that a page of prose is not joined into one line. */
const LONGEST_JOINED = 4000;

const LEFT_OUT = "is not part of the program, and was left out";

type Role = "line" | "tail" | "stray";

/** ON X / GOTO 10, IF A / PRINT on the BBC, and PRINT / INK 2 on the Spectrum. */
function takesCommand(soFar: string, next: string): boolean {
  const statement = soFar.slice(soFar.lastIndexOf(":") + 1);
  if (/(?<![a-z])(IF|REPEAT|DEF)/i.test(statement)) return true;
  return /(?<![a-z])(ON|LINE|INPUT|PRINT|PLOT)/i.test(statement) && !/^(PRINT|LET|FOR|NEXT|RETURN|IF)/i.test(next);
}

export function isSurelyLine({ number, body, text }: PageRow): boolean {
  if (number !== undefined && opensStatement(body)) return !isHeading(body);
  return GARBLED_NUMBER.test(text) && opensWithCommand(text.replace(GARBLED_NUMBER, ""));
}

/** The index of the program's first row. A title may begin with a number too: "3D Maze". */
function findStart(rows: readonly PageRow[]): number {
  const sure = rows.findIndex(isSurelyLine);
  const numbered = rows.findIndex(({ number }) => number !== undefined);
  if (sure < 0) return Math.max(0, numbered);
  return rows.findIndex(({ number, body, text }, index) => {
    if (index === sure) return true;
    if (isHeading(body)) return false;
    if (rows[index + 1].followsBlank && !rows[sure + 1]?.followsBlank) return false;
    const hasLostNumber = index === sure - 1 && opensStatement(text) && /^[^a-z"]*([="]|\w\(|GOTO|GOSUB)/.test(text);
    return number === undefined ? hasLostNumber : number < (rows[sure].number ?? 0) && !/^([-/.)]|D )/.test(body);
  });
}

class Unwrapper {
  readonly lines: TracedText[] = [];
  private readonly rows: readonly PageRow[];
  private readonly notes: Notes;
  private readonly page: Page;
  /** For each row, the number of the next row that is surely a line. */
  private readonly nextNumbers: number[] = [];
  /** Every row has a number, and they rise. */
  private readonly isTidy: boolean;
  /** Its lines have a space after their numbers. */
  private readonly isSpaced: boolean;
  /** The line being gathered: its number, and its last row so far. */
  private number = -1;
  private above: PageRow;
  private readonly numbers = new Set<number>();
  /** The last row was left out. */
  private followsStray = false;
  /** RUN has been typed, and no line since. */
  private isInOutput = false;

  constructor(rows: readonly PageRow[], notes: Notes) {
    this.rows = rows;
    this.notes = notes;
    this.page = new Page(rows);
    this.above = rows[0];
    this.isTidy = rows.every(({ number = -1 }, index) => number > (rows[index - 1]?.number ?? -1));
    this.isSpaced =
      /^ /.test(rows[0].body) &&
      rows.every(({ number, body }) => number === undefined || !opensWithCommand(body) || body[0] === " ");
    for (let index = rows.length - 1, next = Infinity; index >= 0; index--) {
      this.nextNumbers[index] = next;
      if (isSurelyLine(rows[index]) && !this.lacksSpace(rows[index])) next = rows[index].number ?? next;
    }
    rows.forEach((row, index) => this.take(row, index === 0 ? "line" : this.roleOf(index)));
  }

  private get soFar(): string {
    return this.lines[this.lines.length - 1].text;
  }

  private lacksSpace({ body }: PageRow): boolean {
    return this.isSpaced && /^\S/.test(body);
  }

  private take(row: PageRow, role: Role): void {
    const { lines } = this;
    const { tell } = this.notes;
    this.followsStray = role === "stray";
    this.isInOutput = role === "stray" && (this.isInOutput || RUN_COMMAND.test(row.text));
    if (role === "stray") return tell(row.traced.line, LEFT_OUT);
    if (role === "tail") {
      const doubt = row.number === undefined ? "" : `, rather than a new line ${row.number}`;
      tell(row.traced.line, `was taken as more of BASIC line ${this.number}${doubt}`);
      if (hasOpenQuote(this.soFar) && !this.page.isCutAtColumn) {
        tell(row.traced.line, "goes on with a string, so check the spaces at the join");
      }
      lines[lines.length - 1] = this.page.join(lines[lines.length - 1], this.above, row);
    } else {
      if (row.number !== undefined && isCaption(row.body)) {
        tell(
          row.traced.line,
          `does not look like BASIC, but was kept as line ${row.number}; remove it if it is a heading`,
        );
      }
      // A number and a space is not the same as a number alone.
      const isSpacer = row.body === "" && row.number !== undefined && row.number > this.number;
      lines.push(isSpacer ? slice(row.traced, row.indent) : trim(row.traced));
      this.number = row.number ?? this.number;
      this.numbers.add(this.number);
    }
    this.above = row;
  }

  private roleOf(index: number): Role {
    const row = this.rows[index];
    const isGarbled = GARBLED_NUMBER.test(row.text) && isSurelyLine(row);
    if (this.soFar.length > LONGEST_JOINED || isGarbled) return "line";
    if (this.isInOutput && !(row.number !== undefined && opensWithCommand(row.body))) return "stray";
    if (row.number === undefined) return this.roleOfUnnumbered(index);
    if (this.isPageNumber(index, row.number)) return "stray";
    return this.isNumberedTail(index, row.number) ? "tail" : "line";
  }

  private isInOrder(index: number, number: number): boolean {
    return number > this.number && number < this.nextNumbers[index];
  }

  /** The row is a page's number, alone or with its heading. As a line, it could replace or delete another. */
  private isPageNumber(index: number, number: number): boolean {
    const { page, soFar } = this;
    const row = this.rows[index];
    const next = this.rows.at(index + 1);
    const isAbove = page.isSetApart(row) || row.opensPage || this.followsStray;
    const isBelow = next !== undefined && (page.isSetApart(next) || next.opensPage);
    const isInOrder = this.isInOrder(index, number);
    if (
      !isAbove &&
      (awaitsLineNumber(soFar) || (page.overflows(this.above, row) && (page.isWrapped || isUnfinished(soFar))))
    )
      return false;
    if (row.body !== "") {
      if (isHeading(row.body)) return true;
      const standsAlone = isAbove && (isBelow || !next);
      return isCaption(row.body)
        ? standsAlone || !isInOrder || row.opensPage
        : standsAlone && !isInOrder && isProse(row.body) && !/^ *(REM|DATA|[*.'\\])/i.test(row.body);
    }
    const opensLine = next && next.number === undefined && !isBelow && opensStatement(next.text);
    if (isInOrder && (opensLine || row.traced.text.endsWith(" "))) return false;
    if (page.isDoubleSpaced && next && this.numbers.has(number) && !isUnfinished(soFar)) {
      const message = `${number} may be a page's number, or may delete line ${number}; remove this row, or that line too`;
      this.notes.refuse(spansOf(row.traced, row.indent, row.width)[0], message);
    }
    return isAbove || (isBelow && !isUnfinished(soFar));
  }

  private roleOfUnnumbered(index: number): Role {
    const { soFar, page } = this;
    const row = this.rows[index];
    const overflows = page.overflows(this.above, row);
    const isOpen = isUnfinished(soFar) || /^\d+$|\\$/.test(soFar);
    if (isMachineTalk(row.text)) return "stray";
    if (AROUND_PROGRAM.test(row.text) && !(overflows && (isOpen || page.isCutAtColumn))) return "stray";
    if (this.isCaption(row, overflows)) return "stray";
    // A line is often switched off by putting REM before its number.
    if (
      /^REM/i.test(row.text) &&
      !(isOpen && overflows) &&
      !soFar.endsWith("\\") &&
      !(overflows && page.isCutAtColumn)
    ) {
      if (!(overflows && endsInRemark(soFar)) && !/(:|THEN|ELSE|^\d+)$/i.test(soFar)) return "stray";
    }
    if (isOpen || row.text.startsWith(":") || opensMidStatement(row.text)) return "tail";
    if (overflows && (page.isCutAtColumn || endsInRemark(soFar))) return "tail";
    // What an author keeps below the program may hold statements too.
    const hasEnded = this.nextNumbers[index] === Infinity || this.nextNumbers[index] <= this.number;
    if (hasEnded && this.followsStray && page.isSetApart(row)) return "stray";
    // Unless a command can be part of the statement above, it begins a line that has lost its number.
    if (opensWithCommand(row.text)) return overflows && takesCommand(soFar, row.text) ? "tail" : "line";
    if (overflows || (row.indent > this.above.indent && !page.isSetApart(row))) return "tail";
    if (opensStatement(row.text) && row.text.includes("=")) return "line";
    return page.isSetApart(row) || this.nextNumbers[index] === Infinity || row.text.startsWith("#") ? "stray" : "tail";
  }

  /** Words can go on with a string or a remark, if that was too long for its row, but with nothing else. */
  private isCaption(row: PageRow, overflows: boolean): boolean {
    const { soFar, page } = this;
    const isText = hasOpenQuote(soFar) || endsInRemark(soFar);
    if (soFar.endsWith("\\") || (overflows && page.isCutAtColumn && !isHeading(row.text))) return false;
    if (isHeading(row.text)) return !(isText && overflows && row.indent >= this.above.indent && !/ {3}/.test(row.text));
    if (page.isSetApart(row) || row.opensPage || this.followsStray) return isCaption(row.text);
    if (isText) return false;
    const isWord =
      !overflows && !isUnfinished(soFar) && row.indent <= this.above.indent && /^[a-z]{3,}$/i.test(row.text);
    return (
      (isCaption(row.text) &&
        !(isUnfinished(soFar) && overflows) &&
        !opensMidStatement(row.text) &&
        !/^:|: *REM/i.test(row.text)) ||
      (isWord && !opensStatement(row.text) && !endsInKeyword(row.text))
    );
  }

  /** A wrapped line may well go on with a number: GOSUB / 1400:RETURN. */
  private isNumberedTail(index: number, number: number): boolean {
    const { soFar, page } = this;
    const row = this.rows[index];
    const { body } = row;
    if (awaitsLineNumber(soFar) && /^ *($|[:,]|ELSE)/i.test(body)) return true;
    if (this.isTidy && body !== "") return false;
    const isInOrder = this.isInOrder(index, number);
    const overflows = page.overflows(this.above, row);
    if (body === "") {
      // The number's first word may have been too long to stay beside it.
      const next = this.rows.at(index + 1);
      if (isInOrder && row.traced.text.endsWith(" ") && !page.isWrapped) return false;
      if (isInOrder && next && next.number === undefined && opensStatement(next.text)) return false;
      return isUnfinished(soFar) || (overflows && (page.isWrapped || !(isInOrder || this.numbers.has(number))));
    }
    if (overflows && page.isWrapped && this.lacksSpace(row) && !opensWithCommand(body)) return true;
    if (overflows && hasOpenQuote(soFar) && (!isInOrder || (hasOpenQuote(body) && !opensStatement(body)))) {
      return page.isWrapped || hasOpenQuote(body);
    }
    const couldBeLine = (opensStatement(body) || (isInOrder && /^ +[a-z.]/i.test(body))) && !opensMidStatement(body);
    if (!couldBeLine) return isUnfinished(soFar) || (overflows && (page.isWrapped || opensMidStatement(body)));
    if (page.isCutAtColumn && overflows && !isInOrder && !opensWithCommand(body)) return true;
    if (page.isWrapped && overflows && (!isInOrder || isUnfinished(soFar))) {
      this.notes.tell(
        row.traced.line,
        `was taken as a new line ${number}, though it could be more of line ${this.number}`,
      );
    }
    return false;
  }
}

/** A line that has lost its number stays on its own, for the tokeniser or the Doctor to point at. */
export function unwrap(rows: readonly PageRow[], notes: Notes): TracedText[] {
  if (rows.length === 0) return [];
  const start = findStart(rows);
  for (const row of rows.slice(0, start)) notes.tell(row.traced.line, noteOnHeader(row.text));
  return new Unwrapper(rows.slice(start), notes).lines;
}

/** BASin's files begin with the line at which the program starts, and the variables that were saved with it. */
function noteOnHeader(text: string): string {
  const [, autostart] = /^Auto (\d{1,4})$/.exec(text) ?? [];
  if (autostart) return `was left out; for a tape that starts itself, add --autostart ${autostart}`;
  if (/^Var [\w $]+: /.test(text)) return "is a saved variable, which was left out; the program may need it";
  return "comes before the program, and was left out";
}

/** A machine's prompts and reports would mislead us about the page. RUN stays, to show where output begins. */
export function withoutMachineTalk(rows: readonly PageRow[], tell: Tell): PageRow[] {
  return rows.filter(({ text, traced }) => {
    const isTalk = isMachineTalk(text) && !RUN_COMMAND.test(text);
    if (isTalk) tell(traced.line, LEFT_OUT);
    return !isTalk;
  });
}
