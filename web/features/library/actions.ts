import { computed, effect, untracked } from "@preact/signals";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import type { Repair } from "../../../tapes/programs/program.ts";
import { runJob } from "../../jobs/client.ts";
import type { CollectionForm, ProgramChoice, ProgramList } from "../../jobs/types.ts";
import type { ProgramFile } from "../../player/protocol.ts";
import { records, recordWithId } from "../../storage/persistence.ts";
import type { BookRecord } from "../../storage/records.ts";
import { download } from "../../ui/files.ts";
import { showTab, tab } from "../../ui/layout.ts";
import { reportErrors } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { openListing } from "../editor/open-listing.ts";
import { runOnShown } from "../machines/actions.ts";
import { onMachineEvent } from "../machines/events.ts";
import { front, machine } from "../machines/state.ts";
import { returnToLibraryPlace } from "./place.ts";
import { chosenProgram, programLists, scrollTop, shownBook } from "./state.ts";

export function startLibrary(): void {
  onMachineEvent((event) => event.type === "started" && event.program === undefined && closeProgram());
  const books = computed(() => records.value.books);
  let listed = Promise.resolve();
  effect(() => {
    const now = books.value;
    listed = reportErrors(() => untracked(() => listPrograms(now)));
  });
  void returnToLibraryPlace(listed);
}

/** Lists our own programs, and those of each of the user's books. */
async function listPrograms(books: readonly BookRecord[]): Promise<void> {
  const chosenBook = chosenProgram.value?.book;
  if (chosenBook !== undefined && !books.some(({ id }) => id === chosenBook)) closeProgram();
  const found = await Promise.allSettled([undefined, ...books].map(programListOf));
  if (books === records.value.books)
    programLists.value = found.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  for (const each of found) if (each.status === "rejected") throw each.reason;
}

/** Undefined stands for our own library, so a book that has gone must not be taken for that. */
function bookOf({ book, program }: ProgramChoice): BookRecord | undefined {
  const record = recordWithId("books", book);
  if (book !== undefined && record === undefined)
    throw new InputError(`The book with “${program.title}” has been removed.`);
  return record;
}

export function programListOf(book: BookRecord | undefined): Promise<ProgramList> {
  return runJob("library", (jobs) => jobs.programList(book));
}

export function listingOf(choice: ProgramChoice, id = machine.value): Promise<string> {
  const { program, variation } = choice;
  return runJob("library", (jobs) => jobs.programListing(bookOf(choice), program.id, id, variation));
}

export function playProgram(choice: ProgramChoice): Promise<void> {
  chosenProgram.value = choice;
  const { program, variation } = choice;
  const prepare = (config: MachineConfig): Promise<ProgramFile> =>
    runJob("library", (jobs) => jobs.programFile(bookOf(choice), program.id, config, variation));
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
  scrollTop.value = 0;
  chosenProgram.value = undefined;
}

export async function removeBook(id: string): Promise<void> {
  const book = recordWithId("books", id);
  if (book !== undefined) await discardWithUndo("books", book);
}

export async function downloadCollection(book: string | undefined, form: CollectionForm): Promise<void> {
  const { config, name: model } = front.value;
  const label = `Making ${form === "discs" ? "discs" : "tapes"} for the ${model}`;
  const { name, bytes } = await runCancellableJob(label, "tapes", (jobs) =>
    jobs.mediaOfCollection(recordWithId("books", book), config.value, form),
  );
  download(name, bytes);
}

export async function openProgramListing(choice: ProgramChoice): Promise<void> {
  const { book, program } = choice;
  openListing({ name: program.title, text: await listingOf(choice), book, repairs: repairsOf(choice) });
  tab.value = "listing";
}
