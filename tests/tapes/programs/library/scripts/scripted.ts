import { type Game, type Script, squashed } from "../../../../support/plays.ts";

/** How a program is played, and what it must then have printed. Patterns are matched without white space. */
export interface Scripted {
  script?: Script;
  prints: (string | RegExp)[];
}

const MOST_REPLAYS = 3;

export const hasPrinted = (game: Game, text: string) => squashed(game.printed).includes(squashed(text));
export const isOver = (game: Game) => game.printed.slice(-80).includes("AGAIN? Y/N");

/** Where bad luck can beat a good player, this plays again until a game brings the outcome. */
export const untilPrinted = (outcome: string, playOnce: (game: Game) => Generator<string>) =>
  function* (game: Game) {
    yield* playOnce(game);
    for (let replays = 0; replays < MOST_REPLAYS && !hasPrinted(game, outcome); replays++) {
      yield "Y";
      yield* playOnce(game);
    }
  };

/** Reads several one-letter variables at once. */
export const read = (game: Game, names: string) => [...names].map((name) => game.variable(name));

/** The last match of a pattern's first group in what was printed, white space apart. */
export const lastPrinted = (game: Game, pattern: RegExp) =>
  [...squashed(game.printed).matchAll(new RegExp(pattern, "g"))].at(-1)?.[1];

export const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** The moves that lead to a state of no cost, trying the cheapest states first. Undefined if there are none. */
export function search<State>(
  start: State,
  movesFrom: (state: State) => [string, State][],
  cost: (state: State) => number,
) {
  const seen = new Set<string>();
  const byCost: [string, State][][] = [[["", start]]];
  for (let open; (open = byCost.find((states) => states?.length));) {
    const [path, state] = open.shift();
    if (cost(state) === 0) return path;
    for (const [move, next] of movesFrom(state)) {
      if (seen.has(String(next))) continue;
      seen.add(String(next));
      (byCost[4 * cost(next) + path.length] ??= []).push([path + move, next]);
    }
  }
}
