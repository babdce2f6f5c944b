import { InputError } from "../common/input-error.ts";
import type { MachineId } from "../common/machine-id.ts";
import type { NamedBytes } from "../common/tape.ts";
import type { Dialect } from "../basic/dialect.ts";
import { DIALECTS } from "../basic/dialects.ts";
import { AS_STORED, DIRECTIVE, readRow, readRows } from "../basic/lines.ts";
import { ListingError, type Place } from "../basic/listing-error.ts";
import { markBeforeNumber, opensStatement } from "./clues.ts";
import { decodeText } from "./decode-text.ts";
import type { Convention } from "./conventions.ts";
import { Notes, type ReadingFinding, type Tell } from "./notes.ts";
import { type Edit, rewrite } from "./rewrite.ts";
import { markShiftedLetters } from "./shifted-letters.ts";
import { capitaliseKeywords } from "../basic/small-letters.ts";
import { placeAt, slice, type Span, spansOf, textOf, traceLines, trim, type TracedText } from "./traced-text.ts";
import { plainRow } from "./typography.ts";
import { unwrap } from "./unwrap.ts";

export { decodeText };
export { likelyMachines } from "./likely-machines.ts";

export interface Listing {
  /** Plain characters, with one BASIC line to a line. */
  readonly text: string;
  /** What was changed or assumed. Each names its line of the file. */
  readonly notes: string[];
  /** The text as the user wrote it. */
  readonly source: string;
  readonly findings: readonly ReadingFinding[];
  /** Where a place in `text` stood in the file. */
  locate(place: Place): Place;
  /** The same for a stretch of `text`. Of one that was wrapped, it gives the first row's share. */
  locateSpan(span: Span): Span;
  /** Makes changes to `text` in `source`, and keeps as much of its layout as leaves the program the same. */
  rewrite(edits: readonly Edit[]): string;
}

export interface ListingOptions {
  /** How the text is written, where guessing will not do. */
  readonly convention?: Convention;
}

/** A full Spectrum listed byte by byte takes a third of this. */
const LARGEST_LISTING = 1 << 20;
const SAMPLE_SIZE = 1 << 16;
/** CP/M and DOS mark the end of a text, and some programs pad it. */
const PADDING = "\x1a\0";

function withoutPadding(text: string): string {
  let end = text.length;
  while (end > 0 && PADDING.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/** It is text, and a fair share of its rows are numbered lines of BASIC. */
export function isListing(bytes: Uint8Array): boolean {
  const text = withoutPadding(decodeText(bytes.subarray(0, SAMPLE_SIZE)));
  const controlCodes = text.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  if (controlCodes > 1 + text.length / 50) return false;
  const rows = readRows(
    text
      .replace(/\p{Cf}/gu, "")
      .normalize("NFKC")
      .replace(/^>/gm, "")
      .replace(/[\x85\u2028]/g, "\n"),
  );
  if (rows.some((row) => DIRECTIVE.test(row.text))) return true;
  const bodies = rows.flatMap(({ number, text, bodyStart }) => (number === undefined ? [] : text.slice(bodyStart)));
  // The second test lets in a short listing whose every keyword is misspelt.
  const worded = bodies.filter((body) => /^\s+[a-z]/i.test(body));
  return bodies.filter(opensStatement).length > rows.length / 12 || worded.length > rows.length / 2;
}

function withoutMark(row: TracedText, tell: Tell): TracedText {
  const mark = markBeforeNumber(row.text);
  if (mark >= 0) tell(row.line, `has ${row.text[mark]} before its number, which was left out`);
  return slice(row, mark + 1);
}

/** Says what typing the lines in this order would do, where that may come as a surprise. */
function tellOfOrder(lines: readonly TracedText[], tell: Tell): void {
  const seen = new Map<number, number>();
  let previous = -1;
  for (const { text, line } of lines) {
    const { number, bodyStart } = readRow(text);
    if (number === undefined) continue;
    const earlier = seen.get(number);
    if (bodyStart === text.length) tell(line, `is a bare number, which deletes BASIC line ${number}`);
    else if (earlier) tell(line, `repeats the number ${number}, and replaces line ${earlier}`);
    else if (number < previous) tell(line, `is out of order: ${number} was put in its place before ${previous}`);
    seen.set(number, line);
    previous = number;
  }
}

function inMachinesCase(lines: TracedText[], dialect: Dialect, tell: Tell): TracedText[] {
  const texts = capitaliseKeywords(textOf(lines), dialect).split("\n");
  const capitalised = lines.map((line, index) => {
    if (texts[index] !== line.text) tell(line.line, "has small letters, which were read as capitals");
    return { ...line, text: texts[index] };
  });
  return markShiftedLetters(capitalised, dialect, tell);
}

function refuseIfTooLong(length: number, name: string): void {
  if (length <= LARGEST_LISTING) return;
  throw new InputError(`${name}: at over 1 MB this is too long for a listing; give one program at a time`);
}

/** The one reading of a listing, from which all else works. Whatever is wrong with the text, it gives a result. */
export function traceListing(source: string, machine?: MachineId, options: ListingOptions = {}): Listing {
  refuseIfTooLong(source.length, "The listing");
  const notes = new Notes();
  const { tell } = notes;
  const rows = traceLines(withoutPadding(source)).map((row) =>
    plainRow(row, (what, { line }) => tell(line, `has ${what}, which were read as plain ones`)),
  );
  const hasDirectives = rows.some((row) => DIRECTIVE.test(row.text.trimEnd()));
  let lines = hasDirectives
    ? rows.map(trim).filter((row) => row.text)
    : unwrap(
        rows.map((row) => withoutMark(row, tell)),
        tell,
      );
  if (!lines.some(({ text }) => text.toLowerCase() === AS_STORED)) {
    tellOfOrder(lines, tell);
    if (machine) lines = inMachinesCase(lines, DIALECTS[machine], tell);
  }
  return {
    text: textOf(lines),
    notes: notes.list(),
    source,
    findings: notes.findings,
    locate: (place) => (lines[place.line - 1] ? placeAt(lines[place.line - 1], place.column - 1) : place),
    locateSpan: ({ line, column, length }) =>
      lines[line - 1] ? spansOf(lines[line - 1], column - 1, column - 1 + length)[0] : { line, column, length },
    rewrite: (edits) => rewrite(source, lines, edits, (changed) => traceListing(changed, machine, options).text),
  };
}

/** Makes a listing of a file, as far as can be done without judging whether the machine could store it. */
export function tidyListing(file: NamedBytes, machine?: MachineId, options: ListingOptions = {}): Listing {
  refuseIfTooLong(file.bytes.length, file.name);
  const listing = traceListing(decodeText(file.bytes), machine, options);
  if (readRows(listing.text).every(({ number, text }) => number === undefined && !DIRECTIVE.test(text))) {
    throw new InputError(`${file.name}: no numbered lines of BASIC were found; a listing's lines begin like 10 PRINT`);
  }
  return listing;
}

/**
 * Reads a listing as people hold it. Given a machine, it throws a ListingError for whatever that one could not
 * store, with the line and column in the file.
 */
export function readListing(file: NamedBytes, machine?: MachineId, options: ListingOptions = {}): Listing {
  const listing = tidyListing(file, machine, options);
  try {
    if (machine) DIALECTS[machine].tokenise(listing.text);
  } catch (error) {
    if (error instanceof ListingError) throw new ListingError(listing.locate(error.place), error.reason, file.name);
    throw error;
  }
  return listing;
}
