import { joinLines } from "../../basic/lines.ts";
import { InputError } from "../../common/input-error.ts";
import { MACHINE_IDS, type MachineId } from "../../common/machine-id.ts";
import type { NamedBytes } from "../../common/tape.ts";
import { decodeText } from "../../listings/read-listing.ts";
import type { Collection } from "../program.ts";
import { aboutBook } from "./about-book.ts";
import { doubtsAbout } from "./doubts.ts";
import { ERRATA } from "./errata/errata.ts";
import { findListings } from "./find-listings.ts";
import { nameOf } from "./listings.ts";
import { squeeze } from "./plain-text.ts";
import { type Printed, printedProgram } from "./printed-program.ts";

export interface Book extends Collection {
  /** Where the text gives it. */
  readonly title?: string;
  /** It tells its readers to set CAPS LOCK, and its programs test for capitals. */
  readonly needsCapsLock?: boolean;
  /** What the importer was unsure of, a sentence each. */
  readonly doubts: string[];
}

/** With less prose than this, a text is a listing whose line numbers have gone astray. */
const FEWEST_WORDS = 20;

/** Finds the listings in a transcription of a book or a magazine, and mends those for which we have errata. */
export function importBook(file: NamedBytes): Book {
  const text = decodeText(file.bytes);
  const { listings, doubts } = findListings(text);
  if (listings.length === 0) {
    throw new InputError(
      `${file.name}: no BASIC listing was found. A listing is two or more numbered lines, such as ` +
        `10 PRINT "HELLO" and 20 GOTO 10. If this is a scan, a PDF or a word processor's file, save it as plain text first`,
    );
  }
  const subroutines: Partial<Record<MachineId, string>> = {};
  const subroutineLines = new Set<number>();
  const masters: Printed[] = [];
  for (const listing of listings) {
    const machine = libraryFor(listing);
    if (machine && !subroutines[machine]) {
      subroutines[machine] = joinLines(listing.lines);
      for (const { number } of listing.lines) subroutineLines.add(number);
    } else {
      masters.push(listing);
    }
  }
  const { title, needsCapsLock, masters: described } = aboutBook(text, masters);
  const programs = described.map((master) => {
    const { program, mended } = printedProgram(master, ERRATA, doubts);
    doubts.push(...doubtsAbout(mended, subroutineLines).map((doubt) => `${program.id}: ${doubt}`));
    return program;
  });
  return { title, needsCapsLock, programs, subroutines, doubts };
}

/** Whether this is prose with several listings in it, as against one listing or some other kind of file. */
export function isBook(bytes: Uint8Array): boolean {
  const text = decodeText(bytes);
  if (text.includes("\0")) return false;
  const { listings, wordsOfProse } = findListings(text);
  return listings.length > 1 && wordsOfProse >= FEWEST_WORDS;
}

/** The machine whose subroutines these are, if the REM says so. */
function libraryFor({ lines }: Printed): MachineId | undefined {
  const name = squeeze(nameOf(lines) ?? "");
  return name.endsWith("SUBROUTINES") ? MACHINE_IDS.find((id) => name.includes(squeeze(id))) : undefined;
}
