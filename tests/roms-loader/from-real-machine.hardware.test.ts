import { expect, test } from "vitest";
import { EVERY_MODEL } from "../../machines/spec.ts";
import { chooseRoms } from "../../roms-loader/choose.ts";
import { linesToSaveRoms, romsOnTape } from "../../roms-loader/from-real-machine.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { writeTape } from "../../tapes/cassette/write-tape.ts";
import { nameOf } from "../../tapes/common/config.ts";
import { switchOn } from "../support/operator.ts";
import { outside } from "../support/outside.ts";
import { describeWithRoms, realRoms } from "../support/roms.ts";

const CASES = [
  ...EVERY_MODEL.filter((config) => linesToSaveRoms(config).length > 0).map((config) => [config, []]),
  [{ machine: "bbc", options: { disc: "dfs" } }, [outside("models/roms/dfs-1.2.rom")]],
];

const revisionsOf = (roms) => Object.entries(roms).map(([role, { revision }]) => [role, revision]);

for (const [config, further] of CASES) {
  const name = `saving the ROMs of the ${nameOf(config)}${further.length > 0 ? " with DFS" : ""}`;
  describeWithRoms(
    config,
    name,
    () => {
      test("gives a recording from which another boots", () => {
        const roms = realRoms(config, further);
        const owner = switchOn(config, { roms });
        for (const line of linesToSaveRoms(config)) owner.enter(line);
        expect([owner.run(3600), owner.error]).toEqual(["prompt", null]);

        // The Dragon's recording is the shortest, so that one goes through sound.
        const format = config.machine === "dragon" ? "wav" : "csw";
        const recording = {
          name: `roms.${format}`,
          bytes: writeTape(owner.machine.recorder.tape, config.machine, format),
        };
        const found = chooseRoms(romsOnTape(readTape(recording).files), config).roms;
        expect(revisionsOf(found)).toEqual(revisionsOf(roms));
        const copy = switchOn(config, { roms: found }).enter("PRINT 6*7");
        copy.run();
        expect(copy.printed).toContain("42");
      });
    },
    further,
  );
}
