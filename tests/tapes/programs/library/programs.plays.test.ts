import { afterAll, test } from "vitest";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { isPlayed, PLAYED_MACHINES, writeContactSheet } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { expectToPlayThrough } from "./scripts/scripts.ts";

for (const machine of PLAYED_MACHINES) {
  describeWithRoms(machine, `our programs on the ${machine}`, () => {
    const sheet = [];
    afterAll(() => writeContactSheet(`library-${machine}`, sheet));
    for (const { id } of LIBRARY.programs) {
      test.runIf(isPlayed(id))(id, () => expectToPlayThrough(id, machine, { sheet }));
    }
  });
}
