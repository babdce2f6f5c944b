import { signal } from "@preact/signals";
import type { ProgramChoice, ProgramList } from "../../jobs/types.ts";

export const programLists = signal<readonly ProgramList[]>([]);
/** Whose programs are in view: a book's, or ours. */
export const shownBook = signal<string | undefined>(undefined);
/** The program whose notes are open. */
export const chosenProgram = signal<ProgramChoice | undefined>(undefined);
