import type { ModelTable } from "../model-row.ts";
import { BBC_KEYBOARD } from "./keyboard.ts";
import { BBC_DISPLAY } from "./television.ts";

export const BBC_MODELS: ModelTable = {
  b: { ticksPerSecond: 2_000_000, ticksPerCycle: 1, display: BBC_DISPLAY, keyboard: BBC_KEYBOARD, options: {} },
};
