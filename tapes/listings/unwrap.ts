// Finds a program's lines among the rows of a page: drops what is above and below, and joins what was wrapped.

import {
  awaitsLineNumber,
  endsInRemark,
  GARBLED_NUMBER,
  hasOpenQuote,
  isUnfinished,
  opensMidStatement,
  opensStatement,
  opensWithCommand,
} from "./clues.ts";
import type { Tell } from "./notes.ts";
import { Page, pageRows, type PageRow } from "./page.ts";
import { trim, type TracedText } from "./traced-text.ts";

/** What the machine or the page adds around a listing, and the comments of zmakebas and CBM prg Studio. */
const NOT_PROGRAM = /^(```\w*|>? *(LIST|RUN|NEW)|READY\.|OK|>|0 OK, \d+:\d+|[-=_~]{4,}|#( .*|[#!].*)?|!-.*|page \d+)$/i;
/** More than any editor takes, so that a page of prose is not joined into one line. */
const LONGEST_JOINED = 4000;

type Role = "line" | "tail" | "stray";

/** ON X / GOTO 10, IF A / PRINT on the BBC, and PRINT / INK 2 on the Spectrum. */
function takesCommand(soFar: string, next: string): boolean {
  const statement = soFar.slice(soFar.lastIndexOf(":") + 1);
  if (/(?<![a-z])(IF|REPEAT|DEF)/i.test(statement)) return true;
  return /(?<![a-z])(ON|LINE|INPUT|PRINT|PLOT)/i.test(statement) && !/^(PRINT|LET|FOR|NEXT|RETURN|IF)/i.test(next);
}

function isSurelyLine({ number, body, text }: PageRow): boolean {
  if (number !== undefined && opensStatement(body)) return true;
  return GARBLED_NUMBER.test(text) && opensWithCommand(text.replace(GARBLED_NUMBER, ""));
}

/** The index of the program's first row. A title may begin with a number too: "3D Maze". */
function findStart(rows: readonly PageRow[]): number {
  const sure = rows.findIndex(isSurelyLine);
  const numbered = rows.findIndex(({ number }) => number !== undefined);
  if (sure < 0) return Math.max(0, numbered);
  return rows.findIndex(({ number, body, text }, index) => {
    if (index === sure) return true;
    if (rows[index + 1].followsBlank && !rows[sure + 1]?.followsBlank) return false;
    const hasLostNumber = index === sure - 1 && opensStatement(text) && /^[^a-z"]*([="]|\w\(|GOTO|GOSUB)/.test(text);
    return number === undefined ? hasLostNumber : number < (rows[sure].number ?? 0) && !/^([-/.)]|D )/.test(body);
  });
}

class Unwrapper {
  readonly lines: TracedText[] = [];
  private readonly rows: readonly PageRow[];
  private readonly tell: Tell;
  private readonly page: Page;
  /** For each row, the number of the next row that is surely a line. */
  private readonly nextNumbers: number[] = [];
  /** Every row has a number, and they rise. */
  private readonly isTidy: boolean;
  /** Its lines have a space after their numbers. */
  private readonly isSpaced: boolean;
  /** The line being gathered: its number, and its last row so far. */
  private number = 0;
  private above: PageRow;
  private readonly numbers = new Set<number>();

  constructor(rows: readonly PageRow[], tell: Tell) {
    this.rows = rows;
    this.tell = tell;
    this.page = new Page(rows);
    this.above = rows[0];
    this.isTidy = rows.every(({ number = -1 }, index) => number > (rows[index - 1]?.number ?? -1));
    this.isSpaced = rows.every(
      ({ number, body }) => number === undefined || !opensWithCommand(body) || body[0] === " ",
    );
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
    const { lines, tell } = this;
    if (role === "stray") return tell(row.traced.line, "is not part of the program, and was left out");
    if (role === "tail") {
      const doubt = row.number === undefined ? "" : `, rather than a new line ${row.number}`;
      tell(row.traced.line, `was taken as more of BASIC line ${this.number}${doubt}`);
      if (hasOpenQuote(this.soFar) && !this.page.isCutAtColumn) {
        tell(row.traced.line, "goes on with a string, so check the spaces at the join");
      }
      lines[lines.length - 1] = this.page.join(lines[lines.length - 1], this.above, row);
    } else {
      lines.push(trim(row.traced));
      this.number = row.number ?? this.number;
      this.numbers.add(this.number);
    }
    this.above = row;
  }

  private roleOf(index: number): Role {
    const row = this.rows[index];
    const isGarbled = GARBLED_NUMBER.test(row.text) && isSurelyLine(row);
    if (this.soFar.length > LONGEST_JOINED || isGarbled) return "line";
    if (row.number === undefined) return this.roleOfUnnumbered(index);
    return this.isNumberedTail(index, row.number) ? "tail" : "line";
  }

  private roleOfUnnumbered(index: number): Role {
    const { soFar, page } = this;
    const row = this.rows[index];
    const overflows = page.overflows(this.above, row);
    const isOpen = isUnfinished(soFar) || /^\d+$|\\$/.test(soFar);
    if (NOT_PROGRAM.test(row.text) && !(overflows && (isOpen || page.isCutAtColumn))) return "stray";
    if (isOpen || row.text.startsWith(":") || opensMidStatement(row.text)) return "tail";
    if (overflows && (page.isCutAtColumn || endsInRemark(soFar))) return "tail";
    // Unless a command can be part of the statement above, it begins a line that has lost its number.
    if (opensWithCommand(row.text)) return overflows && takesCommand(soFar, row.text) ? "tail" : "line";
    if (overflows || (row.indent > this.above.indent && !page.isSetApart(row))) return "tail";
    if (opensStatement(row.text) && row.text.includes("=")) return "line";
    return page.isSetApart(row) || this.nextNumbers[index] === Infinity || row.text.startsWith("#") ? "stray" : "tail";
  }

  /** A wrapped line may well go on with a number: GOSUB / 1400:RETURN. */
  private isNumberedTail(index: number, number: number): boolean {
    const { soFar, page } = this;
    const row = this.rows[index];
    const { body } = row;
    if (awaitsLineNumber(soFar) && /^ *($|[:,]|ELSE)/i.test(body)) return true;
    if (this.isTidy && body !== "") return false;
    const isInOrder = number > this.number && number < this.nextNumbers[index];
    const overflows = page.overflows(this.above, row);
    if (body === "") {
      // The number's first word may have been too long to stay beside it.
      const next = this.rows.at(index + 1);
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
      this.tell(row.traced.line, `was taken as a new line ${number}, though it could be more of line ${this.number}`);
    }
    return false;
  }
}

/** A line that has lost its number stays on its own, for the tokeniser or the Doctor to point at. */
export function unwrap(traced: readonly TracedText[], tell: Tell): TracedText[] {
  const rows = pageRows(traced);
  if (rows.length === 0) return [];
  const start = findStart(rows);
  for (const row of rows.slice(0, start)) tell(row.traced.line, "comes before the program, and was left out");
  return new Unwrapper(rows.slice(start), tell).lines;
}
