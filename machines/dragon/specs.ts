import { SLOW_CYCLE_TICKS } from "../chips/sam6883.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../chips/vdg6847.ts";
import type { ModelTable } from "../model-row.ts";
import { DRAGON_KEYBOARD } from "./keyboard.ts";

/** A PAL Dragon's crystal is a little slower than the American one, to bring its lines near 64 microseconds. */
const CRYSTAL_HZ = 14_218_000;
const SQUARE_DOTS_PER_SECOND = 7_375_000;

export const DRAGON_MODELS: ModelTable = {
  "32": {
    ticksPerSecond: CRYSTAL_HZ,
    ticksPerCycle: SLOW_CYCLE_TICKS,
    display: { width: PICTURE_WIDTH, height: PICTURE_HEIGHT, pixelAspect: SQUARE_DOTS_PER_SECOND / (CRYSTAL_HZ / 2) },
    keyboard: DRAGON_KEYBOARD,
    options: { joystick: { title: "Joystick port", values: ["right", "left"] } },
  },
};
