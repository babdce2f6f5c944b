import type { Extension } from "@codemirror/state";
import { computed, signal } from "@preact/signals";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { conventionsFor } from "../../../tapes/listings/conventions.ts";
import type { Span } from "../../../tapes/listings/traced-text.ts";
import type { Repair } from "../../../tapes/programs/program.ts";
import type { ReadingOptions } from "../../jobs/listings.ts";
import type { Diagnosis } from "../../jobs/types.ts";
import { recordWithId } from "../../storage/persistence.ts";
import type { Contents, ListingRecord } from "../../storage/records.ts";
import { status } from "../machines/state.ts";

export interface OpenListing extends Omit<Contents<ListingRecord>, "machine"> {
  /** Its record, once it has one. A listing from the library or a tape gets one when it is first changed. */
  readonly id?: string;
  /** The one that was in front when it first had any text. */
  readonly machine?: MachineId;
  readonly repairs?: readonly Repair[];
}

/** `opening` stays the same through changes to a listing, until another is opened. */
export const listing = signal<OpenListing & { readonly opening: symbol }>({
  name: "Untitled",
  text: "",
  opening: Symbol(),
});
export const diagnosis = signal<Diagnosis | undefined>(undefined);
/** A new object each time that the editor's cursor is to be sent somewhere. A `length` selects that many characters. */
export const cursorRequest = signal<
  { readonly line: number; readonly column: number; readonly length?: number } | undefined
>(undefined);
/** The row that the cursor is on, from 1. */
export const cursorLine = signal(1);
/** Stretches of the text that may have been misread from a page. */
export const doubtfulPlaces = signal<readonly Span[]>([]);
/** What other features add to CodeMirror. */
export const addedExtensions = signal<readonly Extension[]>([]);

/** The doctor's report, while it still fits the text. */
export const freshDiagnosis = computed(() =>
  diagnosis.value?.text === listing.value.text ? diagnosis.value : undefined,
);

/** What the machine in front says of a line is true of this listing only if this is the program that it holds. */
export const isInMachine = computed(() => {
  const fingerprint = freshDiagnosis.value?.fingerprint;
  return fingerprint !== undefined && fingerprint === status.fingerprint.value;
});
export const basicError = computed(() => (isInMachine.value ? status.failure.value : undefined));
export const runningLine = computed(() => (isInMachine.value ? status.line.value : undefined));

/** How a listing is to be read on a machine. Another machine's convention gives way to guessing. */
export function readingOn(
  machine: MachineId,
  { convention, book }: Pick<OpenListing, "convention" | "book"> = listing.value,
): ReadingOptions {
  return { convention: conventionsFor(machine).find((each) => each === convention), book: recordWithId("books", book) };
}
