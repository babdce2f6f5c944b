import { configOf, familyOf, type Target } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Book } from "../../tapes/programs/book/import-book.ts";
import { LIBRARY } from "../../tapes/programs/library/library.ts";
import { type PreparedProgram, prepareProgram } from "../../tapes/programs/prepare.ts";
import type { Program } from "../../tapes/programs/program.ts";
import type { ProgramFile } from "../player/protocol.ts";
import type { BookRecord } from "../storage/records.ts";
import { withoutExtension } from "./file-names.ts";

const books = new Map<string, Book>();

/** What is in one of the user's books, or else our own library. */
export async function collectionOf(record: BookRecord | undefined): Promise<Book> {
  if (record === undefined) return { ...LIBRARY, doubts: [] };
  const book = books.get(record.id) ?? (await import("../../tapes/programs/book/import-book.ts")).importBook(record);
  books.set(record.id, book);
  return book;
}

export async function programIn(record: BookRecord | undefined, id: string): Promise<Program> {
  const program = (await collectionOf(record)).programs.find((each) => each.id === id);
  if (program === undefined) throw new InputError(`The library has no program called “${id}”.`);
  return program;
}

export async function titleOf(record: BookRecord): Promise<string> {
  return (await collectionOf(record)).title ?? withoutExtension(record.name);
}

/** A listing as SAVE would write it, with the subroutines that it calls. */
export async function prepareWithSubroutines(
  listing: string,
  target: Target,
  book?: BookRecord,
): Promise<PreparedProgram & { file: ProgramFile }> {
  const { subroutines, needsCapsLock } = await collectionOf(book);
  const prepared = prepareProgram(listing, target, { subroutines: subroutines[familyOf(target)] });
  return { ...prepared, file: { ...prepared.file, needsCapsLock, options: configOf(target).options } };
}
