import { fittedWith } from "../../../machines/launch/slots.ts";
import { assignRom } from "../../../roms-loader/recognise.ts";
import type { RomImage } from "../../../roms-loader/rom-set.ts";
import { fitsSocket, socketsFor } from "../../../roms-loader/sockets.ts";
import { MACHINE_IDS, MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import { keep } from "../../storage/persistence.ts";
import { ask } from "../../ui/dialogs.ts";
import { showMachine } from "../../ui/layout.ts";
import { insertMedium, runMedium } from "../discs/actions.ts";
import { chooseMachine } from "../machines/actions.ts";
import { allFive, instanceOf, machine } from "../machines/state.ts";
import { preferredOptions } from "../machines/wishes.ts";
import { keepRoms } from "../roms/actions.ts";
import { hasRoms } from "../roms/state.ts";

const SPECTRUM_CARTRIDGE_BYTES = 0x4000;

/** Keeps images, and brings a machine that they complete to the front. */
export async function addRoms(images: readonly RomImage[]): Promise<void> {
  const completed = await keepRoms(images);
  const families = [...new Set(completed.map((model) => model.machine))];
  for (const instance of families.map(instanceOf)) {
    const isIdle = !hasRoms(instance.config.value) && instance.awaitingRoms === undefined;
    if (isIdle) instance.fitted.value = { machine: instance.machine, options: preferredOptions(instance.machine) };
  }
  if (families.length === 1 && !allFive.value) chooseMachine(families[0]);
  if (families.includes(machine.value)) showMachine();
}

export async function addSidewaysRom(file: NamedBytes): Promise<void> {
  await insertMedium(await keep("media", { ...file, machine: "bbc", kind: "sideways" }));
}

/** Asks where an image that we do not recognise belongs. */
export function offerSockets(file: NamedBytes): void {
  const { length } = file.bytes;
  const machines = [...new Set([machine.value, ...MACHINE_IDS])];
  const offers = machines.flatMap((id) =>
    socketsFor(fittedWith(instanceOf(id).config.value, "disc") ?? instanceOf(id).config.value)
      .filter((socket) => fitsSocket(file.bytes, socket))
      .map(({ role, title }) => ({
        label: `${MACHINE_NAMES[id]}: ${title}`,
        action: async () => {
          chooseMachine(id);
          await addRoms([assignRom(file, id, role)]);
        },
      })),
  );
  const asCartridge = async (): Promise<void> =>
    runMedium(await keep("media", { ...file, machine: "spectrum", kind: "cartridge" }));
  ask(`${file.name} is the size of a ROM, but not one that we know. Where does it go?`, [
    ...offers,
    { label: "A sideways socket of the BBC Micro", action: () => addSidewaysRom(file) },
    ...(length === SPECTRUM_CARTRIDGE_BYTES
      ? [{ label: "The ZX Spectrum's cartridge port", action: asCartridge }]
      : []),
  ]);
}
