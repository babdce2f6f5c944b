import { windowsByteOf } from "../basic/character-set.ts";
import type { Dialect } from "../basic/dialect.ts";
import { dialectFor } from "../basic/dialects.ts";
import { DIRECTIVE, readRows } from "../basic/lines.ts";
import { ListingError, type Place } from "../basic/listing-error.ts";
import { familyOf, type Target } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import type { NamedBytes } from "../common/tape.ts";
import { opensStatement } from "./clues.ts";
import { checkConvention, type Convention } from "./conventions.ts";
import { decodeText, encodingOf } from "./decode-text.ts";
import { documentFault, withoutMarkup } from "./markup.ts";
import { targetForListing } from "./needed-model.ts";
import { Notes, type ReadingFinding } from "./notes.ts";
import { pageRows } from "./page.ts";
import { programLines } from "./program-lines.ts";
import { type Edit, rewrite } from "./rewrite.ts";
import { placeAt, type Span, spansOf, textOf, traceLines } from "./traced-text.ts";
import { isUnnumbered } from "./unnumbered.ts";

export { decodeText, targetForListing };
export { likelyMachines } from "./likely-machines.ts";

export interface Listing {
  /** Plain characters, with one BASIC line to a line. */
  readonly text: string;
  /** What was changed or assumed. Each names its line of the file. */
  readonly notes: string[];
  /** The text as the user wrote it. */
  readonly source: string;
  /** The machine that was given, or the model of it that the text needs. */
  readonly target?: Target;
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

/** It is text, and a fair share of its rows are lines of BASIC. RTF and HTML that hold some pass, to be refused by name. */
export function isListing(bytes: Uint8Array): boolean {
  const text = withoutPadding(decodeText(bytes.subarray(0, SAMPLE_SIZE)));
  const controlCodes = text.match(/[^\P{Cc}\s\x80-\x9f]/gu)?.length ?? 0;
  if (controlCodes > 1 + text.length / 50) return false;
  if (documentFault(text) !== undefined) return /\b\d+(\s|&nbsp;)*(REM|PRINT|LET|FOR|POKE|MODE|CLS|DIM)/i.test(text);
  const plain = text
    .replace(/\p{Cf}/gu, "")
    .normalize("NFKC")
    .replace(/^(> ?)+/gm, "");
  const rows = pageRows(withoutMarkup(traceLines(plain), () => undefined));
  if (rows.some((row) => DIRECTIVE.test(row.text))) return true;
  const bodies = rows.flatMap(({ number, body }) => (number === undefined ? [] : body));
  // The second test lets in a short listing whose every keyword is misspelt.
  const worded = bodies.filter((body) => /^\s+[a-z]/i.test(body));
  return (
    bodies.filter(opensStatement).length > rows.length / 12 || worded.length > rows.length / 2 || isUnnumbered(rows)
  );
}

function refuseIfTooLong(length: number, name: string): void {
  if (length <= LARGEST_LISTING) return;
  throw new InputError(`${name}: at over 1 MB this is too long for a listing; give one program at a time`);
}

/**
 * The one reading of a listing, from which all else works. Whatever is wrong with the text, it gives a result. It
 * throws an InputError only for a text that is far too long, or a convention that is not the machine's.
 */
export function traceListing(source: string, given?: Target, { convention }: ListingOptions = {}): Listing {
  refuseIfTooLong(source.length, "The listing");
  checkConvention(convention, given && familyOf(given));
  const notes = new Notes();
  const fault = documentFault(source);
  if (fault !== undefined) notes.refuse({ line: 1, column: 1, length: 1 }, fault);
  const lines = fault === undefined ? programLines(traceLines(withoutPadding(source)), given, convention, notes) : [];
  const text = textOf(lines);
  const { target, note } = given === undefined ? { target: given, note: undefined } : targetForListing(text, given);
  return {
    text,
    notes: [...notes.list(), ...(note === undefined ? [] : [note])],
    source,
    target,
    findings: notes.findings,
    locate: (place) => (lines[place.line - 1] ? placeAt(lines[place.line - 1], place.column - 1) : place),
    locateSpan: ({ line, column, length }) =>
      lines[line - 1] ? spansOf(lines[line - 1], column - 1, column - 1 + length)[0] : { line, column, length },
    rewrite: (edits) => rewrite(source, lines, edits, (changed) => traceListing(changed, given, { convention }).text),
  };
}

/**
 * A machine that saves a listing as text writes its graphics and colours as bytes, which would be taken for Windows'
 * punctuation. Its line ends give it away, and so do the marks that no English text has inside a string.
 */
function rawBytes(source: string, dialect: Dialect): ReadingFinding[] {
  const isFromMachine = !source.includes("\n") || /(?<!\r)\n\r/.test(source);
  const suspect = isFromMachine ? /(?<![a-z])’|[^ -~’]/gi : /[^ -~’‘“”–—…\xa0]/g;
  return traceLines(source).flatMap(({ text, line }) =>
    [...text.matchAll(/"[^"]*"?/g)].flatMap((string) =>
      [...string[0].matchAll(suspect)].flatMap(({ 0: character, index }) => {
        const byte = windowsByteOf(character);
        const isMode7 = dialect.smallLetters === "names" && "½¼¾÷".includes(character) && !isFromMachine;
        if (byte === undefined || dialect.codeOf(character) !== undefined || isMode7) return [];
        const asText = /\p{L}/u.test(character) && !isFromMachine ? ` (${character} in Windows)` : "";
        const message =
          `the byte ${byte} here${asText} is no character of ${dialect.name}; ` +
          `if it is the machine's own code, write ${dialect.byteEscape(byte)}`;
        return { line, column: string.index + index + 1, length: 1, severity: "error" as const, message };
      }),
    ),
  );
}

/** Makes a listing of a file, as far as can be done without judging whether the machine could store it. */
export function tidyListing(file: NamedBytes, target?: Target, options: ListingOptions = {}): Listing {
  refuseIfTooLong(file.bytes.length, file.name);
  const listing = traceListing(decodeText(file.bytes), target, options);
  if (readRows(listing.text).every(({ number, text }) => number === undefined && !DIRECTIVE.test(text))) {
    const reason =
      documentFault(listing.source) ?? "no numbered lines of BASIC were found; a listing's lines begin like 10 PRINT";
    throw new InputError(`${file.name}: ${reason}`);
  }
  if (target === undefined || encodingOf(file.bytes) !== "windows-1252") return listing;
  const kept = new Set(
    readRows(listing.text).flatMap(({ line, text }) =>
      [1, text.length].map((column) => listing.locate({ line, column }).line),
    ),
  );
  const raw = rawBytes(listing.source, dialectFor(target)).filter(({ line }) => kept.has(line));
  return { ...listing, findings: [...listing.findings, ...raw] };
}

/** Throws a ListingError, with its place in the source, if the reading cannot be trusted or its machine cannot store it. */
export function requireStorable(listing: Listing, name?: string): Listing {
  const error = listing.findings.find(({ severity }) => severity === "error");
  if (error) throw new ListingError({ line: error.line, column: error.column }, error.message, name);
  try {
    if (listing.target) dialectFor(listing.target).tokenise(listing.text);
  } catch (problem) {
    if (problem instanceof ListingError) throw new ListingError(listing.locate(problem.place), problem.reason, name);
    throw problem;
  }
  return listing;
}

/**
 * Reads a listing as people hold it. Given a machine, it throws a ListingError for whatever that one could not
 * store, with the line and column in the file.
 */
export function readListing(file: NamedBytes, target?: Target, options: ListingOptions = {}): Listing {
  return requireStorable(tidyListing(file, target, options), file.name);
}
