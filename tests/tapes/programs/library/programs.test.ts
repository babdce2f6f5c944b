import { expect, test } from "vitest";
import { MACHINE_IDS } from "../../../../tapes/common/machine-id.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { expectToPlayThrough, playOurs } from "./scripts/scripts.ts";

/** A small share of programs.plays.test.ts. */
const SHARE = { spectrum: "COINDROP", bbc: "FISH", electron: "MASTER", vic20: "CODE", dragon: "ZOMBIES" };

for (const machine of MACHINE_IDS) {
  describeWithRoms(machine, `our programs on the ${machine}`, () => {
    test("BASIL loads from tape and finds 1681", () => expectToPlayThrough("BASIL", machine));

    test(`${SHARE[machine]} plays through`, () => expectToPlayThrough(SHARE[machine], machine, { load: "install" }));

    test("Y starts again, and N leaves the answer on the screen", () => {
      const { stopped, screen } = playOurs("BRAKES", machine, "10\nY20\nN", { load: "install" });
      expect(stopped).toBe("prompt");
      expect(screen.join("\n")).toMatch(/FAST BRAKES[^]*TOTAL 6 M/);
    });
  });
}
