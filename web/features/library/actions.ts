import { effect } from "@preact/signals";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { Repair } from "../../../tapes/programs/program.ts";
import { runJob } from "../../jobs/client.ts";
import type { ProgramChoice, ProgramList } from "../../jobs/types.ts";
import { records, recordWithId } from "../../storage/persistence.ts";
import type { BookRecord } from "../../storage/records.ts";
import { download } from "../../ui/files.ts";
import { showTab, tab } from "../../ui/layout.ts";
import { reportErrors } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { openListing } from "../editor/actions.ts";
import { runOnShown } from "../machines/actions.ts";
import { onMachineEvent } from "../machines/events.ts";
import { machine } from "../machines/state.ts";
import { chosenProgram, programLists, shownBook } from "./state.ts";

/** Keeps a list for our library and one for each of the user's books. */
export function startLibrary(): void {
  onMachineEvent((event) => event.type === "started" && event.program === undefined && closeProgram());
  let listed: readonly BookRecord[] | undefined;
  effect(() => {
    const { books } = records.value;
    if (books === listed) return;
    listed = books;
    void reportErrors(async () => {
      const found = await Promise.allSettled([undefined, ...books].map(programListOf));
      if (books === listed)
        programLists.value = found.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
      for (const each of found) if (each.status === "rejected") throw each.reason;
    });
  });
}

export function programListOf(book: BookRecord | undefined): Promise<ProgramList> {
  return runJob("library", (jobs) => jobs.programList(book));
}

export function listingOf({ book, program, variation }: ProgramChoice, id = machine.value): Promise<string> {
  return runJob("library", (jobs) => jobs.programListing(recordWithId("books", book), program.id, id, variation));
}

export function playProgram(choice: ProgramChoice): Promise<void> {
  chosenProgram.value = choice;
  const { book, program, variation } = choice;
  const prepare = (id: MachineId): Promise<TapeFile> =>
    runJob("library", (jobs) => jobs.programFile(recordWithId("books", book), program.id, id, variation));
  return runOnShown("library", prepare, choice);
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

export function showCollection(book: string | undefined): void {
  shownBook.value = book;
  chosenProgram.value = undefined;
}

export async function removeBook(id: string): Promise<void> {
  const book = recordWithId("books", id);
  if (book !== undefined) await discardWithUndo("books", book);
}

export async function downloadCollection(book: string | undefined, form: "zip" | "longTape"): Promise<void> {
  const id = machine.value;
  const { name, bytes } = await runCancellableJob(`Making tapes for the ${MACHINE_NAMES[id]}`, "tapes", (jobs) =>
    jobs.tapesOf(recordWithId("books", book), id, form),
  );
  download(name, bytes);
}

export async function openProgramListing(choice: ProgramChoice): Promise<void> {
  const { book, program } = choice;
  openListing({ name: program.title, text: await listingOf(choice), book, repairs: repairsOf(choice) });
  tab.value = "listing";
}
