// What a row's opening shows, in any BASIC: a page may be for a machine that we do not have.
import { DIALECTS } from "../../basic/dialects.ts";
import { sum } from "./numbers.ts";
import { type Glyph, likeliest } from "./recogniser.ts";

const COMMANDS = [...new Set(Object.values(DIALECTS).flatMap(({ grammar }) => Object.keys(grammar.statements)))]
  .filter((keyword) => /^[A-Z]{2,}$/.test(keyword) && keyword !== "ELSE")
  .join("|");
const IN_CAPITALS = new RegExp(`^(${COMMANDS}|GO|[A-Z]{1,3}\\.[^ a-z]|'|\\*[A-Z]{2})`);
const IN_SMALL_LETTERS =
  /^(print|poke|goto|gosub|return$|next.{0,3}$|rem |data ?[\d"]|if.{1,9}[=<>]|for.{1,4}=|input ?"|dim.{1,4}\()/;
const ASSIGNMENT = /^[A-Za-z]\w*[$%]?(\([^=]*=|\(\w+[$%]?[,)+-]| ?=)/;

export function opensStatement(text: string): boolean {
  const statement = text.replace(/^[:;. ]+/, "");
  return IN_CAPITALS.test(statement) || IN_SMALL_LETTERS.test(statement) || ASSIGNMENT.test(statement);
}

export const isDigit = (character: string): boolean => character >= "0" && character <= "9" && character !== "";

function digitOdds({ guesses }: Glyph): number {
  return sum(guesses.filter(({ character }) => isDigit(character)).map(({ odds }) => odds));
}

/** The digits that open a row, perhaps after marks in the margin, and the glyphs that they run from and up to. */
export function leadingNumber(glyphs: readonly Glyph[]): { number: number; start: number; end: number } | undefined {
  const start = glyphs.findIndex((glyph) => digitOdds(glyph) > 0.1);
  if (start < 0 || start > 6 || glyphs.slice(0, start).filter((glyph) => /[a-z]/i.test(likeliest(glyph))).length > 1)
    return undefined;
  const continues = (glyph?: Glyph): boolean => glyph !== undefined && !glyph.followsSpace && digitOdds(glyph) > 0.1;
  let end = start + 1;
  while (continues(glyphs[end])) end++;
  const digits = glyphs
    .slice(start, end)
    .map(({ guesses }) => guesses.find(({ character }) => isDigit(character))?.character);
  return digits.length <= 5 ? { number: Number(digits.join("")), start, end } : undefined;
}

/** Where a line has got to: each has its own likely characters. */
export type Mode = "code" | "string" | "remark" | "data" | "data string";

/** `recent` ends with the character just read, and has no spaces. */
export function modeAfter(mode: Mode, recent: string): Mode {
  const last = recent.at(-1);
  if (mode === "remark") return mode;
  if (last === '"')
    return ({ code: "string", string: "code", data: "data string", "data string": "data" } as const)[mode];
  if (mode === "data" && last === ":") return "code";
  if (mode !== "code") return mode;
  if (/(^|[\d:]|THEN)REM$|[\d:]'$/i.test(recent)) return "remark";
  return /(^|[\d:])DATA$/i.test(recent) ? "data" : mode;
}

/** The mode before each character, and after the last. */
export function modesOf(text: string): Mode[] {
  const modes: Mode[] = ["code"];
  let recent = "";
  for (const character of text) {
    const mode = modes[modes.length - 1];
    if (character !== " ") recent = (recent + character).slice(-8);
    modes.push(character === " " ? mode : modeAfter(mode, recent));
  }
  return modes;
}

/** Without its strings, remarks and data. */
export function codeOf(text: string): string {
  const modes = modesOf(text);
  return [...text].filter((_, at) => modes[at] === "code").join("");
}
