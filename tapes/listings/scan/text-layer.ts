// A PDF that was typeset knows its own characters. The listing is still found by looking, but nothing is guessed.
import type { Glyph, Recognise } from "./recogniser.ts";
import { baselineAt } from "./strips.ts";

export interface TextCharacter {
  readonly character: string;
  /** Its middle, and its baseline. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

const PLAIN: Readonly<Record<string, string | undefined>> = {
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "−": "-",
  "–": "-",
};

export function textLayerRecogniser(characters: readonly TextCharacter[]): Recognise {
  return async ({ course }) => {
    const row = characters
      .filter(
        ({ x, y }) =>
          x > course.left && x < course.right + course.pitch && Math.abs(y - baselineAt(course, x)) < course.cap / 2,
      )
      .sort((a, b) => a.x - b.x);
    return row.flatMap(({ character, x, width }, at): Glyph | [] => {
      if (character.trim() === "") return [];
      const before = at > 0 ? row[at - 1] : undefined;
      const followsSpace =
        before !== undefined && (before.character.trim() === "" || x - before.x > (width + before.width) * 0.65);
      return {
        x,
        followsSpace,
        guesses: [{ character: PLAIN[character] ?? character, odds: 1 }],
        shape: new Float32Array(),
      };
    });
  };
}
