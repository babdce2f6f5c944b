/** What a player reads off the screen. */

import { type Game, squashed } from "../../../../support/plays.ts";

/** The first group of the last match in all that was printed, with its white space taken out. */
export const lastSaid = (game: Game, pattern: RegExp) =>
  [...squashed(game.printed).matchAll(new RegExp(pattern, "g"))].at(-1)?.[1];

export const lastNumber = (game: Game, pattern: RegExp) => Number(lastSaid(game, pattern));

/** Presses keys, and gives what the program printed before it next asked for one. */
export function* reply(game: Game, keys: string) {
  const before = game.printed.length;
  yield keys;
  return squashed(game.printed.slice(before));
}

/** The column and row of each cell that shows a character. */
export const cellsWith = (game: Game, character: string) =>
  game.screen().flatMap((row, y) => [...row].flatMap((cell, x) => (cell === character ? [[x, y]] : [])));

export const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
