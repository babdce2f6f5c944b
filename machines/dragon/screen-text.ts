import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { CELL_ROWS } from "../chips/vdg6847-font.ts";
import { CHARACTER_CODE, GRAPHICS, SEMIGRAPHIC } from "../chips/vdg6847-modes.ts";
import { CELLS_ACROSS } from "../chips/vdg6847-picture.ts";

const TEXT_ROWS = 16;
const NO_CHARACTER = "▒";
/** The bytes whose dots are all of one colour. */
const PLAIN_BYTES = [0x00, 0x55, 0xaa, 0xff];

/**
 * `lines` has the bytes that the VDG is given for each line of the picture. Lower case shows, and so reads, as
 * capitals. In graphics, a cell of one colour reads as a space.
 */
export function readScreen(lines: readonly Uint8Array[], mode: number): string[] {
  const readCell = (column: number, row: number): string => {
    const bytes = lines
      .slice(row * CELL_ROWS, (row + 1) * CELL_ROWS)
      .map((line) => line[Math.floor((column * line.length) / CELLS_ACROSS)]);
    const [byte] = bytes;
    if (bytes.some((other) => other !== byte)) return NO_CHARACTER;
    if (!(mode & GRAPHICS)) return characterOf(byte);
    return PLAIN_BYTES.includes(byte) ? " " : NO_CHARACTER;
  };
  return Array.from({ length: TEXT_ROWS }, (_, row) =>
    Array.from({ length: CELLS_ACROSS }, (_, column) => readCell(column, row))
      .join("")
      .trimEnd(),
  );
}

function characterOf(byte: number): string {
  if (byte & SEMIGRAPHIC) return NO_CHARACTER;
  const code = byte & CHARACTER_CODE;
  return DIALECTS.dragon.characterOf(code < 0x20 ? code + 0x40 : code);
}
