import { MODELS } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { realRoms } from "./roms.ts";

/** An operator at a machine with its real ROMs, just switched on. It draws and sounds only if asked to. */
export function switchOn(id: MachineId, { output = false, options = {}, roms = realRoms(id) } = {}) {
  const operator = new Operator(MODELS[id].create(roms, options));
  operator.machine.display.enabled = operator.machine.speaker.enabled = output;
  return operator;
}

/** The same, with a listing put into memory and RUN about to be typed. */
export function aboutToRun(id: MachineId, listing: string, settings = {}) {
  return switchOn(id, settings).install(DIALECTS[id].tokenise(listing)).enter("RUN");
}

/** Text with no white space, since the machines space their numbers differently. */
export const squeezed = (text: string | string[]) => [text].flat().join("").replace(/\s/g, "");
