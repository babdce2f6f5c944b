import type { Game } from "../../../../support/plays.ts";
import { isOver, lastPrinted, range, type Scripted, search, untilPrinted } from "./scripted.ts";

/** Guesses among the candidates, keeping those that would have earned the same clue. */
const deduce = <Guess>(
  all: Guess[],
  keysFor: (guess: Guess) => string,
  clue: (guess: Guess, secret: Guess) => string,
  seen: (game: Game) => string,
) =>
  function* (game: Game) {
    for (let left = all; !isOver(game);) {
      const guess = left[left.length >> 1];
      yield keysFor(guess);
      left = left.filter((secret) => secret !== guess && clue(guess, secret) === seen(game));
    }
  };

function marks(guess: string, secret: string) {
  const placed = [...guess].filter((digit, index) => secret[index] === digit).length;
  const present = [...guess].filter((digit) => secret.includes(digit)).length;
  return "*".repeat(placed) + "+".repeat(present - placed) || "-";
}

const [column, row] = [(square) => square % 4, (square) => square >> 2];
const apart = (one, other) => Math.abs(column(one) - column(other)) + Math.abs(row(one) - row(other));

function slides(tiles: number[]) {
  const gap = tiles.indexOf(16);
  return Object.entries({ U: gap + 4, D: gap - 4, L: gap + 1, R: gap - 1 })
    .filter(([, from]) => from in tiles && apart(from, gap) === 1)
    .map(([key, from]) => [key, tiles.with(gap, tiles[from]).with(from, 16)]);
}

export const PUZZLES: Record<string, Scripted> = {
  SQUARES: {
    *script(game) {
      const cost = (tiles) => tiles.reduce((sum, tile, at) => sum + (tile < 16 ? apart(tile - 1, at) : 0), 0);
      yield search(game.array("G").slice(1), slides, cost);
    },
    prints: [/SOLVEDIN\d\d+MOVES/],
  },
  NUMBERDROP: {
    script: untilPrinted("CLEARED!", function* (game) {
      for (let binned = 0; !isOver(game);) {
        const [number, totals] = [game.variable("E"), game.array("G")];
        const open = range(1, 4).filter((row) => totals[row] < 21);
        const good = open.find((row) => totals[row] + number === 21) ?? open.find((row) => totals[row] + number < 12);
        yield good === undefined && binned++ < 12
          ? "R"
          : " ABCD"[good ?? open.find((row) => totals[row] + number < 21) ?? open[0]];
      }
    }),
    prints: ["CLEARED!", /YOUCLEARED[1-4]OF4/],
  },
  MASTER: {
    script: deduce(
      range(123, 987)
        .map(String)
        .filter((code) => !/0|(.).*\1/.test(code)),
      (code) => code,
      marks,
      (game) => game.variable("M$"),
    ),
    prints: [/CRACKEDONGUESS[1-9]AGAIN/],
  },
  SWAP: {
    *script(game) {
      const flips = (row) =>
        range(2, 6).map((count) => [count, [...row.slice(0, count).reverse(), ...row.slice(count)]]);
      yield search(game.array("G").slice(1), flips, (row) => Number(row.join("") !== "123456"));
    },
    prints: [/SORTEDONMOVE[1-7]/],
  },
  PICKUP: {
    *script(game) {
      while (!isOver(game)) yield String((game.variable("L") - 1) % 8);
    },
    prints: ["YOU TAKE AWAY 4", "YOU WIN!"],
  },
  STEPS: { script: "1531246531246531246531", prints: ["TOO FAR TO LEAP", "YOU TOOK 21 MOVES"] },
  DUNGEON: { script: "25", prints: ["THE PRINCESS IS FREE"] },
  MAGIC: {
    script: "A1B13\nB12\nA25\nC210\nD28\nA39\nD312\nB414\nC415\nD41\n",
    prints: ["YOU HAVE THAT ONE", "THE SAFE IS OPEN", "MISTAKES: 1"],
  },
  HIGHLOW: {
    script: deduce(
      range(1, 100),
      (guess) => `${guess}\n`,
      (guess, secret) => (guess > secret ? "HIGH" : "LOW"),
      (game) => lastPrinted(game, /TOO(HIGH|LOW)/),
    ),
    prints: [/FOUNDONGUESS[1-7]/],
  },
  STARS: {
    script: deduce(
      range(1, 100),
      (guess) => `${guess}\n`,
      (guess, secret) => "*".repeat(Math.max(1, Math.ceil(Math.log2(Math.abs(guess - secret))))),
      (game) => lastPrinted(game, /(\*+)SECTOR/),
    ),
    prints: [/DOCKEDONJUMP\d/],
  },
  MINDREAD: { script: "3236Y", prints: ["WAS IT 83?", "I READ YOUR MIND"] },
  PYRAMID: { script: "3141592653S", prints: ["THE TOP DIGIT IS 6"] },
  GOVERNOR: {
    *script(game) {
      while (!isOver(game)) yield String((15000 - lastPrinted(game, /WEIGH(\d+)/)) / lastPrinted(game, /ARE(\d+)G/));
    },
    prints: ["YOU CAUGHT 3 OF 3"],
  },
  RESCUE: {
    *script(game) {
      while (!isOver(game)) {
        const wanted = lastPrinted(game, /GO([\d.]+)TIMES/);
        const planes = range(1, 99).find((count) => range(1, count).reduce((sum, n) => sum + 1 / n) >= wanted);
        yield `${planes}\n${planes - 1}\n`;
      }
    },
    prints: ["YOU SCORED 6 OF 6"],
  },
};
