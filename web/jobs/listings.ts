import { joinLines, readRows, splitLines } from "../../tapes/basic/lines.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { check } from "../../tapes/doctor/doctor.ts";
import { bytesFree } from "../../tapes/listings/editing.ts";
import { readListing } from "../../tapes/listings/read-listing.ts";
import { subroutinesFile } from "../../tapes/programs/prepare.ts";
import type { LessonPlan } from "../player/protocol.ts";
import type { BookRecord } from "../storage/records.ts";
import { prepareWithSubroutines } from "./collections.ts";
import type { Diagnosis } from "./types.ts";

export { renumber } from "../../tapes/listings/editing.ts";
export { applySafeFixes } from "../../tapes/doctor/doctor.ts";

/** Straightens quotes, joins wrapped lines and so on. Throws for whatever the machine could not store. */
function tidy(text: string, machine: MachineId): string {
  return readListing({ name: "The listing", bytes: new TextEncoder().encode(text) }, machine).text;
}

/** Text that a person has written or pasted, as SAVE would write it. */
export async function listingFile(text: string, machine: MachineId, book?: BookRecord): Promise<TapeFile> {
  return (await prepareWithSubroutines(tidy(text, machine), machine, book)).file;
}

export async function diagnose(text: string, machine: MachineId, book?: BookRecord): Promise<Diagnosis> {
  let whole = text;
  try {
    whole = (await prepareWithSubroutines(text, machine, book)).listing;
  } catch (problem) {
    // The findings will say what is wrong, and the size of the text alone is close enough.
    if (!(problem instanceof InputError)) throw problem;
  }
  return { text, findings: text.trim() === "" ? [] : check(text, machine), bytesFree: bytesFree(whole, machine) };
}

export async function planLesson(
  name: string,
  text: string,
  machine: MachineId,
  book: BookRecord | undefined,
): Promise<LessonPlan> {
  const tidied = tidy(text, machine);
  const { file, listing } = await prepareWithSubroutines(tidied, machine, book);
  // Of two lines with one number, the ROM keeps the later.
  const own = new Map(splitLines(tidied).map((line) => [line.number, line]));
  const all = splitLines(listing);
  const lines = readRows(joinLines([...own.values()].filter(({ body }) => body !== ""))).map((row) => row.text);
  if (lines.length === 0) throw new InputError("There are no numbered lines to type in.");
  const subroutines = subroutinesFile(machine, joinLines(all.filter(({ number }) => !own.has(number))));
  return { name, lines, subroutines, whole: file, lineNumbers: all.map(({ number }) => number) };
}
