import { configOf, familyOf, modelOf, SUPER_EXPANDER, type Target } from "../common/config.ts";
import type { MachineId } from "../common/machine-id.ts";
import { BBC_BASIC } from "./bbc/dialect.ts";
import type { Dialect } from "./dialect.ts";
import { COMMODORE_BASIC, SUPER_EXPANDER_BASIC } from "./microsoft/commodore.ts";
import { COCO_BASIC, DRAGON_BASIC } from "./microsoft/dragon.ts";
import { SINCLAIR_128_BASIC, SINCLAIR_BASIC } from "./sinclair/dialect.ts";

/** The BASIC of each family's usual model. */
export const DIALECTS: Record<MachineId, Dialect> = {
  spectrum: SINCLAIR_BASIC,
  bbc: BBC_BASIC,
  electron: BBC_BASIC,
  vic20: COMMODORE_BASIC,
  dragon: DRAGON_BASIC,
};

export function dialectFor(target: Target): Dialect {
  const machine = familyOf(target);
  const model = modelOf(target);
  if (machine === "spectrum" && (model === "128k" || model === "plus2")) return SINCLAIR_128_BASIC;
  if (machine === "vic20" && configOf(target).options.basic === SUPER_EXPANDER.basic) return SUPER_EXPANDER_BASIC;
  return machine === "dragon" && model === "coco" ? COCO_BASIC : DIALECTS[machine];
}
