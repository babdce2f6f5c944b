import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { bytesAt, type Memory, wordAt } from "./memory.ts";
import { FONT, type MosVariables } from "./rom-map.ts";

const NO_CHARACTER = "▒";
const SPACE = 0x20;
const DELETE = 0x7f;
const GLYPH_LINES = 8;

/** How the video hardware is set to show RAM. */
export interface ScreenLayout {
  /** How many bytes are fetched across each line. */
  readonly bytesAcross: number;
  readonly rows: number;
  /** Bits to a pixel, and so bytes across a character. Zero for teletext. */
  readonly depth: number;
  /** Where in RAM the top line of a column of bytes is, counted through all the rows. */
  addressOf(column: number): number;
}

/** The MOS moves three codes, so that the teletext chip's "#" and "£" appear for the right keys. */
const TELETEXT_CODES: Partial<Record<number, number>> = { 0x23: 0x60, 0x5f: 0x23, 0x60: 0x5f };
const TELETEXT_GRAPHICS = 0x10;
const TELETEXT_MOSAIC = 0x20;

function teletextRow(codes: number[]): string {
  let graphics = false;
  let text = "";
  for (const code of codes.map((byte) => byte & 0x7f)) {
    const colour = code & ~TELETEXT_GRAPHICS;
    if (colour >= 1 && colour <= 7) graphics = code !== colour;
    if (code <= SPACE) text += " ";
    else if (code === DELETE || (graphics && code & TELETEXT_MOSAIC)) text += NO_CHARACTER;
    else text += DIALECTS.bbc.characterOf(TELETEXT_CODES[code] ?? code);
  }
  return text;
}

/** For each colour in a cell, the lines of the pixels that have it. A pixel's bits are spread evenly over its byte. */
function shapesIn(cell: number[], depth: number): Iterable<number[]> {
  const shapes = new Map<number, number[]>();
  const pixelsInByte = 8 / depth;
  cell.forEach((byte, index) => {
    for (let pixel = 0; pixel < pixelsInByte; pixel++) {
      let colour = 0;
      for (let bit = 7 - pixel; bit >= 0; bit -= pixelsInByte) colour = (colour << 1) | ((byte >> bit) & 1);
      const lines = shapes.get(colour) ?? new Array<number>(GLYPH_LINES).fill(0);
      lines[index % GLYPH_LINES] |= 0x80 >> (Math.floor(index / GLYPH_LINES) * pixelsInByte + pixel);
      shapes.set(colour, lines);
    }
  });
  return shapes.values();
}

function countUnknown(characters: string[]): number {
  return characters.filter((character) => character === NO_CHARACTER).length;
}

/** Reads what the video hardware shows. In a bitmap, a character is any one colour in the shape of its glyph. */
export class ScreenReader {
  private readonly memory: Memory;
  private readonly variables: MosVariables;
  private readonly glyphs = new Map<string, string>();

  constructor(memory: Memory, variables: MosVariables, os: Uint8Array) {
    this.memory = memory;
    this.variables = variables;
    for (let code = DELETE - 1; code > SPACE; code--) {
      const first = (FONT % os.length) + (code - SPACE) * GLYPH_LINES;
      this.glyphs.set(String.fromCharCode(...os.subarray(first, first + GLYPH_LINES)), DIALECTS.bbc.characterOf(code));
    }
    this.glyphs.set("\xff".repeat(GLYPH_LINES), " ");
  }

  rows(layout: ScreenLayout): string[] {
    const { bytesAcross, rows, depth } = layout;
    const known = new Map<string, string>();
    const characterAt = (addresses: number[]): string => {
      const cell = this.cellAt(addresses);
      const key = String.fromCharCode(...cell);
      const character = known.get(key) ?? this.recognise(cell, depth);
      known.set(key, character);
      return character;
    };
    return Array.from({ length: rows }, (_, row) => {
      const addresses = Array.from({ length: bytesAcross }, (_, column) =>
        layout.addressOf(row * bytesAcross + column),
      );
      if (depth === 0) return teletextRow(addresses.map((address) => this.memory.peek(address))).trimEnd();
      const readFrom = (first: number): string[] =>
        Array.from({ length: Math.floor((bytesAcross - first) / depth) }, (_, column) =>
          characterAt(addresses.slice(first + column * depth, first + (column + 1) * depth)),
        );
      // A picture that has slid sideways by part of a character has the MOS's cells out of step with its edge.
      const slid = addresses.findIndex((address) => address % (depth * GLYPH_LINES) === 0);
      const readings = slid > 0 ? [readFrom(0), readFrom(slid)] : [readFrom(0)];
      return readings
        .sort((a, b) => countUnknown(a) - countUnknown(b))[0]
        .join("")
        .trimEnd();
    });
  }

  private cellAt(addresses: number[]): number[] {
    const { memory } = this;
    const cursor = this.variables.drawnCursor;
    const cell = addresses.flatMap((address) => bytesAt(memory, address, GLYPH_LINES));
    if (cursor !== undefined && !(memory.peek(cursor.hidden) & 0x80) && wordAt(memory, cursor.cell) === addresses[0]) {
      const covered = bytesAt(memory, cursor.covered, addresses.length);
      covered.forEach((byte, column) => (cell[(column + 1) * GLYPH_LINES - 1] = byte));
    }
    return cell;
  }

  private recognise(cell: number[], depth: number): string {
    for (const lines of shapesIn(cell, depth)) {
      const character = this.glyphs.get(String.fromCharCode(...lines));
      if (character !== undefined) return character;
    }
    return NO_CHARACTER;
  }
}
