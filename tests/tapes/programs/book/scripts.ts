/** How each printed program and variation is played, and what must come of it. */

import { expect } from "vitest";
import { type Game, type Script, squashed } from "../../../support/plays.ts";
import { bomber, driver, sleigh, squashPlayer } from "./players/arcade.ts";
import { reverser, slider, survivor, tilesOf } from "./players/boards.ts";
import * as guessing from "./players/guessing.ts";
import { lastNumber, range } from "./players/reading.ts";

export interface BookScript {
  keys?: Script;
  /** Each must have been printed. White space does not count, so a pattern must have none. */
  shows: (string | RegExp)[];
  /** For a program that has no end. */
  waits?: boolean;
  check?(result): void;
}

const sum = (numbers: string[]) => numbers.reduce((total, each) => total + Number(each), 0);
const rowsAfter = (screen: string[], heading: string) =>
  screen.slice(screen.findIndex((row) => row.includes(heading)) + 1);
const letterRounds = (rounds: number) =>
  range(0, 2 * rounds - 1)
    .map((turn) => `${turn % 2 ? "E\n" : ""}${1 + (Math.floor(turn / 5) % 5)}\n${1 + (turn % 5)}\n`)
    .join("") + "3\n5\n".repeat(5);
const choicesOf = ({ printed }) =>
  squashed(printed)
    .match(/(?<=MYCHOICEIS)./g)
    .join("");

/** A program that is not here is played by its first case in answers.json. */
const PROGRAMS: Record<string, BookScript> = {
  BOMBER: { keys: bomber, shows: ["A SAFE LANDING"] },
  FISH: { keys: guessing.angler, shows: ["YOU HOOKED IT", /YOUTOOK[1-4]GOES/] },
  HITMISS: { keys: guessing.gunner, shows: ["YOU HIT 10 TARGETS"] },
  FRUIT: { keys: guessing.gambler, shows: [/(LEMON|ORANGE|CHERRY|LIME){3}YOU(WIN\$\d|LOSE)/, /BROKETHEBANK|'REBROKE/] },
  GOLF: { keys: guessing.golfer, shows: ["MISSED", "HOLE 9", "YOU TOOK 11 STROKES"] },
  ROADRACE: {
    keys: driver,
    shows: ["A STEADY DRIVE"],
    check: (result) => expect(lastNumber(result, /DISTANCE(\d+)/)).toBeGreaterThan(60),
  },
  SQUASH: { keys: squashPlayer, shows: [/POINTS=2\d/] },
  XMAS: { keys: sleigh, shows: [/YOUGOT([7-9]|10)PRESENTS/] },
  ZOMBIES: {
    keys: survivor,
    shows: [/MADEIT|CAUGHT/],
    // Not every board can be won.
    check(result) {
      const zombiesLeft = result.variable("N");
      expect(zombiesLeft).toBeLessThan(4);
      expect(result.printed.includes("MADE IT")).toBe(zombiesLeft === 0);
    },
  },
  HIGHLOW: { keys: guessing.highLow, shows: [/YOUTOOK[1-7]TRIES/] },
  RESCUE: { keys: guessing.general, shows: [/CORRECT.*CORRECT/] },
  SWAP: { keys: reverser, shows: [/102030405060YOUWININ\d+MOVES/] },
  GOVERNOR: { keys: guessing.king, shows: ["CORRECT"] },
  MASTER: { keys: guessing.codeBreaker, shows: ["YOU GOT IT"] },
  PICKUP: { keys: guessing.stickPicker, shows: ["YOU WIN"] },
  STARS: { keys: guessing.navigator, shows: [/YOUTOOK\d+TRIES/] },
  FLYBALL: { keys: guessing.fielder, shows: [/WELLDONEANSWERIS\d+HOWLONG[^W]*ANSWERIS\d$/] },
  DICE: {
    shows: ["RESULTS"],
    check: ({ screen }) =>
      expect(
        sum(
          rowsAfter(screen, "RESULTS")
            .join(" ")
            .match(/(?<=- +)\d+/g),
        ),
      ).toBe(180),
  },
  PINBALL: {
    shows: ["YOUR RESULTS"],
    check: ({ screen }) => expect(sum(rowsAfter(screen, "YOUR RESULTS")[1].match(/\d+/g))).toBe(64),
  },
  CANUTE: {
    keys: "THRONE\nEZNAORHT",
    shows: ["Z******", "A******"],
    check: ({ screen }) => expect(squashed(screen)).toContain("THRONE"),
  },
  LASTWORD: {
    keys: "2\nADA\nADA\nCOLD\nCORD\nCARD\n\nWARD\nWARM\n\n\n",
    shows: ["COLD CORD CARD WARD WARM", "THE WINNER IS ADA"],
  },
  CODE: {
    keys: guessing.decoder,
    shows: ["YOU HAVE 2 POINTS"],
    waits: true,
    check: ({ screen }) => expect(screen).toContain("BAD EGG"),
  },
  ANAGRAM: {
    keys: "2\nPLANET\nSOCKET\nPLATEN\nPLANET\n SOCKET\n ",
    shows: [/[PLANET]{6}ENTER.*TRYAGAIN.*CORRECT.*CORRECT/],
  },
  WORDKING: { keys: guessing.courtier, shows: ["YOU WIN THE FREEDOM"] },
  SQUARES: { keys: slider, shows: [/ABCDEFGHIJKLMNO\+YOUTOOK\d+MOVES/] },
  LETTERS: {
    keys: letterRounds(13),
    shows: ["YOUR SCORE IS 40"],
    check(result) {
      expect(choicesOf(result).slice(1)).toMatch(/[E-Z]/);
      expect(result.screen.map(squashed)).toContainEqual(expect.stringMatching(/^5.E.E.$/));
    },
  },
};

const VARIATIONS: Record<string, BookScript> = {
  "BOMBER-V1": PROGRAMS.BOMBER,
  "FRUIT-V1": PROGRAMS.FRUIT,
  "ROADRACE-V1": PROGRAMS.ROADRACE,
  "XMAS-V1": PROGRAMS.XMAS,
  "MASTER-V1": { keys: "111\n".repeat(10), shows: ["GUESS NUMBER 10", "NUMBER WAS"] },
  "CANUTE-V1": { keys: "SEA\nBCDFGHIJKLMNO", shows: ["HIGH TIDE", "THE WORD IS SEA"] },
  "CANUTE-V3": { keys: "SEA\nZSEA", shows: [/===\*{7}SEA/] },
  "CANUTE-V4": { keys: "INCOMPREHENSIBLE\nSEA\nSEA", shows: [/SECRET.*SECRET.*LETTER===SEA/] },
  "CODE-V1": { keys: guessing.decoder, shows: ["YOU HAVE 2 POINTS"] },
  "ANAGRAM-V1": { keys: "1\nPLANET\nPPLANET\n ", shows: [/YOURSCOREIS\d.*CORRECT/] },
  "WORDKING-V1": { keys: "1\nN".repeat(13), shows: ["YOUR SCORE IS 26 THE KING IS ANGRY"] },
  "WORDKING-V2": {
    *keys(game: Game) {
      const [liked, disliked] = [game.variable("R$"), game.variable("B$")];
      yield `${liked}${disliked}\nN${liked}\nY${liked}\n${disliked}\n`;
    },
    shows: [/REFUSED.*ACCEPTED.*DISLIKED.*YOUWIN/],
  },
  "JOTTO-V1": { keys: "APPLE\nPAPER\nAPPLE\n", shows: ["SCORE 5", "YOU TOOK 2 TURNS"] },
  "SQUARES-V1": { keys: slider, shows: [/ABCDEFGH\+YOUTOOK\d+MOVES/] },
  "SQUARES-V2": {
    *keys(game: Game) {
      yield* slider(game);
      yield "Y";
      yield* slider(game);
      yield "N";
    },
    shows: [/TOOK(\d+)MOVESBESTSOFAR\1.*BESTSOFAR/],
  },
  "SQUARES-V3": {
    keys: "RDUL",
    shows: ["+"],
    waits: true,
    check({ screen }) {
      const tiles = tilesOf({ screen: () => screen });
      expect(tiles.pop()).toBe(-1);
      const outOfOrder = tiles.flatMap((tile, index) => tiles.slice(index).filter((later) => later < tile));
      expect(outOfOrder.length % 2, "an odd number of pairs out of order cannot be solved").toBe(1);
    },
  },
  "LETTERS-V1": { keys: letterRounds(14), shows: ["YOUR SCORE IS 40"] },
  "LETTERS-V2": { ...PROGRAMS.LETTERS, check: (result) => expect(choicesOf(result)).toMatch(/^[^JQ]{13}$/) },
};

export const SCRIPTS = { ...PROGRAMS, ...VARIATIONS };
