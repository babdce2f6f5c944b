// An undefined book stands for our own library.
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { RomLibrary } from "../player/roms.ts";
import { MachineFactory } from "../player/worker/machine-factory.ts";
import { closeUpOf, DRAWING_SECONDS } from "../player/worker/screenshots.ts";
import type { BookRecord } from "../storage/records.ts";
import { collectionOf, prepareWithSubroutines, programIn } from "./collections.ts";
import { withoutExtension } from "./file-names.ts";
import type { ProgramList } from "./types.ts";

/** A card's program runs until it waits for a key, or for this long. */
const DEMONSTRATION_SECONDS = 8;

export async function programList(book: BookRecord | undefined): Promise<ProgramList> {
  const { programs, doubts } = await collectionOf(book);
  const summaries = programs.map(({ id, title, description, keys, category, page, notes, variations, repairs }) => {
    return { id, title, description, keys, category, page, notes, variations, repairs };
  });
  return { book: book?.id, title: book ? withoutExtension(book.name) : "Our library", programs: summaries, doubts };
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
  machine: MachineId,
  variation?: string,
): Promise<TapeFile> {
  return (await prepareWithSubroutines(await programListing(book, id, machine, variation), machine, book)).file;
}

/** Runs a program, and gives its screen as a PNG file. */
export async function screenshot(
  book: BookRecord | undefined,
  id: string,
  machine: MachineId,
  roms: RomLibrary,
): Promise<Uint8Array> {
  const { demoKeys = "" } = await programIn(book, id);
  const operator = new MachineFactory(machine, roms).holding(await programFile(book, id, machine));
  operator.enter("RUN").type(demoKeys);
  operator.run(DEMONSTRATION_SECONDS);
  operator.machine.display.enabled = true;
  operator.advance(DRAWING_SECONDS);
  return closeUpOf(operator.machine.display);
}
