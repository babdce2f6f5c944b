import { expect } from "vitest";
import type { Game } from "../../../../support/plays.ts";
import { isOver, lastPrinted, type Scripted } from "./scripted.ts";

/** Checks that the tallies in C() add up, and that the middle ones beat those at the ends. */
const tallies = (total: number, middle: number[], ends: number[]) =>
  function* (game: Game) {
    const sum = (slots) => slots.reduce((sum, slot) => sum + game.array("C")[slot], 0);
    expect(sum([...game.array("C").keys()])).toBe(total);
    expect(sum(middle)).toBeGreaterThan(2 * sum(ends));
    yield "";
  };

export const SCIENCE: Record<string, Scripted> = {
  PINBALL: { script: tallies(64, [3, 4, 5], [1, 7]), prints: ["1 6 15 20 15 6 1", "ALL 64 BALLS ARE IN"] },
  DICE: { script: tallies(180, [6, 7, 8], [2, 12]), prints: ["THROW 180", /\dCAMEUPMOST/] },
  MOON: { script: "31\n6\n1969\n22\n7\n1969\n", prints: [/AGEIS[78]FIRSTQUARTER/] },
  ANYDAY: {
    script: "29\n2\n1900\n29\n2\n2000\n20\n7\n69\n",
    prints: ["THERE IS NO SUCH DAY", "WAS A SUNDAY", "11181 DAYS AGO", "30 YEARS 7 MONTHS AND 9 DAYS"],
  },
  FLYBALL: {
    *script(game) {
      while (!isOver(game)) {
        const speed = lastPrinted(game, /AT(\d+)M\/S/);
        yield `${Math.round(speed ** 2 / 20)}\n${(speed / 5).toFixed(1)}\n999\n`;
      }
    },
    prints: ["YOU SCORED 6 OF 9"],
  },
  BRAKES: { script: "0\n130\n", prints: ["OVER THE SPEED LIMIT", "THINKING 26 M BRAKING 102 M TOTAL 128 M"] },
  INTEREST: { script: "1000\n7.5\n10\n", prints: ["1750 (SIMPLE)", "2061 (COMPOUND)"] },
  TEMPS: { script: "A-300\n-40.5\n", prints: ["FAHRENHEIT: -41", "-40.9 AT LEAST AS HOT AS THE ANTARCTIC NIGHT"] },
  CONVERT: { script: "A2\n1\n6.5\n", prints: ["METRES: 2 CENTIMETRES: 29 MILLIMETRES: 8.7"] },
  SPEED: { script: "22\n45\n24\n0\n05\n50\n", prints: ["IT TOOK 1 H 20 MIN", "AT 37.5 MPH"] },
};
