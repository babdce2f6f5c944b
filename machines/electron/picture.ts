import { GRAPHICS_LINES, SLOT_TICKS } from "./timing.ts";

/** A slot is a microsecond of a line. */
export const ACTIVE_SLOTS = 40;
export const SLOT_WIDTH = SLOT_TICKS;

/** The border is always black, so it is never drawn. */
export const BORDER_WIDTH = 32;
export const BORDER_LINES = 12;
export const PICTURE_WIDTH = ACTIVE_SLOTS * SLOT_WIDTH + 2 * BORDER_WIDTH;
export const PICTURE_HEIGHT = GRAPHICS_LINES + 2 * BORDER_LINES;
