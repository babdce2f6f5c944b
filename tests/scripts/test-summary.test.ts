import { expect, test } from "vitest";
import { summarise } from "../../scripts/dev/test-summary.ts";
import { outside, VECTORS } from "../support/outside.ts";

test("skipped suites are summed up by their cause", () => {
  const reasons = [outside("roms/a.rom"), outside("samples/b.tap"), VECTORS, "snapconv"];
  const skipped = reasons.map((reason) => ({ status: "skipped", reason: `needs ${reason}` }));
  expect(summarise([{ status: "passed", reason: "" }, ...skipped])).toEqual([
    "1 passed, 0 failed, 4 skipped",
    expect.stringMatching(/^Skipped 2: needs ROMs.*\$TYPEIN_OUTSIDE/),
    expect.stringMatching(/^Skipped 1: needs the CPU vectors/),
    "Skipped 1: needs snapconv",
    expect.stringContaining("docs/contributing.md"),
  ]);
});
