import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { Chord } from "../io/keyboard.ts";
import { CAPS_SHIFT, SPECTRUM_KEYBOARD, SYMBOL_SHIFT } from "./keyboard.ts";
import { ENTER } from "./system-variables.ts";

/** The cursor: keyword, letter, capital, extended or graphics. */
export type Cursor = "K" | "L" | "C" | "E" | "G";

/** How a code is typed: the chord, and the cursors under which it gives that code. */
interface Way {
  readonly cursors: string;
  readonly chord: Chord;
}

export const DELETE = 0x0c;
const [INK, PAPER, FLASH, BRIGHT, INVERSE] = [0x10, 0x11, 0x12, 0x13, 0x14];
const FIRST_BLOCK = 0x80;
const FIRST_USER_GRAPHIC = 0x90;
const USER_GRAPHICS = 21;

const TOGGLE_EXTENDED = [CAPS_SHIFT, SYMBOL_SHIFT];
const TOGGLE_GRAPHICS = [CAPS_SHIFT, "9"];
const TOGGLE_CAPS_LOCK = [CAPS_SHIFT, "2"];
const ABBREVIATED_LEGENDS: Readonly<Record<string, string>> = { RAND: "RANDOMIZE", CONT: "CONTINUE" };

function codeOfLegend(legend: string): number {
  const dialect = DIALECTS.spectrum;
  const code = legend.length === 1 ? dialect.codeOf(legend) : undefined;
  return code ?? dialect.typedCodes(ABBREVIATED_LEGENDS[legend] ?? legend)[0];
}

/** The legends on the keys say how everything is typed. */
function findWays(): Map<number, Way[]> {
  const ways = new Map<number, Way[]>();
  const add = (code: number, cursors: string, ...chord: string[]): void =>
    void ways.set(code, [...(ways.get(code) ?? []), { cursors, chord }]);
  add(ENTER, "KLCG", "ENTER");
  add(DELETE, "KLCG", CAPS_SHIFT, "0");
  add(codeOfLegend(" "), "KLCG", "SPACE");
  for (const { id, legends } of SPECTRUM_KEYBOARD.keys.filter((key) => key.id.length === 1)) {
    const code = id.charCodeAt(0);
    if (legends.shifted) add(codeOfLegend(legends.shifted), "KLC", SYMBOL_SHIFT, id);
    if (legends.below) add(codeOfLegend(legends.below), "E", SYMBOL_SHIFT, id);
    if (/\d/.test(id)) {
      add(code, "KLC", id);
      if (!legends.keyword) continue;
      add(FIRST_BLOCK + (code & 7), "G", id);
      add(FIRST_BLOCK + (~code & 7) + 8, "G", CAPS_SHIFT, id);
      continue;
    }
    const letter = code - "A".charCodeAt(0);
    add(code, "C", id);
    add(code, "L", CAPS_SHIFT, id);
    add(id.toLowerCase().charCodeAt(0), "L", id);
    if (letter < USER_GRAPHICS) add(FIRST_USER_GRAPHIC + letter, "G", id);
    if (legends.keyword) add(codeOfLegend(legends.keyword), "K", id);
    if (legends.above) add(codeOfLegend(legends.above), "E", id);
  }
  return ways;
}

let knownWays: Map<number, Way[]> | undefined;

/** `cursor` is the one showing, and `resting` the one that comes back when extended or graphics mode is left. */
export function chordsFor(code: number, cursor: Cursor, resting: Cursor): Chord[] | undefined {
  const under = (wanted: Cursor): Chord | undefined =>
    (knownWays ??= findWays()).get(code)?.find(({ cursors }) => cursors.includes(wanted))?.chord;
  const direct = under(cursor);
  if (direct) return [direct];
  const routes: [Chord[], Chord | undefined][] = [
    [[], under(resting)],
    [[TOGGLE_EXTENDED], under("E")],
    [[TOGGLE_GRAPHICS], under("G")],
    [[TOGGLE_CAPS_LOCK], resting === "C" ? under("L") : undefined],
  ];
  for (const [change, chord] of routes) if (chord) return [...waysOut(cursor), ...change, chord];
  return undefined;
}

/** The digits type colours in extended mode, and TRUE VIDEO and INV. VIDEO in the ordinary ones. */
export function chordsForControl(code: number, parameter: number, cursor: Cursor): Chord[] | undefined {
  const leave = waysOut(cursor);
  if (code === INVERSE && parameter <= 1) return [...leave, [CAPS_SHIFT, `${3 + parameter}`]];
  const isColour = (code === INK || code === PAPER) && parameter <= 7;
  if (!isColour && !((code === FLASH || code === BRIGHT) && parameter <= 1)) return undefined;
  const chord = [...(code === INK || code === FLASH ? [CAPS_SHIFT] : []), `${isColour ? parameter : 8 + parameter}`];
  return cursor === "E" ? [chord] : [...leave, TOGGLE_EXTENDED, chord];
}

/** The keys that lead back to an ordinary cursor. */
export function waysOut(cursor: Cursor): Chord[] {
  return cursor === "E" ? [TOGGLE_EXTENDED] : cursor === "G" ? [TOGGLE_GRAPHICS] : [];
}

/** The keyword that a letter's key gives under the K cursor. */
export function keywordOnKey(letter: string): number | undefined {
  const keyword = SPECTRUM_KEYBOARD.keys.find(({ id }) => id === letter.toUpperCase())?.legends.keyword;
  return keyword === undefined ? undefined : codeOfLegend(keyword);
}
