// Each job starts from the same reading of the text, as it was written.
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { joinLines, readRows, splitLines } from "../../tapes/basic/lines.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import type { Target } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { check } from "../../tapes/doctor/doctor.ts";
import { bytesFree } from "../../tapes/listings/editing.ts";
import { type Listing, type ListingOptions, requireStorable, traceListing } from "../../tapes/listings/read-listing.ts";
import { type PreparedProgram, subroutinesFile } from "../../tapes/programs/prepare.ts";
import { fingerprintOf } from "../player/fingerprint.ts";
import type { LessonPlan } from "../player/protocol.ts";
import type { BookRecord } from "../storage/records.ts";
import { prepareWithSubroutines } from "./collections.ts";
import { inPageWords } from "./page-wording.ts";
import type { Diagnosis } from "./types.ts";

export { renumberListing } from "../../tapes/listings/editing.ts";
export { applySafeFixes } from "../../tapes/doctor/doctor.ts";

export interface ReadingOptions extends ListingOptions {
  /** Whose subroutines it calls, if not ours. */
  readonly book?: BookRecord;
}

function reworded<Note extends { readonly message: string }>(notes: readonly Note[]): Note[] {
  return notes.map((note) => ({ ...note, message: inPageWords(note.message) }));
}

/** Throws for whatever the machine could not store. */
function prepare(reading: Listing, target: Target, { book }: ReadingOptions): Promise<PreparedProgram> {
  requireStorable({ ...reading, findings: reworded(reading.findings) }, "The listing");
  if (reading.text.trim() === "") throw new InputError("The listing has no lines of BASIC; they begin like 10 PRINT.");
  return prepareWithSubroutines(reading.text, reading.target ?? target, book);
}

/** Text that a person has written or pasted, as SAVE would write it. */
export async function listingFile(text: string, target: Target, options: ReadingOptions = {}): Promise<TapeFile> {
  return (await prepare(traceListing(text, target, options), target, options)).file;
}

export async function diagnose(text: string, target: Target, options: ReadingOptions): Promise<Diagnosis> {
  const reading = traceListing(text, target, options);
  let program: PreparedProgram | undefined;
  try {
    program = await prepare(reading, target, options);
  } catch (problem) {
    // The findings will say what is wrong, and the size of the text alone is close enough.
    if (!(problem instanceof InputError)) throw problem;
  }
  return {
    text,
    findings: text.trim() === "" ? [] : reworded(check(text, target, options)),
    notes: reading.notes.map((note) => inPageWords(note).replace(/^line/, "Row")),
    lines: readRows(reading.text).flatMap(({ number, line, text }) => {
      const [first, last] = [1, text.length].map((column) => reading.locate({ line, column }).line);
      return number === undefined ? [] : { number, first, last };
    }),
    bytesFree: bytesFree(program?.listing ?? reading.text, reading.target ?? target),
    fingerprint: program && fingerprintOf(dialectFor(reading.target ?? target).list(program.file.data)),
  };
}

export async function planLesson(
  name: string,
  text: string,
  given: Target,
  options: ReadingOptions,
): Promise<LessonPlan> {
  const reading = traceListing(text, given, options);
  const target = reading.target ?? given;
  const { file, listing } = await prepare(reading, target, options);
  // Of two lines with one number, the ROM keeps the later.
  const own = new Map(splitLines(reading.text).map((line) => [line.number, line]));
  const all = splitLines(listing);
  const lines = readRows(joinLines([...own.values()].filter(({ body }) => body !== ""))).map((row) => row.text);
  if (lines.length === 0) throw new InputError("There are no numbered lines to type in.");
  const subroutines = subroutinesFile(target, joinLines(all.filter(({ number }) => !own.has(number))));
  return { name, lines, subroutines, whole: file, lineNumbers: all.map(({ number }) => number) };
}
