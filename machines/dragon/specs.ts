import { SLOW_CYCLE_TICKS } from "../chips/sam6883.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../chips/vdg6847-picture.ts";
import type { DisplayShape } from "../io/display.ts";
import type { ModelRow, ModelTable } from "../model-row.ts";
import { COCO_KEYBOARD, DRAGON_KEYBOARD } from "./keyboard.ts";

/** A PAL Dragon's crystal is a little slower than the American one, to bring its lines near 64 microseconds. */
const PAL_CRYSTAL_HZ = 14_218_000;
const NTSC_CRYSTAL_HZ = 14_318_180;
const PAL_SQUARE_DOTS_PER_SECOND = 7_375_000;
const NTSC_SQUARE_DOTS_PER_SECOND = 6_136_364;

function picture(crystalHz: number, squareDotsPerSecond: number): DisplayShape {
  return { width: PICTURE_WIDTH, height: PICTURE_HEIGHT, pixelAspect: squareDotsPerSecond / (crystalHz / 2) };
}

const DRAGON: ModelRow = {
  ticksPerSecond: PAL_CRYSTAL_HZ,
  ticksPerCycle: SLOW_CYCLE_TICKS,
  display: picture(PAL_CRYSTAL_HZ, PAL_SQUARE_DOTS_PER_SECOND),
  keyboard: DRAGON_KEYBOARD,
  options: { joystick: { title: "Joystick port", values: ["right", "left"] } },
};

export const DRAGON_MODELS: ModelTable = {
  "32": DRAGON,
  "64": DRAGON,
  coco: {
    ...DRAGON,
    ticksPerSecond: NTSC_CRYSTAL_HZ,
    display: picture(NTSC_CRYSTAL_HZ, NTSC_SQUARE_DOTS_PER_SECOND),
    keyboard: COCO_KEYBOARD,
    // A real one comes up either way round, and games ask for RESET to be pressed until it is right.
    options: { ...DRAGON.options, artifacts: { title: "PMODE 4 colours", values: ["blue-red", "red-blue", "off"] } },
  },
};
