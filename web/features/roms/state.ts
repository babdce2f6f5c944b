import { computed, signal } from "@preact/signals";
import type { RomImage } from "../../../roms-loader/rom-set.ts";
import { records } from "../../storage/persistence.ts";
import { chooseRomSets, imageOf } from "./rom-sets.ts";

/** The ROMs that come with the page. */
export const suppliedRoms = signal<readonly RomImage[]>([]);
const ownRoms = computed(() => records.value.roms);
export const romImages = computed(() => [...suppliedRoms.value, ...ownRoms.value.map(imageOf)]);
export const romSets = computed(() => chooseRomSets(romImages.value));
