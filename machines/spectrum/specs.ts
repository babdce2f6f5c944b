import type { ModelTable } from "../model-row.ts";
import { SPECTRUM_KEYBOARD } from "./keyboard.ts";
import { TICKS_PER_SECOND } from "./timing.ts";
import { SPECTRUM_DISPLAY } from "./video.ts";

export const SPECTRUM_MODELS: ModelTable = {
  "48k": {
    ticksPerSecond: TICKS_PER_SECOND,
    ticksPerCycle: 1,
    display: SPECTRUM_DISPLAY,
    keyboard: SPECTRUM_KEYBOARD,
    options: {},
  },
};
