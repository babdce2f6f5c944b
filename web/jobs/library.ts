// An undefined book stands for our own library.
import { familyOf, type Target } from "../../tapes/common/config.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { ProgramFile } from "../player/protocol.ts";
import type { RomLibrary } from "../player/roms.ts";
import type { BookRecord } from "../storage/records.ts";
import { collectionOf, prepareWithSubroutines, programIn, titleOf } from "./collections.ts";
import type { ProgramList } from "./types.ts";

export async function programList(book: BookRecord | undefined): Promise<ProgramList> {
  const { programs, doubts } = await collectionOf(book);
  const summaries = programs.map(({ id, title, description, keys, category, page, notes, variations, repairs }) => {
    return { id, title, description, keys, category, page, notes, variations, repairs };
  });
  return { book: book?.id, title: book ? await titleOf(book) : "Our library", programs: summaries, doubts };
}

export async function programListing(
  book: BookRecord | undefined,
  id: string,
  machine: MachineId,
  variation?: string,
): Promise<string> {
  return (await programIn(book, id)).listingFor(machine, variation);
}

export async function programFile(
  book: BookRecord | undefined,
  id: string,
  target: Target,
  variation?: string,
): Promise<ProgramFile> {
  return (await prepareWithSubroutines(await programListing(book, id, familyOf(target), variation), target, book)).file;
}

/** Runs a program, and gives its screen as a PNG file. */
export async function screenshot(
  book: BookRecord | undefined,
  id: string,
  machine: MachineId,
  roms: RomLibrary,
): Promise<Uint8Array> {
  const { demoKeys = "" } = await programIn(book, id);
  const file = await programFile(book, id, machine);
  return (await import("./screenshot.ts")).screenshotOf(file, demoKeys, machine, roms);
}
