import { computed, signal } from "@preact/signals";
import type { ProgramChoice, ProgramList } from "../../jobs/types.ts";
import type { ProgramName } from "../../player/protocol.ts";
import { status } from "../machines/state.ts";

export const programLists = signal<readonly ProgramList[]>([]);
/** Whose programs are in view: a book's, or ours. */
export const shownBook = signal<string | undefined>(undefined);
export const search = signal("");
/** How far the cards are scrolled, in pixels. */
export const scrollTop = signal(0);
/** The program whose notes are open. */
export const chosenProgram = signal<ProgramChoice | undefined>(undefined);

export function nameOfProgram({ book, program, variation }: ProgramChoice): ProgramName {
  return { book, id: program.id, variation };
}

export function findProgram(name: ProgramName | undefined): ProgramChoice | undefined {
  const list = programLists.value.find(({ book }) => book === name?.book);
  const program = list?.programs.find(({ id }) => id === name?.id);
  return program && { book: name?.book, program, variation: name?.variation };
}

/** The library program that the machine in front is running. */
export const frontProgram = computed(() => findProgram(status.program.value));
