// A cell is half a microsecond of the RGB signal, packed into one number, so that it is cheap to make and to compare.
// A bitmap cell is eight colours of three bits, the leftmost lowest. A teletext cell is half of a character: six half
// dots as one field shows them, six as the other does, the ink, the paper, and a flag.
import { HALF_DOTS } from "../chips/saa5050-shapes.ts";
import { INK_SHIFT } from "../chips/saa5050.ts";
import { rgb } from "../io/display.ts";
import { CELL_PIXELS } from "./picture.ts";

export const COLOUR_BITS = 3;
export const BLACK_CELL = 0;

const TELETEXT = 1 << 30;
const HALF_CHARACTER = 0x3f;
const CELL_DOTS = HALF_CHARACTER | (HALF_CHARACTER << HALF_DOTS);
const RIGHT_HALF_SHIFT = HALF_DOTS / 2;
const INK_AND_PAPER = 0x3f << INK_SHIFT;
const ALL_PIXELS = (1 << (CELL_PIXELS * COLOUR_BITS)) - 1;

/** Three half dots span four pixels. For each three, how many thirds of each pixel are ink. */
const INK_THIRDS = Uint8Array.from({ length: 8 * 4 }, (_, index) => {
  const [left, middle, right] = [2, 3, 4].map((bit) => (index >> bit) & 1);
  return [3 * left, left + 2 * middle, 2 * middle + right, 3 * right][index & 3];
});

const GAMMA = 2.2;
/** For each paper and ink, the colours of a pixel that is none to three thirds ink. Light is mixed, not voltage. */
const BLENDS = Int32Array.from({ length: 64 * 4 }, (_, index) => {
  const thirds = index & 3;
  const gun = (bit: number): number => {
    const light = ((index >> (2 + bit)) & 1) * thirds + ((index >> (5 + bit)) & 1) * (3 - thirds);
    return Math.round(0xff * (light / 3) ** (1 / GAMMA));
  };
  return rgb(gun(0), gun(1), gun(2));
});
const COLOURS = Int32Array.from({ length: 8 }, (_, colour) => BLENDS[4 * colour + 3]);

/** The left half of what the SAA5050 gives for a character. */
export function leftCell(character: number): number {
  return TELETEXT | (character & (INK_AND_PAPER | CELL_DOTS));
}

export function rightCell(character: number): number {
  return TELETEXT | (character & INK_AND_PAPER) | ((character >> RIGHT_HALF_SHIFT) & CELL_DOTS);
}

/** A character that has one field's dots, 0 or 1, on both of its rows. */
export function oneField(character: number, field: number): number {
  const dots = (character >> (field * HALF_DOTS)) & ((1 << HALF_DOTS) - 1);
  return (character & INK_AND_PAPER) | dots | (dots << HALF_DOTS);
}

export function inverted(cell: number): number {
  return cell ^ (cell & TELETEXT ? INK_AND_PAPER : ALL_PIXELS);
}

/** Paints a cell's two rows of pixels, which start at `upper` and `lower`. */
export function paintCell(cell: number, pixels: Int32Array, upper: number, lower: number): void {
  if (cell & TELETEXT) {
    const blends = 4 * ((cell & INK_AND_PAPER) >> INK_SHIFT);
    paintHalfDots(cell, blends, pixels, upper);
    paintHalfDots(cell >> HALF_DOTS, blends, pixels, lower);
    return;
  }
  paintBitmapRow(cell, pixels, upper);
  paintBitmapRow(cell, pixels, lower);
}

export function paintBitmapRow(cell: number, pixels: Int32Array, at: number): void {
  pixels[at] = COLOURS[cell & 7];
  pixels[at + 1] = COLOURS[(cell >> COLOUR_BITS) & 7];
  pixels[at + 2] = COLOURS[(cell >> (2 * COLOUR_BITS)) & 7];
  pixels[at + 3] = COLOURS[(cell >> (3 * COLOUR_BITS)) & 7];
  pixels[at + 4] = COLOURS[(cell >> (4 * COLOUR_BITS)) & 7];
  pixels[at + 5] = COLOURS[(cell >> (5 * COLOUR_BITS)) & 7];
  pixels[at + 6] = COLOURS[(cell >> (6 * COLOUR_BITS)) & 7];
  pixels[at + 7] = COLOURS[(cell >> (7 * COLOUR_BITS)) & 7];
}

function paintHalfDots(dots: number, blends: number, pixels: Int32Array, at: number): void {
  const left = 4 * (dots & 7);
  const right = 4 * ((dots >> 3) & 7);
  for (let x = 0; x < 4; x++) {
    pixels[at + x] = BLENDS[blends + INK_THIRDS[left + x]];
    pixels[at + 4 + x] = BLENDS[blends + INK_THIRDS[right + x]];
  }
}
