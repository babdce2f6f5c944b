import { letterDots } from "./saa5050-font.ts";

/** A shape is a character code added to one of these. */
export const LETTERS = 0;
export const CONTIGUOUS = 0x80;
export const SEPARATED = 0x100;
export const SHAPE_COUNT = 0x180;

export const SPACE = 0x20;
/** Codes without this bit are letters even among graphics. */
export const MOSAIC = 0x20;
export const LINES = 10;
/** Across a character. Rounding works in halves of a dot. */
export const HALF_DOTS = 12;
/** Each shape has ten lines at normal height, and then twenty at double height. */
export const SHAPE_LINES = 3 * LINES;

/** For each line of a mosaic, the bits of the code that light its left and right blocks. */
const BLOCK_BITS = [0, 0, 0, 1, 1, 1, 1, 2, 2, 2].map((band) => [[0x01, 0x04, 0x10][band], [0x02, 0x08, 0x40][band]]);
const GAP_LINES = [2, 6, 9];

function mosaicDots(code: number, line: number, separated: boolean): number {
  if (separated && GAP_LINES.includes(line)) return 0;
  const [left, right] = BLOCK_BITS[line];
  const block = separated ? 0b110 : 0b111;
  return (code & left ? block : 0) | (code & right ? block << 3 : 0);
}

function toHalfDots(dots: number): number {
  let halves = 0;
  for (let dot = 0; dot < HALF_DOTS / 2; dot++) if (dots & (1 << dot)) halves |= 3 << (2 * dot);
  return halves;
}

/** Where a dot touches one on the neighbouring line only at a corner, half a dot is added to smooth the diagonal. */
function rounded(line: number, neighbour: number): number {
  const onlyHere = line & ~neighbour;
  const onlyThere = neighbour & ~line;
  return line | (onlyThere & ((onlyHere << 1) | (onlyHere >> 1)));
}

/** One of a shape's twenty half lines. The upper half of a line is rounded against the line above, the lower below. */
function halfLine(shape: number, half: number): number {
  const code = shape & 0x7f;
  const line = half >> 1;
  if (code < SPACE) return 0;
  if (shape >= CONTIGUOUS && code & MOSAIC) return toHalfDots(mosaicDots(code, line, shape >= SEPARATED));
  return rounded(toHalfDots(letterDots(code, line)), toHalfDots(letterDots(code, half & 1 ? line + 1 : line - 1)));
}

/** Each line of each shape: twelve half dots as one field shows it, and above them twelve as the other does. */
export const SHAPES = new Int32Array(SHAPE_COUNT * SHAPE_LINES);
let isFilled = false;

/** Fills in `SHAPES`, which takes too long to do for a machine that has no use for them. */
export function prepareShapes(): void {
  if (isFilled) return;
  isFilled = true;
  for (let shape = 0; shape < SHAPE_COUNT; shape++) {
    for (let half = 0; half < 2 * LINES; half++) {
      const dots = halfLine(shape, half);
      SHAPES[shape * SHAPE_LINES + (half >> 1)] |= dots << (half & 1 ? HALF_DOTS : 0);
      SHAPES[shape * SHAPE_LINES + LINES + half] = dots | (dots << HALF_DOTS);
    }
  }
}
