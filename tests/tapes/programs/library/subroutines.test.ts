import { expect, test } from "vitest";
import { MACHINE_IDS } from "../../../../tapes/common/machine-id.ts";
import { play, type Script } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";

for (const machine of MACHINE_IDS) {
  /** Runs these lines as a master. */
  function run(lines: string[], script?: Script) {
    const listing = lines.map((line, index) => `${100 + 10 * index} ${line}\n`).join("");
    const result = play(listing, machine, script, { load: "install", seconds: 60 });
    expect(result.error).toBeNull();
    return result;
  }

  describeWithRoms(machine, `our subroutines on the ${machine}`, () => {
    test("move the cursor", () => {
      const { screen } = run(
        [
          'GOSUB 1100:PRINT "A";:LET X=3:LET Y=2:GOSUB 1700:PRINT "B";',
          'GOSUB 1900:PRINT "C";:GOSUB 2000:PRINT "D";:LET X=10:GOSUB 1800:PRINT "E";',
          'LET X=0:LET Y=0:GOSUB 1700:GOSUB 1900:PRINT "F";:LET Y=1:GOSUB 1700:GOSUB 1500',
        ],
        "",
      );
      expect([screen[0], screen[1], screen[2], screen[8]]).toEqual(["F", "    C D   E", "   B", "A"]);
    });

    test("read numbers and text, whatever is typed", () => {
      const { array, variable } = run(
        [
          "DIM C(5):GOSUB 1100:FOR I=1 TO 5:GOSUB 2100:LET C(I)=K:NEXT I",
          "GOSUB 2200:LET A$=K$:LET P=2:GOSUB 2700:LET B=A:GOSUB 2200:GOSUB 2700",
          "GOSUB 1500:GOSUB 3100:LET R=GG-64:GOSUB 2500:GOSUB 2900:GOSUB 3000:GOSUB 2300:STOP",
        ],
        "-2.5\n\nX1E2\n-\n007\nHi, X:Y\n\nq",
      );
      expect(array("C").slice(1)).toEqual([-2.5, 0, 12, 0, 7]);
      expect(["A$", "B", "K$", "A", "R$"].map(variable)).toEqual(["HI, X:Y", 73, "", 0, "Q"]);
    });

    test("pause for T seconds, and keep a beat however long a move takes", () => {
      const times = [];
      run(
        [
          "GOSUB 1100:LET T=1:GOSUB 1400:GOSUB 1500:LET T=2:GOSUB 1400:GOSUB 1500",
          "LET T=.2:FOR I=1 TO 10:LET Q=SIN(I):GOSUB 1400:NEXT I:GOSUB 1500:STOP",
        ],
        (game) => (times.push(game.seconds), "ABC"[times.length - 1]),
      );
      for (const pause of [times[1] - times[0], times[2] - times[1]]) expect(Math.abs(pause - 2)).toBeLessThan(0.3);
    });

    test("draw 1 to N, and differently when the key comes later", () => {
      const draws = (polls: number) =>
        run(
          [
            "DIM C(12):GOSUB 1100:LET N=1:GOSUB 1300:LET B=R:LET N=3",
            'GOSUB 1600:IF K$="" THEN GOTO 110',
            "FOR I=1 TO 12:GOSUB 1300:LET C(I)=R*B:NEXT I:STOP",
          ],
          () => (polls-- === 0 ? "A" : ""),
        )
          .array("C")
          .slice(1);
      const [early, late] = [draws(0), draws(40)];
      expect(new Set([...early, ...late])).toEqual(new Set([1, 2, 3]));
      expect(late).not.toEqual(early);
    });
  });
}
