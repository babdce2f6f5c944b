import { effect } from "@preact/signals";
import * as v from "valibot";
import { recallFromTab, rememberInTab } from "../../storage/tab-memory.ts";
import { chosenProgram, findProgram, nameOfProgram, scrollTop, search, shownBook } from "./state.ts";

const PLACE = v.object({
  book: v.optional(v.string()),
  search: v.string(),
  scrollTop: v.number(),
  program: v.optional(v.object({ book: v.optional(v.string()), id: v.string(), variation: v.optional(v.string()) })),
});

/** After a reload the library is open where it was, once its programs have been listed. */
export async function returnToLibraryPlace(listed: Promise<unknown>): Promise<void> {
  const place = recallFromTab("library", PLACE);
  if (place !== undefined)
    [shownBook.value, search.value, scrollTop.value] = [place.book, place.search, place.scrollTop];
  await listed;
  chosenProgram.value ??= findProgram(place?.program);
  effect(() => {
    const program = chosenProgram.value && nameOfProgram(chosenProgram.value);
    rememberInTab("library", { book: shownBook.value, search: search.value, scrollTop: scrollTop.value, program });
  });
}
