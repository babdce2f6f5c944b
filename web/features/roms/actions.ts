import { batch } from "@preact/signals";
import type { RomImage } from "../../../roms-loader/rom-set.ts";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import { romsFor } from "../../player/roms.ts";
import { amend, keep, records } from "../../storage/persistence.ts";
import type { RomRecord } from "../../storage/records.ts";
import { notify, warn } from "../../ui/notices.ts";
import { EVERY_ROM_SET, titleOfRomSet } from "./rom-sets.ts";
import { hasRoms, isSameImage, romLibrary } from "./state.ts";

const listOf = (names: readonly string[]): string => new Intl.ListFormat("en-GB").format(names);

/** Keeps images, and gives the models that they complete. */
export async function keepRoms(images: readonly RomImage[]): Promise<MachineConfig[]> {
  const warnings = (): string[] => EVERY_ROM_SET.flatMap((model) => romsFor(romLibrary.value, model)?.warnings ?? []);
  const [lacking, oldWarnings] = [EVERY_ROM_SET.filter((model) => !hasRoms(model)), warnings()];
  const isHeld = (image: RomImage): boolean =>
    romLibrary.value.images.some((rom) => rom.machine === image.machine && isSameImage(image, rom));
  const keepImage = ({ machine, role, revision, title, bytes }: RomImage): Promise<RomRecord> =>
    keep("roms", { name: title, machine, role, revision, bytes });
  // All at once, or a machine would come on with the first that fit it, and then start again with the best.
  await Promise.all(batch(() => images.filter((image) => !isHeld(image)).map(keepImage)));
  const completed = lacking.filter(hasRoms);
  const titles = [...new Set(images.map(({ title }) => title))].join("; ");
  notify(
    completed.length > 0
      ? `The ${listOf(completed.map(titleOfRomSet))} can now be switched on.`
      : `Recognised and kept: ${titles}.`,
  );
  for (const warning of warnings()) if (!oldWarnings.includes(warning)) warn(warning);
  return completed;
}

/** Puts one of several images into its socket, in place of the newest. */
export async function chooseRom(image: RomImage): Promise<void> {
  const rivals = records.value.roms.filter((rom) => rom.machine === image.machine && rom.role === image.role);
  // The chosen one goes first, so that no third is in the socket meanwhile.
  for (const rom of rivals.toSorted((a, b) => Number(isSameImage(image, b)) - Number(isSameImage(image, a)))) {
    await amend("roms", rom, { isChosen: isSameImage(image, rom) });
  }
}
