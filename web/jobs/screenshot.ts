import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { ProgramFile } from "../player/protocol.ts";
import type { RomLibrary } from "../player/roms.ts";
import { FAMILIES } from "../player/worker/families.ts";
import { MachineFactory } from "../player/worker/machine-factory.ts";
import { closeUpOf, DRAWING_SECONDS } from "../player/worker/screenshots.ts";

/** A card's program runs until it waits for a key, or for this long. */
const DEMONSTRATION_SECONDS = 8;

export async function screenshotOf(
  file: ProgramFile,
  keys: string,
  machine: MachineId,
  roms: RomLibrary,
): Promise<Uint8Array> {
  const operator = new MachineFactory(await FAMILIES[machine](), roms).holding(file);
  operator.enter("RUN").type(keys);
  operator.run(DEMONSTRATION_SECONDS);
  operator.machine.display.enabled = true;
  operator.advance(DRAWING_SECONDS);
  return closeUpOf(operator.machine.display);
}
