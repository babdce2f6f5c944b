// How the 6847 turns bytes into dots. It is wired as Motorola suggests: GM0 also drives INT/EXT, and data bits 7
// and 6 also drive A/S and INV.
import { paintDots, rgb } from "../io/display.ts";
import { CELL_ROWS, FONT } from "./vdg6847-font.ts";

/** A mode is the five pins A/G, GM2, GM1, GM0 and CSS, from the top bit down. */
export const GRAPHICS = 0x10;
const GM0 = 0x02;
const COLOUR_SET = 0x01;

export const SEMIGRAPHIC = 0x80;
const INVERSE = 0x40;
export const CHARACTER_CODE = 0x3f;

const GREEN = rgb(28, 213, 16);
const YELLOW = rgb(226, 219, 15);
const BLUE = rgb(3, 32, 255);
const RED = rgb(226, 32, 10);
const BUFF = rgb(225, 225, 215);
const CYAN = rgb(22, 208, 200);
const MAGENTA = rgb(215, 45, 226);
const ORANGE = rgb(255, 115, 20);
const BLACK = rgb(0, 0, 0);
const DARK_GREEN = rgb(0, 52, 0);
const DARK_ORANGE = rgb(60, 20, 0);
const BRIGHT_ORANGE = rgb(255, 187, 68);
/** The two colour sets, one after the other. */
const COLOURS = Int32Array.of(GREEN, YELLOW, BLUE, RED, BUFF, CYAN, MAGENTA, ORANGE);

/** RG6 in black and buff. Its dots come at twice the NTSC colour carrier, so a television sees pairs as colours. */
export const ARTIFACT_MODE = 0x1f;
const ARTIFACT_BLUE = rgb(0, 128, 255);
const ARTIFACT_RED = rgb(255, 96, 16);
/** The colour of each pair of dots, for either phase of the carrier. */
export const ARTIFACTS: Readonly<Record<string, Int32Array | undefined>> = {
  "blue-red": Int32Array.of(BLACK, ARTIFACT_BLUE, ARTIFACT_RED, BUFF),
  "red-blue": Int32Array.of(BLACK, ARTIFACT_RED, ARTIFACT_BLUE, BUFF),
};

/** By GM2-GM0. */
const GRAPHICS_MODES = [
  /* CG1  64 x 64  */ { bytesAcross: 16, linesPerRow: 3 },
  /* RG1 128 x 64  */ { bytesAcross: 16, linesPerRow: 3 },
  /* CG2 128 x 64  */ { bytesAcross: 32, linesPerRow: 3 },
  /* RG2 128 x 96  */ { bytesAcross: 16, linesPerRow: 2 },
  /* CG3 128 x 96  */ { bytesAcross: 32, linesPerRow: 2 },
  /* RG3 128 x 192 */ { bytesAcross: 16, linesPerRow: 1 },
  /* CG6 128 x 192 */ { bytesAcross: 32, linesPerRow: 1 },
  /* RG6 256 x 192 */ { bytesAcross: 32, linesPerRow: 1 },
];
const TEXT_MODE = { bytesAcross: 32, linesPerRow: CELL_ROWS };

export function layoutOf(mode: number): { bytesAcross: number; linesPerRow: number } {
  return mode & GRAPHICS ? GRAPHICS_MODES[(mode >> 1) & 7] : TEXT_MODE;
}

export function borderColour(mode: number): number {
  return mode & GRAPHICS ? COLOURS[firstColour(mode)] : BLACK;
}

/** Paints one cell. `row` is the row within a character, and `byte` has been through `stretch` if the mode is wide. */
export function paintCell(pixels: Int32Array, at: number, mode: number, row: number, byte: number): void {
  if (!(mode & GRAPHICS)) (byte & SEMIGRAPHIC ? paintBlocks : paintCharacter)(pixels, at, mode, row, byte);
  else if (mode & GM0) paintDots(pixels, at, byte, COLOURS[firstColour(mode)], mode & COLOUR_SET ? BLACK : DARK_GREEN);
  else paintPairs(pixels, at, byte, COLOURS, firstColour(mode));
}

/** Where a line has 16 bytes, each covers two cells. This makes a whole byte of one cell's half. */
export function stretch(mode: number, byte: number, cell: number): number {
  const half = (byte >> (cell & 1 ? 0 : 4)) & 0x0f;
  if (mode & GM0) return 3 * ((half & 1) + 2 * (half & 2) + 4 * (half & 4) + 8 * (half & 8));
  return 0x50 * (half >> 2) + 0x05 * (half & 3);
}

function firstColour(mode: number): number {
  return (mode & COLOUR_SET) * 4;
}

function paintCharacter(pixels: Int32Array, at: number, mode: number, row: number, byte: number): void {
  const orange = mode & COLOUR_SET;
  // With no external character generator, "external" characters show the byte itself on every row.
  const dots = mode & GM0 ? byte : FONT[(byte & CHARACTER_CODE) * CELL_ROWS + row];
  paintDots(
    pixels,
    at,
    byte & INVERSE ? ~dots : dots,
    orange ? BRIGHT_ORANGE : GREEN,
    orange ? DARK_ORANGE : DARK_GREEN,
  );
}

/** Semigraphics: two blocks across, and two or three down. */
function paintBlocks(pixels: Int32Array, at: number, mode: number, row: number, byte: number): void {
  const sixBlocks = mode & GM0;
  const pair = byte >> (sixBlocks ? 4 - 2 * (row >> 2) : row < CELL_ROWS / 2 ? 2 : 0);
  const colour = sixBlocks ? firstColour(mode) + (byte >> 6) : (byte >> 4) & 7;
  paintDots(pixels, at, (pair & 2 ? 0xf0 : 0) | (pair & 1 ? 0x0f : 0), COLOURS[colour], BLACK);
}

export function paintPairs(pixels: Int32Array, at: number, pairs: number, colours: Int32Array, first: number): void {
  pixels[at] = pixels[at + 1] = colours[first + (pairs >> 6)];
  pixels[at + 2] = pixels[at + 3] = colours[first + ((pairs >> 4) & 3)];
  pixels[at + 4] = pixels[at + 5] = colours[first + ((pairs >> 2) & 3)];
  pixels[at + 6] = pixels[at + 7] = colours[first + (pairs & 3)];
}
