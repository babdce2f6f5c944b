import fc from "fast-check";
import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { BODIES } from "./generated-lines.ts";

const LINES_IN_A_PROGRAM = 5;
const PROGRAMS = Math.ceil(Number(process.env.TYPEIN_CASES ?? 10) / LINES_IN_A_PROGRAM);

function typed(machine, listing) {
  const operator = switchOn(machine).typeListing(listing);
  expect(operator.run(3000), listing).toBe("prompt");
  return operator.machine.basic.program();
}

for (const machine of MACHINE_IDS) {
  const dialect = DIALECTS[machine];

  describeWithRoms(machine, `typing into the ${machine}'s ROM`, () => {
    test("stores what the tokeniser does, for generated programs", () => {
      // Few numbers, so that lines come out of order and replace one another.
      const number = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: dialect.highestLineNumber }));
      const line = fc
        .tuple(number, fc.constantFrom("", " ", "  "), BODIES[machine])
        .map((parts) => parts.join(""))
        .filter(
          (text) => !/^\d+[.eE]/.test(text) && dialect.scan(text.replace(/^\d+/, "")).every(({ fault }) => !fault),
        )
        .filter((text) => dialect.typedCodes(text).length <= Math.min(dialect.longestTypedLine, 120));
      const programs = fc.array(line, { minLength: LINES_IN_A_PROGRAM, maxLength: LINES_IN_A_PROGRAM });
      for (const lines of fc.sample(programs, { seed: 1984, numRuns: PROGRAMS })) {
        const listing = lines.join("\n");
        const stored = typed(machine, listing);
        expect.soft(dialect.list(stored), listing).toBe(dialect.list(dialect.tokenise(listing)));
        expect.soft(Buffer.compare(stored, dialect.tokenise(listing))).toBe(0);
      }
    }, 3_600_000);

    test("takes a line as long as its editor's limit whole, and the operator refuses a longer one by number", () => {
      const line = (codes) => {
        const padding = codes - dialect.typedCodes("70 REM X").length;
        return `70 REM X${"XY".repeat(codes).slice(0, padding)}`;
      };
      const longest = line(dialect.longestTypedLine);
      expect(typed(machine, longest)).toEqual(dialect.tokenise(longest));
      expect(() => switchOn(machine).typeListing(line(dialect.longestTypedLine + 1))).toThrow("line 70 has");
    }, 60_000);
  });
}
