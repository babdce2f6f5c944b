// Learns one listing's print from the characters already read in it. A round 0 on one page is an O on another, but
// within a page each character looks like its fellows.
import { sum } from "./numbers.ts";
import type { Glyph, Guess } from "./recogniser.ts";

const SURE = 0.9;
const MOST_EXAMPLES = 60;
const NEAREST = 3;
/** Turns a difference in likeness into one in the logarithm of the odds. */
const WEIGHT = 15;
/** What a character with no example on the page is taken to fall short of the best by. */
const UNSEEN = 0.04;

function likeness(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

export class Typeface {
  private readonly examples = new Map<string, Glyph[]>();

  constructor(glyphs: readonly Glyph[], choices: readonly { guesses: readonly Guess[] }[]) {
    glyphs.forEach((glyph, at) => {
      const [{ character, odds }] = choices[at].guesses;
      const examples = this.examples.get(character) ?? [];
      if (character && odds > SURE && examples.length < MOST_EXAMPLES)
        this.examples.set(character, [...examples, glyph]);
    });
  }

  /** The same guesses, weighed by how like the page's other examples of each it looks. */
  reconsider(glyph: Glyph): Glyph {
    const printed = glyph.guesses.filter(({ character }) => character);
    if (printed.length < 2) return glyph;
    const likenesses = printed.map(({ character }) => this.likenessTo(glyph, character));
    const most = Math.max(...likenesses.map((each) => each ?? 0));
    const weighed = printed.map(
      ({ odds }, at) => odds * Math.exp(WEIGHT * Math.max((likenesses[at] ?? most - UNSEEN) - most, -0.25)),
    );
    const scale = sum(printed.map(({ odds }) => odds)) / sum(weighed);
    const guesses = printed.map(({ character }, at) => ({ character, odds: weighed[at] * scale }));
    return { ...glyph, guesses: [...guesses, ...glyph.guesses.filter(({ character }) => !character)] };
  }

  private likenessTo(glyph: Glyph, character: string): number | undefined {
    const others = (this.examples.get(character) ?? []).filter((example) => example !== glyph);
    const nearest = others
      .map(({ shape }) => likeness(shape, glyph.shape))
      .sort((a, b) => b - a)
      .slice(0, NEAREST);
    return nearest.length > 1 ? sum(nearest) / nearest.length : undefined;
  }
}
