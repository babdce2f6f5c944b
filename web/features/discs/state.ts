import { computed, signal } from "@preact/signals";
import { records } from "../../storage/persistence.ts";
import { machine, status } from "../machines/state.ts";
import { romLibrary } from "../roms/state.ts";

/** The id of the disc whose files are listed. */
export const openDisc = signal<string | undefined>(undefined);

/** The panel stays out of the way until there is some use for it. */
export const areMediaInUse = computed(() => {
  const hasDrives = machine.value === "bbc" && romLibrary.value.images.some(({ role }) => role === "dfs");
  return hasDrives || records.value.media.length > 0 || Object.keys(status.media.value).length > 0;
});

export const mediaTitle = computed(() => {
  const hasDiscs = machine.value === "bbc" || records.value.media.some(({ kind }) => kind === "disc");
  return hasDiscs ? "Discs" : "Cartridge";
});
