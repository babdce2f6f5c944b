import { ACTIVE_LINES } from "./vdg6847-sync.ts";

export const CELLS_ACROSS = 32;
export const CELL_WIDTH = 8;

/** As much of the border as a television shows. */
export const BORDER_CELLS = 4;
export const BORDER_LINES = 24;
export const VISIBLE_CELLS = CELLS_ACROSS + 2 * BORDER_CELLS;

export const PICTURE_WIDTH = VISIBLE_CELLS * CELL_WIDTH;
export const PICTURE_HEIGHT = ACTIVE_LINES + 2 * BORDER_LINES;
