import { computed, signal } from "@preact/signals";
import type { BasicError } from "../../../machines/operator/basic-rom.ts";
import type { Repair } from "../../../tapes/programs/program.ts";
import type { Diagnosis } from "../../jobs/types.ts";
import type { ListingRecord } from "../../storage/records.ts";

export interface OpenListing extends Pick<ListingRecord, "name" | "text" | "book"> {
  /** Its record, once it has one. A listing from the library or a tape gets one when it is first changed. */
  readonly id?: string;
  readonly repairs?: readonly Repair[];
}

/** `opening` stays the same through changes to a listing, until another is opened. */
export const listing = signal<OpenListing & { readonly opening: symbol }>({
  name: "Untitled",
  text: "",
  opening: Symbol(),
});
export const diagnosis = signal<Diagnosis | undefined>(undefined);
export const basicError = signal<BasicError | undefined>(undefined);
/** A new object each time that the editor's cursor is to be sent somewhere. */
export const cursorRequest = signal<{ readonly line: number; readonly column: number } | undefined>(undefined);

/** The doctor's notes, while they still fit the text. */
export const findings = computed(() => (diagnosis.value?.text === listing.value.text ? diagnosis.value.findings : []));
