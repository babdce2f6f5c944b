import { computed } from "@preact/signals";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import { runJob } from "../../jobs/client.ts";
import type { ProgramChoice } from "../../jobs/types.ts";
import { recordWithId } from "../../storage/persistence.ts";
import { machine } from "../machines/state.ts";
import { hasRoms, romLibrary } from "../roms/state.ts";

/** Pictures are taken one at a time, so that other work can get in between. */
let queue: Promise<unknown> = Promise.resolve();
const addresses = new Map<string, string>();

/** Cards show programs on the front machine, or on another if that lacks its ROMs. */
export const picturedMachine = computed(() => [machine.value, ...MACHINE_IDS].find((id) => hasRoms(id)));

/** The address of a picture of a program's screen, which is taken by running it, if it is still wanted by then. */
export async function pictureOf(
  { book, program }: ProgramChoice,
  id: MachineId,
  isWanted: () => boolean,
): Promise<string | undefined> {
  const key = `${book} ${program.id} ${id}`;
  const take = async (): Promise<void> => {
    const roms = romLibrary.value;
    if (!hasRoms(id) || addresses.has(key) || !isWanted()) return;
    const png = await runJob("library", (jobs) => jobs.screenshot(recordWithId("books", book), program.id, id, roms));
    addresses.set(key, URL.createObjectURL(new Blob([png as BlobPart])));
  };
  // A card without a picture is no cause for alarm: running the program will say what is wrong with it.
  if (!addresses.has(key)) await (queue = queue.then(take).catch(() => {}));
  return addresses.get(key);
}
