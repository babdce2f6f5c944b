import { computed, signal } from "@preact/signals";
import { recordWithId } from "../../storage/persistence.ts";
import { listing } from "../editor/state.ts";

/** The pictures and PDFs that are waiting to be read, in order. The dialog is open while it is defined. */
export const pageFiles = signal<readonly File[] | undefined>(undefined);

export const scanOfListing = computed(() => recordWithId("scans", listing.value.scan));
