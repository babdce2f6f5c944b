import fc from "fast-check";
import { expect, test } from "vitest";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { isPlayed, play, PLAYED_MACHINES } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";

const KEYS = 120;
const SECONDS = 60;
/** Digits and Enter come most often, so that the numbers asked for are sometimes right. */
const KEY = fc.constantFrom(...'00112233456789\n\n\n\n\n\n\n\n--..ABCDELRSUXYYZ ?,:"');

for (const machine of PLAYED_MACHINES) {
  describeWithRoms(machine, `stray keys on the ${machine}`, () => {
    LIBRARY.programs.forEach((program, index) => {
      if (program.keys.startsWith("None")) return;
      test.runIf(isPlayed(program.id))(`do not break ${program.id}`, () => {
        const seed = index + 100 * machine.length + machine.charCodeAt(0);
        const keys = fc.sample(KEY, { seed, numRuns: KEYS }).join("");
        const { error, screen } = play(program.listingFor(machine), machine, keys, {
          load: "install",
          seconds: SECONDS,
        });
        expect(error, screen.join("\n")).toBeNull();
        expect(screen.join("").trim()).not.toBe("");
      });
    });
  });
}
