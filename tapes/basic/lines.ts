import { ListingError } from "./listing-error.ts";

export interface NumberedLine {
  readonly number: number;
  readonly body: string;
  /** What parts the number from the body, where that is not one space. BBC BASIC stores it. */
  readonly gap?: string;
}

/** One line of a text that is not blank. */
export interface Row {
  /** Its place in the text, from 1. */
  readonly line: number;
  /** Without the spaces at its end. */
  readonly text: string;
  readonly trailingSpace: string;
  /** Undefined if it does not begin with one. */
  readonly number: number | undefined;
  /** The index in `text` of its first character, and of whatever follows its number. */
  readonly start: number;
  readonly bodyStart: number;
}

export const LINE_END = /\r\n|\r|\n/;
export const NO_LINE_NUMBER = "this line has no number; give it one, or join it to the line above";

/** A row that says how a program lies in memory. Only listings of unusual programs have any. */
export const DIRECTIVE = /^\s*\{(as stored|origin|link|length|bytes)((?: +\$?[0-9a-f]+)*) *\}$/i;

export const AS_STORED = "{as stored}";

export function readRow(written: string, line = 1): Row {
  const text = written.trimEnd();
  const start = text.length - text.trimStart().length;
  const digits = /^\d*/.exec(text.slice(start))?.[0] ?? "";
  return {
    line,
    text,
    trailingSpace: written.slice(text.length),
    number: digits ? Number(digits) : undefined,
    start,
    bodyStart: start + digits.length,
  };
}

export function readRows(text: string): Row[] {
  return text
    .split(LINE_END)
    .map((written, index) => readRow(written, index + 1))
    .filter((row) => row.text !== "");
}

/** The lines of a listing, in the order written. Throws a ListingError for one that has no number. */
export function splitLines(listing: string): NumberedLine[] {
  return readRows(listing)
    .filter(({ text }) => !DIRECTIVE.test(text))
    .map(({ line, text, number, start, bodyStart }) => {
      if (number === undefined) throw new ListingError({ line, column: start + 1 }, NO_LINE_NUMBER);
      const body = text.slice(bodyStart).trimStart();
      const gap = text.slice(bodyStart, text.length - body.length);
      return gap === " " ? { number, body } : { number, body, gap };
    });
}

export function joinLines(lines: readonly NumberedLine[]): string {
  return lines.map(({ number, body, gap = " " }) => `${number}${gap}${body}\n`).join("");
}
