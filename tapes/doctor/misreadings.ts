// Characters that a scanner or a reader takes for others of much the same shape.

import type { Dialect } from "../basic/dialect.ts";
import {
  blankOut,
  COST,
  inCaseOf,
  standsAlone,
  vocabularyOf,
  wordsIn,
  type Clause,
  type Guess,
  type KindOfSlip,
  type Word,
} from "./guess.ts";

// prettier-ignore
const DIGIT_FOR: Record<string, string> = {
  O: "0", o: "0", l: "1", I: "1", i: "1", "|": "1", L: "1", S: "5", s: "5", B: "8", b: "8", Z: "2", z: "2", G: "6", g: "6",
};
const MISREAD_AS: Record<string, string> = { O: "0", I: "1l|", L: "1|", S: "5", B: "8", G: "6", Z: "2", $: "S5" };
export const LETTER_FOR: Record<string, string> = { 0: "O", 1: "I", 5: "S", 8: "B", 2: "Z", 6: "G" };

const DIGIT_SHAPES = Object.keys(DIGIT_FOR).join("");
const NUMBER_SHAPED = new RegExp(String.raw`(?<![A-Za-z\d_&£])[\d${DIGIT_SHAPES}]{1,12}`, "g");

/** The digits that a word would be, if it has only digits and letters that look like them. */
export function asDigits(word: string): string | undefined {
  const digits = word.replace(/[^-+.\d]/g, (letter) => DIGIT_FOR[letter] ?? "?");
  return digits.includes("?") ? undefined : digits;
}

/** The same for names that a scanner could confuse. */
export function shapeOf(name: string): string {
  return name.replace(/(?<=.)[OoIlLSB]/g, (letter) => DIGIT_FOR[letter]);
}

/** `rest` is the code from the word on, without its keywords. */
function trustInNumber({ text, from }: Word, digits: string, rest: string, clause: Clause): Guess["trust"] {
  const { program, code, wasMisread } = clause;
  const [name = ""] = /[A-Za-z][A-Za-z\d]*[$%]?/.exec(rest) ?? [];
  const isJump = /(GO ?TO|GO ?SUB|THEN|ELSE) *$/i.test(code.slice(0, from));
  const isTarget = isJump && program.isTarget(Number(digits));
  // 2I may have lost its plus sign.
  const hasStrayL = name.startsWith("l") && !program.hasSmallLetters;
  if (program.isVariable(name) && !text.includes("|")) {
    if (hasStrayL) return "if needed";
    const isBeyondDoubt = /^\d/.test(text) && (isTarget || (wasMisread && /^[Ool]/.test(name)));
    return isBeyondDoubt ? "if needed" : "offer";
  }
  if (/[ZzGgLi]/.test(text) || (text.endsWith("|") && /VDU/.test(code))) return "offer";
  if (/[SBsb]/.test(text))
    return /^\d/.test(text) && (isJump ? isTarget : wasMisread || /[OoIl]/.test(text) || /^\d+S\d*$/.test(text))
      ? "if needed"
      : "offer";
  if (/[\w$%(]/.test(rest[text.length] ?? "")) return "if needed";
  if (/^[\d|]/.test(text) || (isTarget && text.length > 1)) return "evident";
  const isOdd = (hasStrayL && text.length > 1) || /^l\d{3}/.test(text);
  return isOdd || (wasMisread && /^(O|[Il][O0]+|l\d*)$/.test(text) && (hasStrayL || text !== "l"))
    ? "evident"
    : "offer";
}

function lettersForDigits(clause: Clause): Guess[] {
  const { code, tokens, isFaulty } = clause;
  const keywords = tokens.filter(({ kind }) => kind === "keyword");
  const searched = blankOut(code, keywords);
  return wordsIn(searched, NUMBER_SHAPED).flatMap((run) =>
    Array.from(run.text).flatMap((last, index): Guess[] => {
      const text = run.text.slice(0, index + 1);
      const word = { text, from: run.from, to: run.from + text.length };
      const isWhole = !/[A-Za-z\d$%]/.test(searched[word.to] ?? "");
      // In a listing without spaces, a keyword may come straight after the number.
      const mayEndHere = isWhole || (isFaulty && (/\D/.test(last) || word.to === run.to));
      const replacement = asDigits(text);
      if (!replacement || replacement === text || !mayEndHere || !/[\dOoIl|]/.test(text)) return [];
      // Few numbers begin with a nought, and many names with an O.
      if (/^[Oo]./.test(text) && code[word.from - 1] !== ".") return [];
      const message = `${text} has a letter where a digit belongs; it should be ${replacement}`;
      const cost = /^[\dOoIl|]+$/.test(text) ? COST.misread : COST.badlyMisread;
      const trust = trustInNumber(word, replacement, searched.slice(word.from), clause);
      return [{ ...word, replacement, message, cost, trust, isMisreading: true }];
    }),
  );
}

function lettersInHexadecimal({ code }: Clause): Guess[] {
  return wordsIn(code, /&H?[\dA-FOolI]+(?![A-Za-z])/g).flatMap((word): Guess[] => {
    const replacement = word.text.replace(/[OolI]/g, (letter) => DIGIT_FOR[letter]);
    if (replacement === word.text) return [];
    const message = `${word.text} has a letter where a digit belongs; it should be ${replacement}`;
    return [{ ...word, replacement, message, cost: COST.misread, trust: "if needed", isMisreading: true }];
  });
}

const keywordShapes = new WeakMap<Dialect, [keyword: string, shape: RegExp][]>();

function shapesOfKeywords(dialect: Dialect): [string, RegExp][] {
  const shapes =
    keywordShapes.get(dialect) ??
    [...vocabularyOf(dialect), "GO TO", "GO SUB", "DEF FN"].map((keyword): [string, RegExp] => {
      const classes = Array.from(keyword, (letter) => {
        const others = MISREAD_AS[letter] ?? "";
        return `[${letter}${letter.toLowerCase()}${others}${others.toLowerCase()}]`;
      });
      return [keyword, new RegExp(classes.join(""), "g")];
    });
  keywordShapes.set(dialect, shapes);
  return shapes;
}

function misreadKeyword(word: Word, keyword: string, { code, wasMisread, program: { dialect } }: Clause): Guess[] {
  const { text, to } = word;
  const replacement = inCaseOf(text, keyword, dialect);
  const isAlone = standsAlone(code, word);
  if (text.toUpperCase() === keyword) {
    if (text === keyword || dialect.smallLetters === "keywords" || /[a-z]/i.test(code[to] ?? "")) return [];
    return [
      { ...word, replacement, message: `${text} must be in capitals here`, cost: COST.misread, trust: "if needed" },
    ];
  }
  if (!/[A-Za-z$]/.test(text)) return [];
  if (!isAlone && keyword === "LN") return [];
  // P1 and AB5 are good names. PR1NT and 0R are not.
  const isOdd = /^[\d|]/.test(text) || (text.length > 2 && /[\d|][A-Z$]|\d[a-z]|[A-Z]l[A-Z]|^l[A-Z]{2}/.test(text));
  const isCall = code[to] === "(" && text.length > 2 && (/\d$/.test(text) || wasMisread);
  const trust = isAlone && (isOdd || isCall) ? "evident" : "if needed";
  const message = `${text} should be ${replacement}`;
  return [{ ...word, replacement, message, cost: COST.misread, trust, isMisreading: true }];
}

function digitsInKeywords(clause: Clause): Guess[] {
  return shapesOfKeywords(clause.program.dialect).flatMap(([keyword, shape]) =>
    clause.code.search(shape) < 0
      ? []
      : wordsIn(clause.code, shape).flatMap((word) => misreadKeyword(word, keyword, clause)),
  );
}

/** NEXT 1, 5$="A", and SC0RE in a program that has SCORE. */
function misreadNames({ code, tokens, program }: Clause): Guess[] {
  const keywords = tokens.filter(({ kind }) => kind === "keyword");
  return wordsIn(blankOut(code, keywords), /[A-Za-z\d]+[$%]?/g).flatMap((word): Guess[] => {
    const { text, from } = word;
    if (program.isVariable(text)) return [];
    const lettered = text.replace(/^\d/, (digit) => LETTER_FOR[digit] ?? digit).replace(/^l(?![a-z])/, "I");
    const readings = [lettered, text.replace(/(?<=.)[S5]$/i, "$"), ...program.namesShapedLike(text)];
    const replacement = readings.find((name) => name !== text && /^[a-z]/i.test(name) && program.hasName(name));
    if (replacement === undefined) return [];
    // Only a name can stand here.
    const isName =
      /^\d\w*[$%]$|^[01][A-Z]/i.test(text) || (/^\d$/.test(text) && /(FOR|NEXT|LET) *$/i.test(code.slice(0, from)));
    const message = `${text} should be ${replacement}`;
    return [
      {
        ...word,
        replacement,
        message,
        cost: COST.badlyMisread,
        trust: isName ? "if needed" : "offer",
        isMisreading: true,
      },
    ];
  });
}

export const MISREADINGS: readonly KindOfSlip[] = [
  digitsInKeywords,
  lettersForDigits,
  lettersInHexadecimal,
  misreadNames,
];
