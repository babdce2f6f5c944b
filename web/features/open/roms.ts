import { assignRom } from "../../../roms-loader/recognise.ts";
import type { RomImage } from "../../../roms-loader/rom-set.ts";
import { socketsFor } from "../../../roms-loader/sockets.ts";
import { MACHINE_IDS, MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import { ask } from "../../ui/dialogs.ts";
import { showMachine } from "../../ui/layout.ts";
import { chooseMachine } from "../machines/actions.ts";
import { allFive, instanceOf, machine } from "../machines/state.ts";
import { keepRoms } from "../roms/actions.ts";

/** Keeps images, and brings a machine that they complete to the front. */
export async function addRoms(images: readonly RomImage[]): Promise<void> {
  const completed = await keepRoms(images);
  const families = [...new Set(completed.map((model) => model.machine))];
  if (families.length === 1 && !allFive.value) chooseMachine(families[0]);
  if (families.includes(machine.value)) showMachine();
}

/** Asks where an image that we do not recognise belongs. */
export function offerSockets(file: NamedBytes): void {
  const machines = [...new Set([machine.value, ...MACHINE_IDS])];
  const offers = machines.flatMap((id) =>
    socketsFor(instanceOf(id).config.value)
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
