// Escapes are those of zmakebas and BASin, with two more: \{CHR$} is a token, and \{=5} a hidden number.

import { ascii, characterSet, hex, QUADRANTS } from "../character-set.ts";
import type { Glyph } from "../scanner.ts";
import { FIRST_TOKEN, KEYWORDS, NUMBER_MARK, tokenOf } from "./keywords.ts";
import { nearestNumber } from "./numbers.ts";

const BACKSLASH = 0x5c;
const COPYRIGHT = 0x7f;
const FIRST_BLOCK = 0x80;
const FIRST_USER_GRAPHIC = 0x90;

/** One column of a block graphic: neither quarter, the top, the bottom, both. */
const COLUMNS = " '.:";

/** The Spectrum's blocks have the right-hand quarter in the lower bit. */
const BLOCKS = Array.from({ length: 16 }, (_, bits) => QUADRANTS[((bits & 0b0101) << 1) | ((bits & 0b1010) >> 1)]);

const SHAPES = characterSet(
  {
    0x20: `${ascii(" ", "_")}£${ascii("a", "~")}©`,
    [FIRST_BLOCK]: BLOCKS.join(""),
    // Until a program redefines them, the user graphics are copies of the capitals.
    [FIRST_USER_GRAPHIC]: ascii("A", "U"),
  },
  {
    "`": 0x60,
    "↑": 0x5e,
    ...Object.fromEntries([...ascii("Ⓐ", "Ⓤ")].map((ringed, index) => [ringed, FIRST_USER_GRAPHIC + index])),
  },
);

export const codeOf = SHAPES.codeOf;

export function characterOf(code: number): string {
  return code >= FIRST_TOKEN ? (KEYWORDS[code - FIRST_TOKEN] ?? "") : SHAPES.characterOf(code);
}

const ESCAPE = /\\(?:\{[^{}"]{1,24}\}|[ '.:]{2}|#\d{3}|[a-uA-U*@`\\])?/y;
const ADVICE = "write \\\\ for a backslash, \\a to \\u for a user graphic, or \\{n} for any code up to 255";

/** The control codes from 0x10, in order. BASin writes the first six by their initials, with "v" for INVERSE. */
export const PRINT_CONTROLS = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];
export const FIRST_PRINT_CONTROL = 0x10;
const BASIN_INITIALS = "ipfbvo";

/** One or more of BASin's colours: "p6", "i2b1", "vi". */
function colourCodes(inside: string): number[] | undefined {
  if (!/^([ip]\d|[fb][018]|o[01]|v[in])+$/.test(inside)) return undefined;
  return [...inside.matchAll(/(.)(.)/g)].flatMap(([, initial, value]) => [
    FIRST_PRINT_CONTROL + BASIN_INITIALS.indexOf(initial),
    initial === "v" ? Number(value === "i") : Number(value),
  ]);
}

function bytesInBraces(inside: string): number[] | undefined {
  if (/^=[\d.]+(e[+-]?\d+)?$/i.test(inside)) {
    const bytes = nearestNumber(Number(inside.slice(1)));
    return bytes && [NUMBER_MARK, ...bytes];
  }
  if (!/^(0x[0-9a-f]+|0[0-7]*|[1-9]\d*)$/i.test(inside)) return colourCodes(inside.toLowerCase());
  const code = /^0\d/.test(inside) ? parseInt(inside, 8) : Number(inside);
  return code <= 0xff ? [code] : undefined;
}

function bytesOfEscape(name: string): number[] | undefined {
  if (name === "") return undefined;
  if (name.startsWith("{")) return bytesInBraces(name.slice(1, -1));
  if (name.startsWith("#")) return bytesInBraces(String(Number(name.slice(1))));
  if (name.length === 2) {
    const [left, right] = [...name].map((column) => COLUMNS.indexOf(column));
    const spread = (column: number): number => (column & 1) | ((column & 2) << 1);
    return [FIRST_BLOCK | (spread(left) << 1) | spread(right)];
  }
  if (name === "*") return [COPYRIGHT];
  return [/[a-u]/i.test(name) ? FIRST_USER_GRAPHIC + parseInt(name, 36) - 10 : name.charCodeAt(0)];
}

export function readEscape(text: string, index: number): Glyph | undefined {
  if (text[index] !== "\\") return undefined;
  ESCAPE.lastIndex = index;
  const escape = ESCAPE.exec(text)?.[0] ?? "\\";
  const common = { length: escape.length, isLiteral: true };
  const keyword = escape.slice(2, -1).toUpperCase();
  if (escape[1] === "{" && tokenOf(keyword)) return { ...common, bytes: [tokenOf(keyword)], keyword };
  const bytes = bytesOfEscape(escape.slice(1));
  return bytes ? { ...common, bytes } : { ...common, bytes: [], fault: `this is not an escape; ${ADVICE}` };
}

export function byteEscape(byte: number): string {
  return `\\{0x${hex(byte)}}`;
}

/** How a code is written inside a string or a remark. */
export function spellCharacter(code: number): string {
  if (code >= FIRST_TOKEN) return `\\{${characterOf(code)}}`;
  if (code >= FIRST_USER_GRAPHIC) return `\\${characterOf(code).toLowerCase()}`;
  if (code >= FIRST_BLOCK) {
    const column = (bits: number): string => COLUMNS[(bits & 1) | ((bits & 4) >> 1)];
    return `\\${column(code >> 1)}${column(code)}`;
  }
  if (code === COPYRIGHT) return "\\*";
  if (code === BACKSLASH) return "\\\\";
  return characterOf(code) || byteEscape(code);
}
