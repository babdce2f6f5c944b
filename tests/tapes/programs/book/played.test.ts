/** A quick share of the plays. `npm run test:plays` has them all. */

import { test } from "vitest";
import { describeWithRoms } from "../../../support/roms.ts";
import { expectPlayed } from "./play-printed.ts";
import { RAINBOW } from "./rainbow.ts";

/** Short ones, most of which rest on their errata. */
const SHARE = {
  spectrum: ["FRUIT", "FISH", "LASTWORD"],
  bbc: ["MASTER", "CODES", "SPEED"],
  electron: ["HIGHLOW", "ANYDAY"],
  vic20: ["LASTWORD", "ANAGRAM", "CODE-V1"],
  dragon: ["ZOMBIES", "FLYBALL", "WORDKING-V2"],
};

for (const [machine, ids] of Object.entries(SHARE)) {
  const playShare = () => test.each(ids)("%s is played", (id) => expectPlayed(id, machine, { load: "install" }));
  describeWithRoms(machine, `some of the book's programs on the ${machine}`, playShare, [RAINBOW]);
}
