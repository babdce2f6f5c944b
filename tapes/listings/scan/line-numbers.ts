// Reads a column's line numbers together, since they rise, and mostly by round steps.
import { sum } from "./numbers.ts";
import { type Glyph, type Guess, likeliest, textOf } from "./recogniser.ts";
import { isDigit, leadingNumber } from "./statements.ts";

interface Candidate {
  /** One for each glyph. An empty one was only a mark. */
  readonly digits: readonly string[];
  readonly score: number;
}

const MOST_CANDIDATES = 40;
/** Print that turns one 6 into an 8 turns the next too, so each digit counts for less than a witness of its own. */
const TRUST = 0.6;
/** What a digit that the others call for is given at least. It still shows as a doubt. */
const CALLED_FOR = 0.8;
const CLEAR = 0.97;
const SMUDGE_ODDS = 0.003;
const LEADING_ZERO_COST = 4;

/** As a logarithm of odds. A number that is plainly out of order stays so. */
function stepCost(from: number, to: number): number {
  const step = to - from;
  if (step <= 0) return to < from / 2 ? 7 : 9;
  if (step === 10) return 0;
  return (to % 10 === 0 ? 1.2 : to % 5 === 0 || step <= 2 ? 1.8 : 2.8) + (step > 100 ? 2.5 : step > 20 ? 1.3 : 0);
}

function digitsOf(glyphs: readonly Glyph[]): Glyph[] {
  const printed = glyphs.filter(likeliest);
  return printed.slice(0, leadingNumber(printed)?.end ?? 0);
}

/** A smudge may be any digit. What comes first may be a mark in the margin, unless it is plainly a digit from 1 to 9. */
function readingsOf({ guesses }: Glyph, isFirst: boolean): Guess[] {
  const isClear = isDigit(guesses[0].character) && guesses[0].odds > CLEAR;
  const oddsOf = (digit: string): number => guesses.find(({ character }) => character === digit)?.odds ?? 0;
  const digits = [..."0123456789"].map((character) => ({
    character,
    odds: oddsOf(character) + (isClear ? 0 : SMUDGE_ODDS),
  }));
  const nothing = isFirst ? Math.max(1 - sum(digits.slice(1).map(({ odds }) => odds)), 0) / 4 : oddsOf("");
  return [...digits, { character: "", odds: isClear && nothing < 0.01 ? 0 : nothing }].filter(({ odds }) => odds > 0);
}

const numberOf = ({ digits }: Candidate): number => parseInt(digits.join(""), 10);

function candidatesFor(glyphs: readonly Glyph[], isPadded: boolean): Candidate[] {
  let candidates: Candidate[] = [{ digits: [], score: 0 }];
  glyphs.forEach((glyph, at) => {
    const readings = readingsOf(glyph, at === 0 && glyphs.length > 1);
    const longer = candidates.flatMap(({ digits, score }) =>
      readings.map(({ character, odds }) => {
        const isAfterZero = !isPadded && digits.join("") === "0";
        return {
          digits: [...digits, character],
          score: score + TRUST * Math.log(odds) - (isAfterZero ? LEADING_ZERO_COST : 0),
        };
      }),
    );
    candidates = longer.sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES);
  });
  return candidates.filter((candidate) => glyphs.length === 0 || numberOf(candidate) >= 0);
}

function favouring(glyph: Glyph, character: string): Glyph {
  const odds = glyph.guesses.find((guess) => guess.character === character)?.odds ?? 0;
  if (odds >= CALLED_FOR) return glyph;
  const others = glyph.guesses.filter((guess) => guess.character !== character);
  return {
    ...glyph,
    guesses: [
      { character, odds: CALLED_FOR },
      ...others.map((guess) => ({ ...guess, odds: (guess.odds * (1 - CALLED_FOR)) / (1 - odds) })),
    ],
  };
}

/** Takes the first row of each line, and gives it back with its number's digits favoured. */
export function settleNumbers(rows: readonly (readonly Glyph[])[]): { number: number | undefined; glyphs: Glyph[] }[] {
  const isPadded = rows.filter((glyphs) => /^0\d/.test(textOf(glyphs))).length > rows.length / 2;
  let paths: { score: number; last: number; chosen: Candidate[] }[] = [{ score: 0, last: NaN, chosen: [] }];
  for (const glyphs of rows) {
    const earlier = paths;
    paths = candidatesFor(digitsOf(glyphs), isPadded).map((candidate) => {
      const number = numberOf(candidate);
      const scores = earlier.map(({ score, last }) => score - (last >= 0 && number >= 0 ? stepCost(last, number) : 0));
      const most = Math.max(...scores);
      return {
        score: most + candidate.score,
        last: number,
        chosen: [...earlier[scores.indexOf(most)].chosen, candidate],
      };
    });
  }
  const { chosen } = paths.reduce((a, b) => (b.score > a.score ? b : a));
  return rows.map((glyphs, index) => {
    const printed = digitsOf(glyphs);
    const settled = glyphs.flatMap((glyph) => {
      const digit = printed.includes(glyph) ? chosen[index].digits[printed.indexOf(glyph)] : undefined;
      if (digit === undefined) return glyph;
      return digit === "" && likeliest(glyph) === "0" ? [] : favouring(glyph, digit);
    });
    return { number: printed.length > 0 ? numberOf(chosen[index]) : undefined, glyphs: settled };
  });
}
