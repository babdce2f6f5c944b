import type { DisplayShape } from "../io/display.ts";

export const CELL_PIXELS = 8;
/** The part of the raster that is shown, in cells from the middle of line sync and lines from the start of field sync. */
export const FIRST_CELL = 18;
export const CELLS = 96;
export const FIRST_LINE = 22;
export const LINES = 276;
export const WIDTH = CELLS * CELL_PIXELS;

/** Pixels are 16 MHz wide, as in mode 0, and each line is two rows, for the two fields of teletext. */
export const BBC_DISPLAY: DisplayShape = { width: WIDTH, height: 2 * LINES, pixelAspect: 14.75 / 16 };
