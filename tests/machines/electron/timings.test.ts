import { expect, test } from "vitest";
import { aboutToRun } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";

/** By mode: what an issue 2 and an issue 4 board printed, as hoglet and davidb gave them in Stardot's thread 10069. */
const REAL_BOARDS = [
  [0, 1471, 1471],
  [1, 1474, 1474],
  [2, 1489, 1490],
  [3, 1192, 1194],
  [4, 707, 708],
  [5, 708, 708],
  [6, 707, 708],
];

describeWithRoms("electron", "an empty loop, against two real Electrons", () => {
  test.each(REAL_BOARDS)("takes as long in mode %i, to within a count", (mode, least, most) => {
    const operator = aboutToRun("electron", `10 MODE ${mode}\n20 TIME=0\n30 FOR A=0 TO 10000:NEXT\n40 PRINT TIME`);
    operator.run(30);
    expect(Number(operator.printed)).toBeGreaterThanOrEqual(least - 1);
    expect(Number(operator.printed)).toBeLessThanOrEqual(most + 1);
  });
});
