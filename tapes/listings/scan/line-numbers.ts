// Reads a column's line numbers together, since they rise, and mostly by round steps.
import { type Glyph, likeliest } from "./recogniser.ts";
import { isDigit, leadingNumber } from "./statements.ts";

interface Candidate {
  readonly digits: string;
  readonly score: number;
}

const MOST_CANDIDATES = 30;
/** Print that turns one 6 into an 8 turns the next too, so each digit counts for less than a witness of its own. */
const TRUST = 0.6;
/** What a digit that the others call for is given at least. It still shows as a doubt. */
const CALLED_FOR = 0.8;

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

function candidatesFor(glyphs: readonly Glyph[]): Candidate[] {
  return glyphs.reduce<Candidate[]>(
    (candidates, { guesses }) => {
      const digits = guesses.filter(({ character }) => isDigit(character));
      const longer = candidates.flatMap((each) =>
        digits.map(({ character, odds }) => ({
          digits: each.digits + character,
          score: each.score + TRUST * Math.log(odds),
        })),
      );
      return digits.length > 0 ? longer.sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES) : candidates;
    },
    [{ digits: "", score: 0 }],
  );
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
  let paths: { score: number; chosen: string[] }[] = [{ score: 0, chosen: [] }];
  for (const glyphs of rows) {
    const earlier = paths;
    paths = candidatesFor(digitsOf(glyphs)).map(({ digits, score }) => {
      const scores = earlier.map(
        (path) =>
          path.score - (digits && path.chosen.at(-1) ? stepCost(Number(path.chosen.at(-1)), Number(digits)) : 0),
      );
      const most = Math.max(...scores);
      return { score: most + score, chosen: [...earlier[scores.indexOf(most)].chosen, digits] };
    });
  }
  const { chosen } = paths.reduce((a, b) => (b.score > a.score ? b : a));
  return rows.map((glyphs, index) => {
    const digits = digitsOf(glyphs).filter(({ guesses }) => guesses.some(({ character }) => isDigit(character)));
    return {
      number: chosen[index] ? Number(chosen[index]) : undefined,
      glyphs: glyphs.map((glyph) =>
        digits.includes(glyph) ? favouring(glyph, chosen[index][digits.indexOf(glyph)]) : glyph,
      ),
    };
  });
}
