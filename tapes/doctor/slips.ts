// The slips that scanners and typists make. Each kind proposes every edit that would undo one; whether an edit is
// right is for the parser to say.

import type { Dialect } from "../basic/dialect.ts";
import type { Token } from "../basic/syntax/tokens.ts";
import type { Span } from "./finding.ts";

export interface Guess extends Span {
  /** What the parser is given in place of the span. */
  readonly replacement: string;
  readonly message: string;
  /** "safe" if it is the only guess that works. "none" only shows what is wrong, and mends nothing. */
  readonly fix: "safe" | "offer" | "none";
}

/** A line that is under suspicion. */
export interface StatementText {
  readonly dialect: Dialect;
  readonly body: string;
  readonly tokens: readonly Token[];
  /** The body, blank but for the code of the statement in question. */
  readonly code: string;
}

type KindOfSlip = (statement: StatementText) => Guess[];

interface Word extends Span {
  readonly text: string;
}

const BLANK = "\0";
const DIGIT_FOR: Record<string, string> = { O: "0", o: "0", Ø: "0", ø: "0", l: "1", I: "1", "|": "1" };
const LETTER_FOR: Record<string, string> = { "0": "O", Ø: "O", "1": "I", l: "I", "|": "I", "5": "S", "8": "B" };

export function blankOut(text: string, spans: readonly Span[]): string {
  return spans.reduce((rest, { from, to }) => rest.slice(0, from) + BLANK.repeat(to - from) + rest.slice(to), text);
}

export function wordsIn(code: string, pattern: RegExp): Word[] {
  return [...code.matchAll(pattern)].map(({ 0: text, index }) => ({ text, from: index, to: index + text.length }));
}

/** The dialect's keywords as people write them, with no space, bracket or hash. */
export function vocabularyOf({ keywords }: Dialect): string[] {
  const words = keywords.map((keyword) => keyword.replace(/[ (#]/g, "")).filter((word) => /^[A-Z]/.test(word));
  return [...new Set([...words, "GOTO", "GOSUB"])].filter((word) => word !== "GO" && word !== "SUB");
}

/** One letter is wrong, missing, extra, or swapped with the next. */
function isOneSlipFrom(written: string, meant: string): boolean {
  if (written === meant || Math.abs(written.length - meant.length) > 1) return false;
  let same = 0;
  while (written[same] === meant[same]) same++;
  const [a, b] = [written.slice(same), meant.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}

function lettersForDigits({ code, tokens }: StatementText): Guess[] {
  const keywords = tokens.filter(({ kind }) => kind === "keyword");
  const runs = wordsIn(blankOut(code, keywords), /(?<![A-Za-z\d])[\dOoØølI|]+(?![A-Za-z\d$%])/g);
  return runs
    .filter(({ text }) => /\D/.test(text))
    .map(({ text, from, to }) => {
      const replacement = text.replace(/\D/g, (letter) => DIGIT_FOR[letter]);
      const couldBeName = /^[OIo][\dOI]?$|^l$/.test(text);
      const message = `${text} has a letter where a digit belongs; it should be ${replacement}`;
      return { from, to, replacement, message, fix: couldBeName ? "offer" : "safe" };
    });
}

function digitsForLetters({ code, dialect }: StatementText): Guess[] {
  const vocabulary = vocabularyOf(dialect);
  return wordsIn(code, /[A-Za-z\dØ|]+\$?/g).flatMap(({ text, from, to }): Guess[] => {
    const readings = [text.replace(/./g, (shape) => LETTER_FOR[shape] ?? shape), text.replace(/[1|]/g, "L")];
    const replacement = readings.find((reading) => reading !== text && vocabulary.includes(reading));
    if (replacement === undefined) return [];
    const message = `${text} should be ${replacement}, which is all capital letters`;
    return [{ from, to, replacement, message, fix: "safe" }];
  });
}

function smallLetters({ code, dialect }: StatementText): Guess[] {
  const vocabulary = vocabularyOf(dialect);
  return wordsIn(code, /[A-Za-z]+\$?/g).flatMap(({ text, from, to }): Guess[] => {
    const replacement = text.toUpperCase();
    if (replacement === text || !(vocabulary.includes(replacement) || dialect.smallLetters === "nothing")) return [];
    return [{ from, to, replacement, message: `${text} must be in capitals here`, fix: "safe" }];
  });
}

function splitKeywords({ code, dialect }: StatementText): Guess[] {
  const vocabulary = vocabularyOf(dialect);
  const words = wordsIn(code, /[A-Za-z]+\$?|[$(]/g);
  return words.slice(1).flatMap(({ text, to }, index): Guess[] => {
    const { from, text: head } = words[index];
    const replacement = (head + text).toUpperCase();
    const isKeyword = vocabulary.includes(replacement) || dialect.keywords.includes(replacement);
    if (!isKeyword || !/^[^ ]+ +[^ ]+$/.test(code.slice(from, to)) || /[^\w $(]/.test(code.slice(from, to))) return [];
    return [{ from, to, replacement, message: `${replacement} is split by a space`, fix: "safe" }];
  });
}

function gluedKeywords({ code, dialect }: StatementText): Guess[] {
  const vocabulary = vocabularyOf(dialect);
  return wordsIn(code, /[A-Za-z][A-Za-z\d]*\$?/g).flatMap(({ text, from, to }) => {
    if (vocabulary.includes(text)) return [];
    return vocabulary.flatMap((keyword): Guess[] => {
      const at = text.indexOf(keyword);
      if (at < 0) return [];
      const replacement = [text.slice(0, at), keyword, text.slice(at + keyword.length)].join(" ").trim();
      const message = `${keyword} needs a space to part it from its neighbour, or ${text} is read as a name`;
      return [{ from, to, replacement, message, fix: "safe" }];
    });
  });
}

/** Many a name is one letter from a short keyword, so those are a kind apart. */
function misspeltKeywords(isWanted: (keyword: string) => boolean, fix: Guess["fix"]): KindOfSlip {
  return ({ code, dialect }) => {
    const vocabulary = vocabularyOf(dialect);
    const words = [/[A-Za-z]{2,}\$?|[A-Z](?= )/g, /[A-Za-z]+\$[A-Za-z]/g].flatMap((pattern) => wordsIn(code, pattern));
    return words.flatMap(({ text, from, to }) => {
      const written = text.toUpperCase();
      if (vocabulary.includes(written)) return [];
      return vocabulary
        .filter((keyword) => isWanted(keyword) && isOneSlipFrom(written, keyword))
        .map((replacement) => ({ from, to, replacement, message: `${text} should be ${replacement}`, fix }));
    });
  };
}

function missingKeywords({ code, dialect }: StatementText): Guess[] {
  if (!dialect.grammar.habits.has("needs LET")) return [];
  const supply = (keyword: string, pattern: RegExp, where: string): Guess[] =>
    wordsIn(code, pattern).map(({ text, from, to }) => {
      const message = `${dialect.name} needs ${keyword} ${where}`;
      return { from, to, replacement: `${keyword} ${text}`, message, fix: "safe" };
    });
  return [
    ...supply("LET", /(?<=^[\0 ]*)[a-z][a-z\d]*\$?(?= *[=(])/gi, "before an assignment"),
    ...supply("GO TO", /(?<=^[\0 ]*)\d+/g, "between THEN and a line number"),
  ];
}

/** Text that passes through a web page can lose all from a < to the next >. */
function lostComparisons({ code, body, tokens }: StatementText): Guess[] {
  if (!/^[\0 ]*(IF|UNTIL)/i.test(code)) return [];
  return wordsIn(body, /(?<=[\w$%)"]) *(?=[\w("]|-\d)/g)
    .filter(({ from, to }) => code[from - 1] !== BLANK || code[to] !== BLANK)
    .filter(({ from, to }) => !tokens.some((token) => token.kind === "keyword" && token.to >= from && token.from < to))
    .map(({ from, to }) => {
      const [left] = /[\w$%]*.$/.exec(body.slice(0, from)) ?? [""];
      const [right] = /^("[^"]*"|.[\w$%]*)/.exec(body.slice(to)) ?? [""];
      const message = `a comparison such as < or <> is missing between ${left} and ${right}`;
      return { from: from - 1, to, replacement: `${body[from - 1]}=`, message, fix: "none" };
    });
}

export function keywordsInNames({ code, body, tokens, dialect }: StatementText): Guess[] {
  return wordsIn(code, /[A-Za-z][A-Za-z\d]*/g).flatMap(({ text, from, to }): Guess[] => {
    const keyword = tokens.find((token) => token.kind === "keyword" && token.from >= from && token.from < to);
    // A whole keyword with something to work on is meant as one.
    if (!keyword || (keyword.to === to && keyword.from === from && !/^ *($|[=,;:)+*/<>])/.test(body.slice(to))))
      return [];
    const problem = keyword.text === text.toUpperCase() ? "it is a keyword" : `the ROM finds ${keyword.text} in it`;
    const message = `${text} cannot be a name in ${dialect.name}, because ${problem}; choose another`;
    return [{ from, to, replacement: "Q".repeat(code[to] === "$" || code[to] === "(" ? 1 : 2), message, fix: "none" }];
  });
}

/** These are plain enough to name even when the statement has some other fault as well. */
export const MISREADINGS: readonly KindOfSlip[] = [digitsForLetters, lettersForDigits, smallLetters, splitKeywords];

/** The likeliest explanations come first. */
export const KINDS_OF_SLIP: readonly KindOfSlip[] = [
  ...MISREADINGS,
  gluedKeywords,
  misspeltKeywords((keyword) => keyword.length > 2, "safe"),
  missingKeywords,
  lostComparisons,
  misspeltKeywords((keyword) => keyword.length <= 2, "offer"),
];
