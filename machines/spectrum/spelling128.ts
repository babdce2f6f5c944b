// The 128K's editor takes keywords letter by letter, and finds them when a line is entered. It drops one space on
// each side of a keyword.

import { SINCLAIR_128_BASIC } from "../../tapes/basic/sinclair/dialect.ts";
import type { Progress } from "../operator/basic-rom.ts";

const FIRST_KEYWORD = 0xa3;
const [SPACE, QUOTE, REM] = [0x20, 0x22, 0xea];

/** By code, from the first keyword. */
const KEYWORDS = Array.from({ length: 0x100 - FIRST_KEYWORD }, (_, index) =>
  SINCLAIR_128_BASIC.characterOf(FIRST_KEYWORD + index).trim(),
);
const KEYWORD_CODES = new Map(KEYWORDS.map((keyword, index) => [squeeze(keyword), FIRST_KEYWORD + index]));
const IN_WORD = /[a-z$# ]/i;
/** The ROM holds back < and > in case = follows, and lets a name overtake them unless a space ends it: a>b+1 is stored as ab>+1. */
const OVERTAKING = /^[<>][a-z][a-z$#]*(?![a-z$# \xa3-\xc6\xca-\xff])/i;

/** How one code of a line is typed. */
interface Spelling {
  readonly text: string;
  readonly isKeyword: boolean;
  readonly spaceBefore: boolean;
  readonly spaceAfter: boolean;
}

function squeeze(text: string): string {
  return text.toUpperCase().replaceAll(" ", "");
}

const textOf = (codes: readonly number[]): string => codes.map((code) => String.fromCharCode(code)).join("");
const codesOf = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

/** In a string or a remark only <=, >= and <> can be typed. Any other keyword is left as a code, which no key gives. */
function spellings(codes: readonly number[]): Spelling[] {
  const line = textOf(codes);
  let [quoted, remark] = [false, false];
  return codes.map((code, at) => {
    const isText = quoted || remark;
    quoted = quoted !== (code === QUOTE);
    remark ||= code === REM && !quoted;
    const text = KEYWORDS[code - FIRST_KEYWORD] ?? "";
    const isWord = /^[A-Z]/.test(text);
    if (text === "" || (isWord && isText)) {
      const spaceAfter = !isText && OVERTAKING.test(line.slice(at));
      return { text: line[at], isKeyword: false, spaceBefore: false, spaceAfter };
    }
    const [before, after] = [line.charAt(at - 1), line.charAt(at + 1)];
    const wordFollows = IN_WORD.test(after) || /^[A-Z]/.test(KEYWORDS[codes[at + 1] - FIRST_KEYWORD] ?? "");
    return {
      text,
      isKeyword: true,
      spaceBefore: isWord ? IN_WORD.test(before) : before === " ",
      spaceAfter: isWord ? wordFollows : after === " ",
    };
  });
}

/** The characters that enter a line of codes. */
export function spellOut(codes: readonly number[]): number[] {
  return spellings(codes).flatMap(({ text, isKeyword, spaceBefore, spaceAfter }) =>
    codesOf((spaceBefore ? " " : "") + (isKeyword ? text.toLowerCase() : text) + (spaceAfter ? " " : "")),
  );
}

/** Keywords may be in either case, and may have spaces round them that they do not need. */
export function followSpelling(codes: readonly number[], typed: readonly number[]): Progress {
  const line = textOf(typed);
  let at = 0;
  const take = (character: string, anyCase = false): boolean => {
    const isNext = (anyCase ? line.charAt(at).toUpperCase() : line.charAt(at)) === character;
    if (isNext) at++;
    return isNext;
  };
  for (const [done, { text, isKeyword, spaceBefore, spaceAfter }] of spellings(codes).entries()) {
    const needs = (next: number): Progress => ({ done, slips: line.length - at, next });
    if (isKeyword && !take(" ") && spaceBefore) return needs(SPACE);
    for (const character of text) {
      if (take(character, isKeyword) || (isKeyword && character === " " && at < line.length)) continue;
      return needs((isKeyword ? character.toLowerCase() : character).charCodeAt(0));
    }
    if ((isKeyword || spaceAfter) && !take(" ") && spaceAfter) return needs(SPACE);
  }
  return { done: codes.length, slips: line.length - at, next: undefined };
}

const escaped = (keyword: string): string => keyword.replace("$", "\\$").replace(" ", " ?");
const WORDS = KEYWORDS.filter((keyword) => /^[A-Z]/.test(keyword)).map(escaped);
/** A string, a remark, or another keyword. */
const PARTS = new RegExp(
  `"[^"]*"?| ?(?<![a-z])(REM)(?![a-z$#]) ?(.*)| ?((?<![a-z])(?:${WORDS.join("|")})(?![a-z$#])|<[=>]|>=) ?`,
  "gis",
);

/** The codes that typed characters stand for. */
export function findKeywords(typed: readonly number[]): number[] {
  return codesOf(
    textOf(typed).replace(PARTS, (whole, rem?: string, remark?: string, keyword?: string) => {
      const code = KEYWORD_CODES.get(squeeze(rem ?? keyword ?? ""));
      return code === undefined ? whole : textOf([code]) + (remark ?? "");
    }),
  );
}
