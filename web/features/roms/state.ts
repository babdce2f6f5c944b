import { computed, signal } from "@preact/signals";
import { missingRoms } from "../../../roms-loader/choose.ts";
import type { Rom, RomImage } from "../../../roms-loader/rom-set.ts";
import type { Target } from "../../../tapes/common/config.ts";
import type { RomLibrary } from "../../player/roms.ts";
import { records } from "../../storage/persistence.ts";

/** The ROMs that come with the page. */
export const suppliedRoms = signal<readonly RomImage[]>([]);
const ownRoms = computed(() => records.value.roms);

export const romLibrary = computed((): RomLibrary => {
  const own = ownRoms.value.map((record) => ({ ...record, title: record.name }));
  const ownOfSocket = ({ machine, role }: RomImage): typeof own =>
    own.filter((rom) => rom.machine === machine && rom.role === role);
  // A supplied ROM has no record. It has been chosen if all its rivals have been passed over.
  const isChosen = (supplied: RomImage): boolean => ownOfSocket(supplied).every((rom) => rom.isChosen === false);
  return {
    images: [...suppliedRoms.value, ...own],
    preferred: [
      ...own.filter((rom) => rom.isChosen),
      ...suppliedRoms.value.filter((rom) => ownOfSocket(rom).length > 0 && isChosen(rom)),
    ],
  };
});

export function hasRoms(target: Target): boolean {
  return missingRoms(romLibrary.value.images, target).length === 0;
}

export function isSameImage(one: Rom, other: Rom | undefined): boolean {
  return one.revision === undefined ? one.bytes === other?.bytes : one.revision === other?.revision;
}
