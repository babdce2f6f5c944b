import { test } from "vitest";
import { isPlayed, PLAYED_MACHINES } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { answerCases, expectAnswer } from "./play-printed.ts";
import { RAINBOW } from "./rainbow.ts";

for (const machine of PLAYED_MACHINES) {
  const answerAll = () => {
    for (const answer of answerCases().filter(({ program }) => isPlayed(program))) {
      const keys = JSON.stringify(answer.keys?.slice(0, 20) ?? "");
      test(`${answer.program} given ${keys}`, () => void expectAnswer(answer, machine, { load: "install" }));
    }
  };
  describeWithRoms(machine, `the book's answers on the ${machine}`, answerAll, [RAINBOW]);
}
