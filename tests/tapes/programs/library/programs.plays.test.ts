import { afterAll, test } from "vitest";
import { EVERY_MODEL } from "../../../../machines/spec.ts";
import { modelOf, nameOf } from "../../../../tapes/common/config.ts";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { isPlayed, PLAYED_MACHINES, writeContactSheet } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { expectToPlayThrough } from "./scripts/scripts.ts";

for (const machine of EVERY_MODEL.filter((config) => PLAYED_MACHINES.includes(config.machine))) {
  describeWithRoms(machine, `our programs on the ${nameOf(machine)}`, () => {
    const sheet = [];
    afterAll(() => writeContactSheet(`library-${machine.machine}-${modelOf(machine)}`, sheet));
    for (const { id } of LIBRARY.programs) {
      test.runIf(isPlayed(id))(id, () => expectToPlayThrough(id, machine, { sheet }));
    }
  });
}
