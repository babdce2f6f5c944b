import { recognise } from "../../../roms-loader/recognise.ts";
import type { RomImage } from "../../../roms-loader/rom-set.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import { keep, records, RecordWriter } from "../../storage/persistence.ts";
import { notify, warn } from "../../ui/notices.ts";
import { romImages, romSets, suppliedRoms } from "./state.ts";

const listOf = (ids: readonly MachineId[]): string =>
  new Intl.ListFormat("en-GB").format(ids.map((id) => MACHINE_NAMES[id]));

/** The build puts the Spectrum's ROM beside the page. If it cannot be had, the Spectrum asks for it like any other. */
export async function fetchSuppliedRom(): Promise<void> {
  try {
    suppliedRoms.value = recognise(new Uint8Array(await (await fetch("./spectrum.rom")).arrayBuffer()));
  } catch {
    suppliedRoms.value = [];
  }
}

/** Keeps images, and gives the machines that they complete. */
export async function keepRoms(images: readonly RomImage[]): Promise<MachineId[]> {
  const before = romSets.value;
  const fresh = images.filter(({ revision }) => !revision || romImages.value.every((rom) => rom.revision !== revision));
  await Promise.all(
    fresh.map(({ machine, role, revision, title, bytes }) =>
      keep("roms", { name: title, machine, role, revision, bytes }),
    ),
  );
  const completed = MACHINE_IDS.filter((id) => before[id].roms === undefined && romSets.value[id].roms !== undefined);
  const titles = [...new Set(images.map(({ title }) => title))].join("; ");
  notify(completed.length > 0 ? `The ${listOf(completed)} can now be switched on.` : `Recognised and kept: ${titles}.`);
  const warnings = MACHINE_IDS.flatMap((id) =>
    romSets.value[id].warnings.filter((one) => !before[id].warnings.includes(one)),
  );
  for (const warning of warnings) warn(warning);
  return completed;
}

/** Puts one of several images into its socket, in place of the newest. */
export async function chooseRom({ machine, role, title }: RomImage): Promise<void> {
  const rivals = records.value.roms.filter((rom) => rom.machine === machine && rom.role === role);
  await Promise.all(rivals.map((rom) => new RecordWriter("roms", rom).save({ ...rom, isChosen: rom.name === title })));
}
