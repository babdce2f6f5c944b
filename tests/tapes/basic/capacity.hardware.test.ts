import { expect, test } from "vitest";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { capacityFor } from "../../../tapes/basic/capacity.ts";
import { nameOf } from "../../../tapes/common/config.ts";
import { squeezed, switchOn } from "../../support/operator.ts";
import { outside } from "../../support/outside.ts";
import { describeWithRoms, realRoms } from "../../support/roms.ts";

/** Microsoft's figure leaves out the end marker of the empty program. */
const ROOM = {
  spectrum: "65536-USR 7962",
  bbc: "HIMEM-PAGE",
  electron: "HIMEM-PAGE",
  vic20: "FRE(0)+2",
  dragon: "MEM+2",
};

const CASES = [
  ...EVERY_MODEL.map((config) => [config, []]),
  ...["1.2", "0.9"].map((dfs) => [
    { machine: "bbc", options: { disc: "dfs" } },
    [outside(`models/roms/dfs-${dfs}.rom`)],
  ]),
];

for (const [config, further] of CASES) {
  describeWithRoms(
    config,
    `the ${nameOf(config)}${further.length > 0 ? " with drives" : ""}`,
    () => {
      test("has the room for BASIC that the Doctor reckons with", () => {
        const operator = switchOn(config, { roms: realRoms(config, further) });
        operator.enter(`PRINT "=";${ROOM[config.machine]}`).run();
        const used = capacityFor(config).memory - Number(/=(\d+)/.exec(squeezed(operator.printed))?.[1]);
        // The Spectrum counts the command that asks, and its stack.
        expect(used).toBeOneOf(config.machine === "spectrum" ? [4, 6] : [0]);
      });
    },
    further,
  );
}
