import { type Book, importBook } from "../../tapes/programs/book/import-book.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { LIBRARY } from "../../tapes/programs/library/library.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import type { Collection, Repair } from "../../tapes/programs/program.ts";
import { tell } from "./console.ts";
import { readFile } from "./files.ts";
import { familyChosen, type MachineChoices } from "./machine-options.ts";

export interface CollectionOptions extends MachineChoices {
  readonly book?: string;
  readonly variation?: string;
}

/** The id of a machine's subroutine library, which is also its name on tape. */
export const SUBROUTINES_ID = "SUBROUTINE";

const books = new Map<string, Book>();

export function bookAt(path: string): Book {
  const book = books.get(path) ?? importBook(readFile(path));
  books.set(path, book);
  return book;
}

export function collectionOf({ book }: CollectionOptions): Collection {
  return book === undefined ? LIBRARY : bookAt(book);
}

export function describeRepair(id: string, { line, kind, reason, machines }: Repair): string {
  return `${id} line ${line}: ${kind}${machines ? ` (${machines.join(", ")})` : ""}: ${reason}`;
}

/** A program's listing, by its id in any case. The user is told of each repair in it. */
export function findListing(
  name: string,
  options: CollectionOptions,
): { machine: MachineId; id: string; listing: string } {
  const { programs, subroutines } = collectionOf(options);
  const { book, variation } = options;
  const machine = familyChosen(options);
  const id = name.toUpperCase();
  const program = programs.find((one) => one.id.toUpperCase() === id);
  if (program === undefined && id !== SUBROUTINES_ID) {
    const listed = book === undefined ? "typein library" : `typein library --book ${book}`;
    throw new InputError(`there is no file called ${name}, and no program; \`${listed}\` lists the programs`);
  }
  if (machine === undefined)
    throw new InputError(`say which machine ${id} is for: add --machine ${MACHINE_IDS.join("|")}`);
  const listing = program === undefined ? subroutines[machine] : program.listingFor(machine, variation);
  if (listing === undefined) throw new InputError(`${book} has no subroutines for the ${machine}`);
  const repairs = program?.repairs.filter(({ machines }) => machines?.includes(machine) ?? true) ?? [];
  tell(...repairs.map((repair) => describeRepair(id, repair)));
  return { machine, id, listing };
}
