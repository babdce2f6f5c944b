// Finds a program's lines among the rows of a page: drops what is above and below, and joins what was wrapped.

import type { Dialect } from "../basic/dialect.ts";
import { DIALECTS } from "../basic/dialects.ts";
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
import { AROUND_PROGRAM, isCaption, isHeading, isMachineTalk, RUN_COMMAND } from "./not-program.ts";
import type { Notes, Tell } from "./notes.ts";
import { Page, type PageRow } from "./page.ts";
import { cannotGoOn, isPageHeading, isPageNumber, isUnnumberedRemark, type RowInPlace } from "./strays.ts";
import { slice, spansOf, trim, type TracedText } from "./traced-text.ts";

/** More than any editor takes, so that a page of prose is not joined into one line. */
const LONGEST_JOINED = 4000;

/** "x130 A=1". */
const SLIP_BEFORE_NUMBER = /^[a-z](\d{2,5}) +[a-z]/i;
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
  private readonly dialects: readonly Dialect[];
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

  constructor(rows: readonly PageRow[], dialect: Dialect | undefined, notes: Notes) {
    this.dialects = dialect ? [dialect] : [...new Set(Object.values(DIALECTS))];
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
    const { page, soFar, above, followsStray } = this;
    const [row, next] = this.rows.slice(index, index + 2);
    const { number = -1 } = row;
    const isGarbled = GARBLED_NUMBER.test(row.text) && isSurelyLine(row);
    if (soFar.length > LONGEST_JOINED || isGarbled) return "line";
    if (this.isInOutput && !isSurelyLine(row)) return "stray";
    const isInOrder = number > this.number && number < this.nextNumbers[index];
    const place = { page, row, next, soFar, above, followsStray, isInOrder, overflows: page.overflows(above, row) };
    if (row.number === undefined) return this.roleOfUnnumbered(place, this.nextNumbers[index]);
    if (isPageNumber(place)) return "stray";
    if (this.isNumberedTail(place, number)) return "tail";
    if (row.body === "" && page.isDoubleSpaced && next && this.numbers.has(number)) {
      const message = `${number} may be a page's number, or may delete line ${number}; remove this row, or that line too`;
      this.notes.refuse(spansOf(row.traced, row.indent, row.width)[0], message);
    }
    return "line";
  }

  private roleOfUnnumbered(place: RowInPlace, nextNumber: number): Role {
    const { page, row, soFar, above, overflows } = place;
    const isOpen = isUnfinished(soFar) || /^\d+$|\\$/.test(soFar);
    if (AROUND_PROGRAM.test(row.text) && !(overflows && (isOpen || page.isCutAtColumn))) return "stray";
    if (isMachineTalk(row.text) || isPageHeading(place) || isUnnumberedRemark(place)) return "stray";
    if (isOpen || row.text.startsWith(":") || opensMidStatement(row.text)) return "tail";
    if (overflows && (page.isCutAtColumn || endsInRemark(soFar))) return "tail";
    // What an author keeps below the program may hold statements too.
    const hasEnded = nextNumber === Infinity || nextNumber <= this.number;
    if (hasEnded && place.followsStray && page.isSetApart(row)) return "stray";
    // Unless a command can be part of the statement above, it begins a line that has lost its number.
    if (opensWithCommand(row.text)) return overflows && takesCommand(soFar, row.text) ? "tail" : "line";
    const slipped = Number(SLIP_BEFORE_NUMBER.exec(row.text)?.[1]);
    if (slipped > this.number && slipped < nextNumber) return "line";
    if (!page.isSetApart(row) && row.text.length < LONGEST_JOINED) {
      const joined = page.join(this.lines[this.lines.length - 1], above, row).text;
      if (cannotGoOn(place, joined, this.dialects)) return /^[a-z]{3}[\w .,!'-]*$/i.test(row.text) ? "stray" : "line";
    }
    if (overflows || (row.indent > above.indent && !page.isSetApart(row))) return "tail";
    if (opensStatement(row.text) && row.text.includes("=")) return "line";
    return page.isSetApart(row) || nextNumber === Infinity || row.text.startsWith("#") ? "stray" : "tail";
  }

  /** A wrapped line may well go on with a number: GOSUB / 1400:RETURN. */
  private isNumberedTail({ page, row, next, soFar, overflows, isInOrder }: RowInPlace, number: number): boolean {
    const { body } = row;
    if (awaitsLineNumber(soFar) && /^ *($|[:,]|ELSE)/i.test(body)) return true;
    if (this.isTidy && body !== "") return false;
    if (body === "") {
      if (isInOrder && row.traced.text.endsWith(" ") && !page.isWrapped) return false;
      // The number's first word may have been too long to stay beside it.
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
export function unwrap(rows: readonly PageRow[], dialect: Dialect | undefined, notes: Notes): TracedText[] {
  if (rows.length === 0) return [];
  const start = findStart(rows);
  for (const row of rows.slice(0, start)) notes.tell(row.traced.line, noteOnHeader(row.text));
  return new Unwrapper(rows.slice(start), dialect, notes).lines;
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
