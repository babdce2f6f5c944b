import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { CHARS, word } from "./system-variables.ts";
import { bitmapAddress, PAPER_COLUMNS, PAPER_LINES } from "./timing.ts";

const ROM_FONT = 0x3c00;
const FIRST_CHARACTER = 0x20;
const FIRST_BLOCK = 0x80;
const BLOCKS = 16;
const UNKNOWN = "▒";

/** A cell's eight lines, `stride` apart, as a key. */
function pattern(memory: Uint8Array, address: number, stride: number, invert = 0): string {
  let key = "";
  for (let line = 0; line < 8; line++)
    key += String.fromCharCode(memory[(address + line * stride) % memory.length] ^ invert);
  return key;
}

/** The ROM draws block graphics from the bits of their codes. */
function blockPattern(code: number): string {
  const half = (bits: number): string => String.fromCharCode((bits & 1 ? 0x0f : 0) | (bits & 2 ? 0xf0 : 0)).repeat(4);
  return half(code) + half(code >> 2);
}

/** Later entries win, so a plain character beats an inverse one, and the ROM's font a program's own. */
function knownPatterns(memory: Uint8Array): Map<string, number> {
  const patterns = new Map<string, number>();
  for (let code = FIRST_BLOCK; code < FIRST_BLOCK + BLOCKS; code++) patterns.set(blockPattern(code), code);
  for (const font of new Set([word(memory, CHARS), ROM_FONT])) {
    for (const invert of [0xff, 0]) {
      for (let code = FIRST_BLOCK - 1; code >= FIRST_CHARACTER; code--) {
        patterns.set(pattern(memory, (font + 8 * code) & 0xffff, 1, invert), code);
      }
    }
  }
  patterns.set(blockPattern(0), FIRST_CHARACTER).set(blockPattern(BLOCKS - 1), FIRST_BLOCK + BLOCKS - 1);
  return patterns;
}

/** Reads the bitmap as SCREEN$ does, with the block graphics too. */
export function readScreen(memory: Uint8Array, screenOffset: number): string[] {
  const patterns = knownPatterns(memory);
  return Array.from({ length: PAPER_LINES / 8 }, (_, row) => {
    let text = "";
    for (let column = 0; column < PAPER_COLUMNS; column++) {
      const code = patterns.get(pattern(memory, screenOffset + bitmapAddress(8 * row) + column, 0x100));
      text += code === undefined ? UNKNOWN : DIALECTS.spectrum.characterOf(code);
    }
    return text.trimEnd();
  });
}
