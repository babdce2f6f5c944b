import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { type Target, withOptions } from "../../tapes/common/config.ts";
import { realRoms } from "./roms.ts";

/** An operator at a machine with its real ROMs, just switched on. It draws and sounds only if asked to. */
export function switchOn(
  target: Target,
  { output = false, options = {}, roms = realRoms(withOptions(target, options)) } = {},
) {
  const operator = new Operator(createMachine(withOptions(target, options), roms));
  operator.machine.display.enabled = operator.machine.speaker.enabled = output;
  return operator;
}

/** The same, with a listing put into memory and RUN about to be typed. */
export function aboutToRun(target: Target, listing: string, settings = {}) {
  return switchOn(target, settings).install(dialectFor(target).tokenise(listing)).enter("RUN");
}

/** Text with no white space, since the machines space their numbers differently. */
export const squeezed = (text: string | string[]) => [text].flat().join("").replace(/\s/g, "");
