// Chooses among the recogniser's guesses. It never writes a character that the recogniser did not see some sign of,
// so a clear misprint stays as it was printed.
import type { Dialect } from "../../basic/dialect.ts";
import { parseLine } from "../../basic/syntax/parser.ts";
import { Language, LINE_END, LINE_START, recentAfter } from "./language.ts";
import { sum } from "./numbers.ts";
import type { Glyph, Guess } from "./recogniser.ts";
import { codeOf, isDigit, type Mode, modeAfter } from "./statements.ts";
import { Typeface } from "./typeface.ts";

/** What was chosen for a glyph, and the odds of each choice with the whole line in view, likeliest first. */
export interface Choice {
  readonly character: string;
  readonly guesses: readonly Guess[];
}

interface Reading {
  readonly score: number;
  readonly characters: readonly string[];
  readonly mode: Mode;
  readonly recent: string;
  /** The last character as it was printed. */
  readonly last: string;
}

const BEAM = 24;
/** Scores are natural logarithms of odds. */
const LANGUAGE_WEIGHT = 0.5;
/** Offsets what the language charges for any character at all. */
const CHARACTER_BONUS = 1.4;
const COST = {
  unbalanced: 2.5,
  badSyntax: 2.5,
  outOfOrder: 4,
  noSuchLine: 1.5,
  oddCase: 2.5,
  zeroInWord: 5,
  invented: 2.5,
  unusualNumber: 1.2,
};

/** A brace that a bracket closes, or the reverse; and the letter O, which DRAW has no use for. */
const UNLIKELY_STRINGS = /\{[^{}"]*\]|\[[^[\]"]*\}|DRAW ?"[^"]*O/g;

const isSmall = (character: string): boolean => /[a-z]/.test(character);

function search(glyphs: readonly Glyph[], language: Language, hasSmallNames: boolean): Reading[] {
  let beam: Reading[] = [{ score: 0, characters: [], mode: "code", recent: LINE_START, last: "" }];
  for (const { guesses, followsSpace } of glyphs) {
    const next = beam.flatMap((reading) =>
      guesses.map(({ character, odds }) => {
        const { mode, last } = reading;
        const score = reading.score + Math.log(odds);
        if (character === "") return { reading, character, score };
        const changesCase =
          !followsSpace && /[A-Za-z]{2}/.test(last + character) && isSmall(last) !== isSmall(character);
        const isOddCase =
          mode === "code" && !hasSmallNames
            ? isSmall(character)
            : changesCase && (isSmall(last) || /[A-Z]{2}$/.test(reading.recent));
        const isZeroInWord =
          character === "0" &&
          !followsSpace &&
          /string|remark/.test(mode) &&
          /[A-Z]{3}$/.test(reading.recent.replace(/REM$/, ""));
        // Faint colons are often all but lost. Anything else so faint is most likely a space.
        const isInvented = guesses[0].character === "" && odds < 0.1 && character !== ":";
        const isUnnumbered = reading.recent === LINE_START && !isDigit(character);
        const fit = LANGUAGE_WEIGHT * Math.log(language.odds(mode, reading.recent, character.toUpperCase()));
        return {
          reading,
          character,
          score:
            score +
            fit +
            CHARACTER_BONUS -
            (isOddCase ? COST.oddCase : 0) -
            (isZeroInWord ? COST.zeroInWord : 0) -
            (isInvented ? COST.invented : 0) -
            (isUnnumbered ? 9 : 0),
        };
      }),
    );
    next.sort((a, b) => b.score - a.score);
    beam = next
      .slice(0, BEAM)
      .filter(({ score }) => score > next[0].score - 11)
      .map(({ reading, character, score }) => {
        const recent = recentAfter(reading.recent, character.toUpperCase());
        const mode = character ? modeAfter(reading.mode, recent) : reading.mode;
        return { score, characters: [...reading.characters, character], mode, recent, last: character || reading.last };
      });
  }
  return beam.map((reading) => ({
    ...reading,
    score: reading.score + LANGUAGE_WEIGHT * Math.log(language.odds(reading.mode, reading.recent, LINE_END)),
  }));
}

function spelt(glyphs: readonly Glyph[], characters: readonly string[]): string {
  return characters
    .map((character, at) => (glyphs[at].followsSpace ? " " : "") + character)
    .join("")
    .trim();
}

export const numberOf = (line: string): number => parseInt(line, 10);

export function isUnbalanced(line: string): boolean {
  const code = codeOf(line);
  return code.split("(").length !== code.split(")").length || (line.split('"').length % 2 === 0 && !/REM|'/.test(code));
}

export function hasBadSyntax(line: string, dialect: Dialect): boolean {
  return parseLine(line.replace(/^\d+ */, ""), dialect).fault !== undefined;
}

/** What the grammar and the other lines have against a reading of line `index`. */
function objections(line: string, index: number, lines: readonly string[], dialect: Dialect): number {
  const number = numberOf(line);
  const numbers = lines.map(numberOf);
  const targets = [...codeOf(line).matchAll(/(?:GO ?TO|GO ?SUB|THEN|ELSE) ?(\d+)(?![\d=])/g)].map(([, target]) =>
    Number(target),
  );
  const missing = targets.filter(
    (target) => target > numbers[0] && target < numbers[numbers.length - 1] && !numbers.includes(target),
  );
  const neighbours = [numbers[index - 1], numbers[index + 1]].filter((each) => each !== undefined);
  return (
    (isUnbalanced(line) ? COST.unbalanced : 0) +
    (line.match(UNLIKELY_STRINGS)?.length ?? 0) * COST.unbalanced +
    (hasBadSyntax(line, dialect) ? COST.badSyntax : 0) +
    (number <= numbers[index - 1] ? COST.outOfOrder : 0) +
    (number >= numbers[index + 1] || Number.isNaN(number) ? COST.outOfOrder : 0) +
    (number % 10 !== 0 && neighbours.every((each) => each % 10 === 0)
      ? COST.unusualNumber * (number % 5 === 0 ? 1 : 2)
      : 0) +
    missing.length * COST.noSuchLine
  );
}

/** `readings` has the best first. */
function choicesOf(readings: readonly Reading[]): Choice[] {
  const weights = readings.map(({ score }) => Math.exp(score - readings[0].score));
  const total = sum(weights);
  return readings[0].characters.map((character, at) => {
    const odds = new Map<string, number>();
    readings.forEach(({ characters }, index) =>
      odds.set(characters[at], (odds.get(characters[at]) ?? 0) + weights[index] / total),
    );
    return {
      character,
      guesses: [...odds].map(([each, share]) => ({ character: each, odds: share })).sort((a, b) => b.odds - a.odds),
    };
  });
}

/** Reads a listing's lines three times over, each time knowing more of its names, its numbers and its typeface. */
export function decodeLines(lines: readonly (readonly Glyph[])[], dialect: Dialect): Choice[][] {
  const language = new Language();
  let choices: Choice[][] = lines.map((glyphs) =>
    glyphs.map(({ guesses }) => ({ character: guesses[0].character, guesses })),
  );
  const texts = lines.map((glyphs, index) =>
    spelt(
      glyphs,
      choices[index].map(({ character }) => character),
    ),
  );
  const hasSmallNames = texts.filter((text) => /[a-z]{2}|\b[a-z][$%=]/.test(codeOf(text))).length > texts.length / 8;
  for (const text of texts) language.learn(text, 1);
  for (let pass = 0; pass < 3; pass++) {
    const typeface = pass > 0 ? new Typeface(lines.flat(), choices.flat()) : undefined;
    choices = lines.map((seen, index) => {
      const glyphs = typeface ? seen.map((glyph) => typeface.reconsider(glyph)) : seen;
      language.learn(texts[index], -1);
      const readings = search(glyphs, language, hasSmallNames)
        .map((reading) => ({
          ...reading,
          score: reading.score - objections(spelt(glyphs, reading.characters), index, texts, dialect),
        }))
        .sort((a, b) => b.score - a.score);
      texts[index] = spelt(glyphs, readings[0].characters);
      language.learn(texts[index], 1);
      return choicesOf(readings);
    });
  }
  return choices;
}
