/** The transcription of The Rainbow Book, which is read in place and is no part of the project. */

import { importBook } from "../../../../tapes/programs/book/import-book.ts";
import { readBytes, readText, shared } from "../../../support/outside.ts";

export const RAINBOW = shared("book/rainbow-book.txt");

let book;
export const rainbow = () => (book ??= importBook({ name: "rainbow-book.txt", bytes: readBytes(RAINBOW) }));
export const printedProgram = (id: string) => rainbow().programs.find((program) => program.id === id);
export const bookData = (name: string) => JSON.parse(readText(shared(`book/${name}.json`)));
