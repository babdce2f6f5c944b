import type { ModelTable } from "../model-row.ts";
import { ELECTRON_KEYBOARD } from "./keyboard.ts";
import { CRYSTAL_HZ, CYCLE_TICKS } from "./timing.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "./picture.ts";

const SQUARE_DOTS_PER_SECOND = 7_375_000;

export const ELECTRON_MODELS: ModelTable = {
  electron: {
    ticksPerSecond: CRYSTAL_HZ,
    ticksPerCycle: CYCLE_TICKS,
    display: { width: PICTURE_WIDTH, height: PICTURE_HEIGHT, pixelAspect: SQUARE_DOTS_PER_SECOND / CRYSTAL_HZ },
    keyboard: ELECTRON_KEYBOARD,
    options: {},
  },
};
