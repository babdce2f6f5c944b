import { PICTURE } from "../chips/vic6561-painter.ts";
import type { ModelTable } from "../model-row.ts";
import { VIC20_KEYBOARD } from "./keyboard.ts";
import { EXPANSIONS } from "./memory.ts";

/** A quarter of the PAL colour carrier. */
const CYCLES_PER_SECOND = 1_108_405;

export const VIC20_MODELS: ModelTable = {
  pal: {
    ticksPerSecond: CYCLES_PER_SECOND,
    ticksPerCycle: 1,
    display: PICTURE,
    keyboard: VIC20_KEYBOARD,
    options: { expansion: { title: "RAM expansion", values: Object.keys(EXPANSIONS), strict: true } },
  },
};
