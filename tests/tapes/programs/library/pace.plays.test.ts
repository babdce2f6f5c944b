import { expect, test } from "vitest";
import { isPlayed, PLAYED_MACHINES } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { playOurs } from "./scripts/scripts.ts";

/** A key that sets each game going, and the emulated seconds that each move should take. */
const GAMES = {
  BOMBER: [" ", 0.2],
  COINDROP: ["", 0.18],
  ROADRACE: ["", 0.27],
  SQUASH: ["", 0.18],
  XMAS: ["", 0.22],
};
const MOVES = 9;
const TOLERANCE = 0.2;

for (const machine of PLAYED_MACHINES) {
  describeWithRoms(machine, `the pace of our games on the ${machine}`, () => {
    for (const [id, [key, beat]] of Object.entries(GAMES)) {
      test.runIf(isPlayed(id))(id, () => {
        const times = [];
        const script = (game) => (times.push(game.seconds) > MOVES ? undefined : times.length === 1 ? key : "");
        playOurs(id, machine, script, { load: "install" });
        const gaps = times.slice(1).map((time, move) => time - times[move]);
        const median = gaps.sort((one, other) => one - other)[MOVES >> 1];
        expect(Math.abs(median / beat - 1), `a move took ${median} s`).toBeLessThan(TOLERANCE);
      });
    }
  });
}
