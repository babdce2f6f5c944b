import { afterAll, test } from "vitest";
import { isPlayed, PLAYED_MACHINES, writeContactSheet } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { expectPlayed } from "./play-printed.ts";
import { expectProcedure } from "./procedure.ts";
import { RAINBOW, rainbow } from "./rainbow.ts";

for (const machine of PLAYED_MACHINES) {
  const playAll = () => {
    const programs = rainbow().programs.filter(({ id }) => isPlayed(id));
    const sheet = [];
    afterAll(() => writeContactSheet(`book-${machine}`, sheet));
    if (isPlayed("TEMPS")) test("the book's own procedure works", () => expectProcedure("TEMPS", machine));
    for (const { id, variations } of programs) {
      test(`${id} is played from tape`, () => expectPlayed(id, machine, { sheet }));
      for (const variation of variations) {
        test(`${variation.id} is played`, () => expectPlayed(variation.id, machine, { load: "install" }));
      }
    }
  };
  describeWithRoms(machine, `the book's programs on the ${machine}`, playAll, [RAINBOW]);
}
