import { expect } from "vitest";
import type { Game } from "../../../../support/plays.ts";
import { hasPrinted, isOver, lastPrinted, range, read, type Scripted, search, untilPrinted } from "./scripted.ts";

/** Polls that go by before a program sees a key: some ROMs only read the keyboard on an interrupt. */
const LAG = { spectrum: 0, bbc: 1, electron: 1, vic20: 1, dragon: 0 };

/** Plays a game of reflexes to its end, choosing a key or none at each poll. */
const react = (choose: (game: Game, lag: number) => string) =>
  function* (game: Game) {
    while (!isOver(game)) yield choose(game, LAG[game.machine]);
  };

const steer = (offset: number, slack: number) => (offset > slack ? "X" : offset < -slack ? "Z" : "");

/** The hero's place (20 * row + column) and then the zombies', after a step, unless it is fatal. */
function zombieStep([hero, ...zombies]: number[], key: number, pits: number[]) {
  const [column, row] = [(place) => place % 20, (place) => Math.floor(place / 20)];
  hero += 20 * (Math.floor((key - 1) / 3) - 1) + ((key - 1) % 3) - 1;
  const inSwamp = column(hero) < 1 || column(hero) > 18 || row(hero) < 2 || row(hero) > 12;
  if (inSwamp || pits.includes(hero) || zombies.includes(hero)) return undefined;
  zombies.forEach((place, index) => {
    const next = place + Math.sign(column(hero) - column(place)) + 20 * Math.sign(row(hero) - row(place));
    if (place > 0 && !zombies.includes(next)) zombies[index] = pits.includes(next) ? 0 : next;
  });
  return zombies.includes(hero) ? undefined : [hero, ...zombies];
}

export const ARCADE: Record<string, Scripted> = {
  BOMBER: {
    script: untilPrinted(
      "A SMOOTH LANDING!",
      react((game, lag) => {
        const heights = game.array("H");
        const below = heights[game.variable("S") + lag];
        return game.variable("B") === 0 && below > 0 && below >= Math.max(...heights) - 1 ? " " : "";
      }),
    ),
    prints: ["A SMOOTH LANDING!", /CITY2SCORE[1-9]\d/],
  },
  COINDROP: {
    *script(game) {
      const channelWidth = game.machine === "spectrum" ? 4 : 3;
      while (!isOver(game)) {
        const [column, putIn, won] = read(game, "SLV");
        const piles = game.array("H").map((coins, channel) => (channel % 4 === 0 ? -1 : coins));
        const below = Math.floor(column / channelWidth) + (channelWidth === 3 ? 1 : 0);
        if (putIn >= 12 || (putIn >= 4 && won > 0)) yield game.variable("T") < 0.2 ? "Q" : "";
        else yield game.variable("T") < 0.2 && below === piles.indexOf(Math.max(...piles)) ? " " : "";
      }
      const [putIn, won, inHand] = ["PUTIN", "WON", "INHAND"].map(
        (item) => +lastPrinted(game, RegExp(`${item}(\\d+)`)),
      );
      expect([inHand, won % 5]).toEqual([6 + won - putIn, 0]);
    },
    prints: [/COINSPUTIN([4-9]|1\d)COINSWON/],
  },
  ZOMBIES: {
    script: untilPrinted("YOU LIVE!", function* (game) {
      const pits = game.array("Q").map((row, column) => 20 * row + column);
      const zombies = range(1, 4).map((zombie) => 20 * game.array("E")[zombie] + game.array("C")[zombie]);
      const movesFrom = (state) =>
        range(1, 9)
          .map((key) => [String(key), zombieStep(state, key, pits)])
          .filter(([, next]) => next);
      const hero = 20 * game.variable("V") + game.variable("U");
      yield search([hero, ...zombies], movesFrom, (state) => state.filter(Boolean).length - 1) ?? "";
      while (!isOver(game)) yield "5";
    }),
    prints: ["ALL SUNK. YOU LIVE!"],
  },
  ROADRACE: {
    script: react((game, lag) => {
      const row = ((game.variable("V") + lag - 1) % 12) + 2;
      return steer((game.array("L")[row] + game.array("M")[row]) / 2 - game.variable("S"), 0.5);
    }),
    prints: [/YOUWONTHERALLY|WRECKEDAT[12]\d\dKM/],
  },
  SQUASH: {
    script: react((game) => {
      let [column, row, across, down] = read(game, "SVUE");
      for (; row < 12 || down < 0; column += across, row += down) {
        if (column + across < 1 || column + across > 18) across = -across;
        if (row === 3) down = 1;
      }
      return steer(column - game.variable("B") - 1.5, 1.5);
    }),
    prints: ["SCORE 15", "GAME TO YOU!"],
  },
  XMAS: {
    script: react((game, lag) => {
      const [sleigh, row, chimney] = read(game, "UVC");
      return sleigh + lag + 11 - row === chimney ? " " : "";
    }),
    prints: ["YOU DELIVERED 10"],
  },
  GOLF: {
    *script(game) {
      yield "99";
      while (!isOver(game)) yield read(game, "UV").join("");
    },
    prints: ["MISSED", "DOWN IN 2", "A HOLE IN ONE!", "ROUND IN 10"],
  },
  HITMISS: {
    *script(game) {
      yield "91\n";
      while (!isOver(game)) {
        const distance = lastPrinted(game, /TARGETAT(\d+)/);
        yield `${Math.round((Math.asin(distance / 15000) * 90) / Math.PI)}\n`;
      }
    },
    prints: ["YOU HIT 10 OF 10"],
  },
  NAVY: {
    *script(game) {
      yield "1A1A";
      const grid = game.array("G");
      const ships = range(10, 62).filter((square) => grid[square] >= 1 && grid[square] <= 4);
      yield ships.map((square) => Math.floor(square / 9) + " ABCDEFGH"[square % 9]).join("");
    },
    prints: ["BOMBED ALREADY", "HIT 11 OF 11", /YOUTOOK1[12]BOMBS/],
  },
  FRUIT: {
    *script(game) {
      yield "11\n";
      let purse = 10;
      for (let spin = 0; spin < 8; spin++) {
        yield "1\n";
        const [, first, second, third] = game.array("G");
        purse += (first === second ? (second === third ? 4 : 3) : Number(first === 1)) - 1;
        expect(+lastPrinted(game, /YOUHAVE\$(\d+)/)).toBe(purse);
      }
      yield "0\n";
    },
    prints: ["YOU WALK AWAY"],
  },
  FISH: {
    *script(game) {
      const hook = [5, 5, 5];
      for (let step = 2; !hasPrinted(game, "HOOKED"); step = 1) {
        yield hook.join("");
        const sonar = game.variable("M$").split(" ");
        ["E W", "N S", "DOWN UP"].forEach((ways, axis) => {
          const [more, less] = ways.split(" ");
          hook[axis] += step * (sonar.includes(more) - sonar.includes(less));
        });
      }
    },
    prints: [/HOOKEDONCAST[1-4]/],
  },
};
