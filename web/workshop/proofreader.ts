import { bytesFree } from "../../tapes/listings/editing.ts";
import { readRows } from "../../tapes/basic/lines.ts";
import { readListing } from "../../tapes/listings/read-listing.ts";
import { check } from "../../tapes/doctor/doctor.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import type { Diagnosis } from "./types.ts";

export { renumber } from "../../tapes/listings/editing.ts";
export { applySafeFixes } from "../../tapes/doctor/doctor.ts";

/** What people paste after a listing. Any other row without a number is taken to be a wrapped line. */
const CLOSING_COMMANDS = /(?:^\s*(?:RUN|LIST)\b.*\s*)*$(?![^])/im;

/** Straightens quotes, joins wrapped lines and so on. Throws for whatever the machine could not store. */
export function tidy(text: string, machine: MachineId, name = "The listing"): string {
  return readListing({ name, bytes: new TextEncoder().encode(text) }, machine).text;
}

export function examine(text: string, machine: MachineId, subroutines: string | undefined): Diagnosis {
  let whole = text;
  try {
    whole = prepareProgram(text, machine, { subroutines }).listing;
  } catch (problem) {
    // The findings will say what is wrong, and the size of the text alone is close enough.
    if (!(problem instanceof InputError)) throw problem;
  }
  return { text, findings: text.trim() === "" ? [] : check(text, machine), bytesFree: bytesFree(whole, machine) };
}

/** Parts pasted text into program lines, and whatever is to be typed after them. */
export function splitPaste(pasted: string, machine: MachineId): { lines: string; commands: string } {
  const text = pasted.replace(/\r\n?/g, "\n");
  if (readRows(text).every(({ number, bodyStart, text }) => number === undefined || bodyStart === text.length)) {
    return { lines: "", commands: text };
  }
  const end = text.search(CLOSING_COMMANDS);
  return {
    lines: tidy(text.slice(0, end), machine, "The pasted text"),
    commands: text.slice(end).trim().toUpperCase(),
  };
}
