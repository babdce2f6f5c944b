import { assignRom, recognise } from "../../roms-loader/recognise.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { SOCKETS } from "../../roms-loader/sockets.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { allFive, machine, records, romImages, romShelf, suppliedRoms } from "../state.ts";
import { keep, Versions } from "./keeping.ts";
import { chooseMachine } from "./machines.ts";
import { tell, warn } from "./notices.ts";
import { ask, showMachine } from "./page.ts";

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

/** Keeps images, and switches on a machine that they complete. */
export async function addRoms(images: readonly RomImage[]): Promise<void> {
  const before = romShelf.value;
  const fresh = images.filter(({ revision }) => !revision || romImages.value.every((rom) => rom.revision !== revision));
  await Promise.all(
    fresh.map(({ machine, role, revision, title, bytes }) =>
      keep("roms", { name: title, machine, role, revision, bytes }),
    ),
  );
  const completed = MACHINE_IDS.filter((id) => before[id].roms === undefined && romShelf.value[id].roms !== undefined);
  const titles = [...new Set(images.map(({ title }) => title))].join("; ");
  tell(completed.length > 0 ? `The ${listOf(completed)} can now be switched on.` : `Recognised and kept: ${titles}.`);
  const warnings = MACHINE_IDS.flatMap((id) =>
    romShelf.value[id].warnings.filter((one) => !before[id].warnings.includes(one)),
  );
  for (const warning of warnings) warn(warning);
  if (completed.length === 1 && !allFive.value) chooseMachine(completed[0]);
  if (completed.includes(machine.value)) showMachine();
}

/** Asks where an image that we do not recognise belongs. */
export function offerSockets(file: NamedBytes): void {
  const machines = [...new Set([machine.value, ...MACHINE_IDS])];
  const offers = machines.flatMap((id) =>
    SOCKETS[id]
      .filter(({ size }) => size === file.bytes.length)
      .map(({ role, title }) => ({
        label: `${MACHINE_NAMES[id]}: ${title}`,
        action: async () => {
          chooseMachine(id);
          await addRoms([assignRom(file, id, role)]);
        },
      })),
  );
  ask(`${file.name} is the size of a ROM, but not one that we know. Where does it go?`, offers);
}

/** Puts one of several images into its socket, in place of the newest. */
export async function chooseRom({ machine, role, title }: RomImage): Promise<void> {
  const rivals = records.value.roms.filter((rom) => rom.machine === machine && rom.role === role);
  await Promise.all(rivals.map((rom) => new Versions("roms", rom).save({ ...rom, isChosen: rom.name === title })));
}
