/** Finds where a numbered line of BASIC starts and ends, in text whose line breaks may mean nothing. */

import { afterKeyword, type Expectation, STATEMENT_WORD } from "./basic-words.ts";
import { headingAt, matchAt, type PageBreak, pageBreakAt, skipSpace } from "./page-headings.ts";

export interface PrintedLine {
  readonly kind: "line";
  readonly number: number;
  readonly body: string;
}

export interface ReadLine {
  readonly line: PrintedLine;
  readonly end: number;
  /** A page that turned in the middle of the line. */
  readonly pageBreak?: PageBreak;
}

const LONGEST_LINE = 255;
/** The most by which a line's number may pass the one before, where nothing else shows that it is a line. */
const LARGEST_STEP = 100;

/** A star before the number points to a footnote. */
const NUMBER = String.raw`\*?(\d{1,5})`;
const NAME_ENDING = String.raw`[$%]?(?:\([^\s=]{1,40}\))?`;
/** Prose has equations too ("3 pints = 1 round"), so a spaced one in small letters must fill its row. */
const ASSIGNMENT = String.raw`[A-Z][A-Z\d]*${NAME_ENDING}\s?=|[A-Za-z]\w*${NAME_ENDING}(?:=| = \S+ *\n\s*\d)`;
/** A keyword may run into a short name or into more code, but not into the rest of a longer word. */
const KEYWORD = String.raw`${STATEMENT_WORD}(?:(?![A-Z]{3})|[A-Z]+[\d$%(="a-z])`;
const IN_CAPITALS = String.raw`${NUMBER}(?:\s*(?=${KEYWORD})|\s+(?=${ASSIGNMENT}))`;
const IN_SMALL_LETTERS = String.raw`${NUMBER} *(?=${STATEMENT_WORD.toLowerCase()})`;
/** Any number before something that has the look of code: a misspelt keyword, or a star command. */
const DOUBTFUL_START = new RegExp(String.raw`${NUMBER}\s+(?=[A-Z][A-Z\d$\s]{0,20}[=":(]|[?!*@][A-Z&%\d"(])`, "y");
const START_OF_ROW = new RegExp(String.raw`(?<=\n *)${NUMBER} +(?=\S)`, "y");
const MENTION = /(?<=\b[Ll]ines?\s+)/y;

const FOOTNOTE = /\*\s+[A-Z][a-z]+\s+[a-z]+\s/y;

const TOKEN = /[A-Za-z]\w*[$%]?|\d*\.?\d+|[^]/y;
const WORD_AND_FOLLOWER = /\w+[$%]?[,.:]?(\s+)([A-Za-z]\w*\$?)/y;

export class LineReader {
  private readonly text: string;
  private readonly start: RegExp;
  private readonly smallKeywords: boolean;
  /** Whether the listings have a row of text to each line. */
  private readonly inRows: boolean;

  constructor(text: string) {
    const count = (pattern: string): number => text.match(new RegExp(pattern, "gm"))?.length ?? 0;
    const inCapitals = count(String.raw`(?<!\S)${IN_CAPITALS}`);
    this.text = text;
    this.smallKeywords =
      count(`^ *${IN_SMALL_LETTERS}`) > count(String.raw`^ *\d+ *${STATEMENT_WORD}`) + inCapitals / 2;
    this.inRows = this.smallKeywords || count(`^ *${IN_CAPITALS}`) >= 0.9 * inCapitals;
    this.start = new RegExp(IN_CAPITALS + (this.smallKeywords ? `|(?<=^ *)${IN_SMALL_LETTERS}` : ""), "ym");
  }

  /** The line that starts here, if one does. `previous` is the number of a line that has only just ended. */
  lineAt(position: number, previous?: number): ReadLine | undefined {
    const start = this.startAt(position, previous);
    return start && this.readBody(start.number, start.end);
  }

  private startAt(position: number, previous?: number): { number: number; end: number } | undefined {
    const { text } = this;
    const read = (pattern: RegExp): { number: number; end: number } | undefined => {
      const match = matchAt(pattern, text, position);
      if (!match || headingAt(text, position + match[0].length)) return undefined;
      return { number: Number(match[1] ?? match[2]), end: position + match[0].length };
    };
    const certain = read(this.start);
    if (previous === undefined) return certain && !matchAt(MENTION, text, position) ? certain : undefined;
    if (certain) return certain;
    const doubtful = read(DOUBTFUL_START) ?? (this.inRows ? read(START_OF_ROW) : undefined);
    return doubtful && doubtful.number > previous && doubtful.number <= previous + LARGEST_STEP ? doubtful : undefined;
  }

  private readBody(number: number, from: number): ReadLine {
    const { text } = this;
    let expected: Expectation = "operand";
    let body = "";
    let position = from;
    let pageBreak: PageBreak | undefined;
    let inData = false;
    /** The line as far as it is surely code. Stray words after that may be the start of a heading or a sentence. */
    let sure = { body, end: from };

    for (;;) {
      let next = skipSpace(text, position);
      const page = next > position ? pageBreakAt(text, next) : undefined;
      if (page) {
        if (expected !== "operand" && !body.endsWith(":")) break;
        next = skipSpace(text, page.end);
      }
      const gap = text.slice(position, next);
      if (next >= text.length || (gap && this.endsLine(next, page ? " " : gap, expected, number, inData))) break;
      pageBreak ??= page?.item;

      const token = this.tokenAt(next, number);
      const keyword = inData ? undefined : this.keywordOf(token);
      const isOperand = !keyword && /^[\w."]/.test(token);
      const isStray = gap !== "" && !inData && isOperand && /^[A-Z]/.test(token) && expected === "operator or end";
      body += (gap && !page ? " " : "") + token.replace(/\s*\n\s*/g, " ");
      position = next + token.length;
      if (!isStray) sure = { body, end: position };
      inData = /^DATA/i.test(token) || (inData && token !== ":");
      expected = keyword ?? (isOperand ? "operator or end" : afterSymbol(token));
    }
    return { line: { kind: "line", number, body: sure.body.trim() }, end: sure.end, pageBreak };
  }

  /** Whether what comes after a gap belongs to something else. */
  private endsLine(next: number, gap: string, expected: Expectation, number: number, inData: boolean): boolean {
    const { text } = this;
    const newRow = this.inRows && gap.includes("\n");
    if (headingAt(text, next) || matchAt(FOOTNOTE, text, next)) return true;
    if ((expected !== "operand" || newRow) && this.startAt(next, number)) return true;
    if (newRow && /\n\s*\n/.test(gap)) return true;
    const token = matchAt(TOKEN, text, next)?.[0] ?? "";
    if (expected === "end") return token !== ":" && token.toUpperCase() !== "ELSE";
    if (!/[a-z]/.test(token) || this.keywordOf(token) || (inData && this.inRows && !newRow)) return false;
    if (expected === "operator or end" || (newRow && /^[A-Z]/.test(token))) return true;
    // Two words running are prose, unless the second is a keyword.
    const [, space = "", follower] = matchAt(WORD_AND_FOLLOWER, text, next) ?? [];
    return follower !== undefined && !this.keywordOf(follower) && !(this.inRows && space.includes("\n"));
  }

  private tokenAt(position: number, number: number): string {
    const { text } = this;
    if (text[position] === '"') return text.slice(position, this.endOfString(position, number));
    const token = matchAt(TOKEN, text, position)?.[0] ?? "";
    if (token.startsWith("REM") || (this.smallKeywords && token === "rem")) {
      return text.slice(position, this.endOfRemark(position, number)).trimEnd();
    }
    return token;
  }

  /** A quote may have been lost, and must not then swallow the lines that follow. */
  private endOfString(open: number, number: number): number {
    const { text } = this;
    const length = text.slice(open + 1, open + LONGEST_LINE).indexOf('"');
    if (length < 0) return this.laterLine(open, open + LONGEST_LINE, number) ?? this.endOfRow(open);
    const close = open + 1 + length;
    const swallowed = this.laterLine(open, close, number);
    if (swallowed === undefined) return close + 1;
    const lineEnd = this.laterLine(close, close + LONGEST_LINE, number) ?? this.endOfRow(close);
    const quotesPairUp = text.slice(close, lineEnd).split('"').length % 2 === 1;
    return quotesPairUp || (this.inRows && text.slice(open, close).includes("\n")) ? swallowed : close + 1;
  }

  private endOfRemark(from: number, number: number): number {
    const endOfRow = this.endOfRow(from);
    const next = this.laterLine(from, from + LONGEST_LINE, number);
    if (this.inRows) return next !== undefined && !/\n\s*\n/.test(this.text.slice(from, next)) ? next : endOfRow;
    const capitals = /^REM(?:\s+[^\sa-z]+(?!\S))*/.exec(this.text.slice(from, endOfRow));
    return next ?? from + (capitals?.[0].length ?? endOfRow - from);
  }

  /** Where the space begins before the first page break, or line with a higher number, that starts in a span. */
  private laterLine(from: number, to: number, number: number): number | undefined {
    for (const gap of this.text.slice(from, to).matchAll(/\s+(?=[-*\d])/g)) {
      const next = from + gap.index + gap[0].length;
      const isLater = (this.startAt(next, number)?.number ?? 0) > number;
      if (isLater || (this.text[from] !== '"' && pageBreakAt(this.text, next))) return from + gap.index;
    }
    return undefined;
  }

  private endOfRow(from: number): number {
    const rest = this.text.slice(from, from + LONGEST_LINE);
    return from + (rest.includes("\n") ? rest.indexOf("\n") : rest.length);
  }

  private keywordOf(token: string): Expectation | undefined {
    return afterKeyword(this.smallKeywords && token === token.toLowerCase() ? token.toUpperCase() : token);
  }
}

function afterSymbol(symbol: string): Expectation {
  if ("=<>+-*/^(@".includes(symbol)) return "operand";
  return symbol === ")" ? "operator or end" : "operand or end";
}
