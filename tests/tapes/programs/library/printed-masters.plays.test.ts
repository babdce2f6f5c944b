import { afterAll, test } from "vitest";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { isPlayed, PLAYED_MACHINES, writeContactSheet } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { expectPlayed } from "../book/play-printed.ts";
import { RAINBOW, rainbow } from "../book/rainbow.ts";

/** The printed ZOMBIES can deal a board on which no move helps, and does on the VIC-20 if it is run at once. */
const IDLE_SECONDS = { ZOMBIES: 4 };

for (const machine of PLAYED_MACHINES) {
  const playAll = () => {
    const sheet = [];
    afterAll(() => writeContactSheet(`book-on-our-subroutines-${machine}`, sheet));
    for (const { id } of rainbow().programs) {
      const options = {
        subroutines: LIBRARY.subroutines[machine],
        load: "install",
        idleSeconds: IDLE_SECONDS[id],
        sheet,
      };
      test.runIf(isPlayed(id))(id, () => expectPlayed(id, machine, options));
    }
  };
  describeWithRoms(machine, `the book's programs with our subroutines on the ${machine}`, playAll, [RAINBOW]);
}
