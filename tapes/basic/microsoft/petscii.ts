// Commodore's character set, as a VIC-20 shows it at power-on, and petcat's names for what text cannot show.

import { byteEscape, readBraces } from "../brace-escapes.ts";
import { ascii, characterSet } from "../character-set.ts";
import type { Glyph } from "../scanner.ts";

export const PI = 0xff;
export const SHIFT = 0x80;

const COMMODORE_GRAPHICS = " ▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚";
const SHIFTED_GRAPHICS = "─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥";

const SMALL_LETTERS = Object.fromEntries([...ascii("a", "z")].map((letter, index) => [letter, 0x41 + index]));
/** Each graphic has two codes, and the keyboard gives the one in 0xa0-0xdf. */
const KEYED_GRAPHICS = Object.fromEntries([...SHIFTED_GRAPHICS].map((graphic, index) => [graphic, 0xc0 + index]));

export const PETSCII = characterSet(
  {
    0x20: `${ascii(" ", "[")}£]^←${SHIFTED_GRAPHICS}`,
    0xa0: COMMODORE_GRAPHICS + SHIFTED_GRAPHICS + COMMODORE_GRAPHICS,
    [PI]: "π",
  },
  { ...SMALL_LETTERS, ...KEYED_GRAPHICS, "\\": 0x5c, "↑": 0x5e, _: 0x5f, "~": PI, π: PI },
);

/** The first name is the one that is listed. The others are those of magazines and of CBM prg Studio. */
const CONTROL_NAMES: Record<number, string> = {
  0x03: "stop",
  0x05: "wht white",
  0x08: "dish",
  0x09: "ensh",
  0x0d: "return",
  0x0e: "swlc lowercase",
  0x11: "down cursordown dn",
  0x12: "rvon rvson rvs reverseon reverse",
  0x13: "home",
  0x14: "del delete",
  0x1b: "esc",
  0x1c: "red",
  0x1d: "rght right cursorright",
  0x1e: "grn green",
  0x1f: "blu blue",
  0x20: "space",
  0x5c: "pound",
  0x5e: "arrowup uparrow",
  0x5f: "arrowleft leftarrow backarrow",
  0x81: "orng orange",
  0x85: "f1",
  0x86: "f3",
  0x87: "f5",
  0x88: "f7",
  0x89: "f2",
  0x8a: "f4",
  0x8b: "f6",
  0x8c: "f8",
  0x8d: "sret shift-return",
  0x8e: "swuc uppercase",
  0x90: "blk black",
  0x91: "up cursorup",
  0x92: "rvof rvoff rvsoff off reverseoff",
  0x93: "clr clear",
  0x94: "inst insert",
  0x95: "brn brown",
  0x96: "lred lightred pink",
  0x97: "gry1 darkgray darkgrey gray1 grey1",
  0x98: "gry2 gray grey gray2 grey2",
  0x99: "lgrn lightgreen",
  0x9a: "lblu lightblue",
  0x9b: "gry3 lightgray lightgrey gray3 grey3",
  0x9c: "pur purple",
  0x9d: "left cursorleft",
  0x9e: "yel yellow",
  0x9f: "cyn cyan",
  [PI]: "pi",
};

/** The keys that give codes 0xa0 to 0xdf. */
const GRAPHIC_KEYS = [
  "SHIFT-SPACE",
  ...[..."KIT@G+M", "POUND"].map((key) => `CBM-${key}`),
  "SHIFT-POUND",
  ...[..."NQDZSPAERWHJLYUO"].map((key) => `CBM-${key}`),
  "SHIFT-@",
  ...[..."FCXVB"].map((key) => `CBM-${key}`),
  ...[..."*", ...ascii("A", "Z"), "+"].map((key) => `SHIFT-${key}`),
  ...["CBM--", "SHIFT--", "SHIFT-^", "CBM-*"],
];

const NAMES: readonly [code: number, name: string][] = [
  ...Object.entries(CONTROL_NAMES).flatMap(([code, names]) =>
    names.split(" ").map((name): [number, string] => [Number(code), name]),
  ),
  ...GRAPHIC_KEYS.map((name, index): [number, string] => [0xa0 + index, name]),
  ...[...ascii("A", "Z")].map((letter, index): [number, string] => [1 + index, `CTRL-${letter}`]),
];
const CODE_NAMED = new Map(NAMES.map(([code, name]) => [name.toLowerCase(), code]));
const NAME_OF_CODE = new Map(NAMES.toReversed());

const SHORT_SHIFTS: Record<string, string | undefined> = {
  sh: "shift-",
  shift: "shift-",
  cm: "cbm-",
  cbm: "cbm-",
  ct: "ctrl-",
  ctrl: "ctrl-",
};

function codeNamed(name: string): number | undefined {
  if (/^\$[0-9a-f]{2}$/i.test(name)) return parseInt(name.slice(1), 16);
  if (/^\d{1,3}$/.test(name)) return Number(name) <= 0xff ? Number(name) : undefined;
  const [, shift = "", key] = /^(?:(sh|shift|cm|cbm|ct|ctrl) )?(.*)$/s.exec(name.toLowerCase()) ?? [];
  return CODE_NAMED.get(
    (SHORT_SHIFTS[shift] ?? "") +
      key
        .replaceAll(" ", "")
        .replace("asterisk", "*")
        .replace(/^spaces$/, "space"),
  );
}

/** {clr}, {$93} or {147}; {3 down} or {down*3} for several; or {THEN} for a token. */
export function readEscape(
  text: string,
  index: number,
  isQuoted: boolean,
  tokenOf: (keyword: string) => readonly number[] | undefined,
): Glyph | undefined {
  const inside = readBraces(text, index);
  if (inside === undefined) return undefined;
  const length = inside.length + 2;
  const [, before, name, after] = /^(?:(\d{1,3}) +)?(.+?)(?:\*(\d{1,3}))?$/s.exec(inside) ?? [];
  const code = codeNamed(name);
  const token = tokenOf(inside);
  // {CLR} and {STOP} name both a key and a keyword.
  if (token && (code === undefined || !isQuoted)) return { bytes: token, length, isLiteral: true, keyword: inside };
  const count = Number(before ?? after ?? 1);
  if (code === undefined || count > 0xff) {
    const fault = "this is not an escape; write a name such as {clr} or {down}, or a code such as {$93}";
    return { bytes: [], length, isLiteral: true, fault };
  }
  const bytes = new Array<number>(count).fill(code);
  // A shifted letter may end an abbreviated keyword.
  return { bytes, length, isLiteral: bytes.length !== 1 || !/^(shift-[a-z]|pi)$/i.test(name) };
}

export function spellCharacter(code: number): string {
  if ((code >= 0x20 && code < 0x60) || code === PI) return PETSCII.characterOf(code);
  const name = NAME_OF_CODE.get(code);
  return name ? `{${name}}` : byteEscape(code);
}
