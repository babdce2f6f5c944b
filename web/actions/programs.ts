import { effect } from "@preact/signals";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import type { Repair } from "../../tapes/programs/program.ts";
import { allFive, chosenProgram, machine, records, romShelf, shelves, shownBook, type Tab, tab } from "../state.ts";
import type { BookRecord } from "../storage/records.ts";
import type { ProgramChoice, Shelf } from "../workshop/types.ts";
import { discardWithUndo } from "./keeping.ts";
import { start } from "./machines.ts";
import { attempt, messageOf, tell, warn } from "./notices.ts";
import { download, showMachine, showTab } from "./page.ts";
import { bookWithId, patiently, quickly } from "./workshop.ts";

/** Keeps a shelf for our library and one for each of the user's books. */
export function stockShelves(): void {
  let stocked: readonly BookRecord[] | undefined;
  effect(() => {
    const { books } = records.value;
    if (books === stocked) return;
    stocked = books;
    void attempt(async () => {
      const found = await Promise.allSettled([undefined, ...books].map(shelfOf));
      if (books === stocked) shelves.value = found.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
      for (const each of found) if (each.status === "rejected") throw each.reason;
    });
  });
}

export function shelfOf(book: BookRecord | undefined): Promise<Shelf> {
  return quickly((workshop) => workshop.shelf(book));
}

/** Runs a program on every machine that is shown, each in its own edition. */
export async function runEverywhere(
  panel: Tab,
  prepare: (id: MachineId) => Promise<TapeFile>,
  program?: ProgramChoice,
): Promise<void> {
  const tabAtFirst = tab.value;
  const hasRoms = (id: MachineId): boolean => romShelf.value[id].roms !== undefined;
  const run = async (id: MachineId): Promise<void> => {
    const file = await prepare(id);
    const started = start(id, (station) => station.runProgram(file), program);
    if (!hasRoms(id)) tell(`It will run as soon as the ${MACHINE_NAMES[id]} has its ROMs.`);
    else if (id === machine.value && tab.value === tabAtFirst) showMachine(panel);
    await started;
  };
  if (!allFive.value) return run(machine.value);
  const runOrWarn = (id: MachineId): Promise<void> =>
    run(id).catch((problem: unknown) => warn(`${MACHINE_NAMES[id]}: ${messageOf(problem)}`));
  await Promise.all(MACHINE_IDS.filter(hasRoms).map(runOrWarn));
}

export function listingOf({ book, program, variation }: ProgramChoice, id = machine.value): Promise<string> {
  return quickly((workshop) => workshop.listingOf(bookWithId(book), program.id, id, variation));
}

export function playProgram(choice: ProgramChoice): Promise<void> {
  chosenProgram.value = choice;
  const prepare = async (id: MachineId): Promise<TapeFile> => {
    const text = await listingOf(choice, id);
    return quickly((workshop) => workshop.prepare(text, id, bookWithId(choice.book)));
  };
  return runEverywhere("library", prepare, choice);
}

export function showNotes(choice: ProgramChoice): void {
  chosenProgram.value = choice;
  showTab("library");
}

export function closeProgram(): void {
  chosenProgram.value = undefined;
}

export function repairsOf({ program }: ProgramChoice): Repair[] {
  return program.repairs.filter(({ machines }) => machines?.includes(machine.value) ?? true);
}

export function openShelf(book: string | undefined): void {
  shownBook.value = book;
  chosenProgram.value = undefined;
}

export async function removeBook(id: string): Promise<void> {
  const book = bookWithId(id);
  if (book !== undefined) await discardWithUndo("books", book);
}

export async function downloadCollection(book: string | undefined, form: "zip" | "longTape"): Promise<void> {
  const id = machine.value;
  const { name, bytes } = await patiently(`Making tapes for the ${MACHINE_NAMES[id]}`, (workshop) =>
    workshop.collection(bookWithId(book), id, form),
  );
  download(name, bytes);
}
