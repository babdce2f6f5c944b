import { expect, test } from "vitest";
import { splitLines } from "../../../../tapes/basic/lines.ts";
import { HOLD_CURSOR, lineHash } from "../../../../tapes/programs/book/errata/erratum.ts";
import { printedProgram } from "../../../../tapes/programs/book/printed-program.ts";

const DAMAGED = '10 PRNT "GO"\n20 IF A\n50 PRINT "END":STOP\n';
const ERRATA = {
  DEMO: [
    { at: { 10: lineHash('PRNT "GO"') }, kind: "slip", reason: "No I.", replace: ["PRNT", "PRINT"] },
    { at: { 20: lineHash("IF A") }, kind: "rebuilt", reason: "Lost.", append: "<1 THEN STOP", lines: "30 CLS" },
    {
      at: { 50: lineHash('PRINT"END":STOP') },
      kind: "fix",
      machines: ["dragon"],
      reason: "Wipes.",
      replace: HOLD_CURSOR,
    },
    { at: { 50: lineHash('PRINT"END":STOP') }, kind: "quirk", reason: "Abrupt." },
  ],
};

function mend(listing, id = "DEMO") {
  const printed = { id, title: "", description: "", lines: splitLines(listing), suggestions: [] };
  return printedProgram(printed, ERRATA, []).program;
}

test("errata mend the damage, each on its own machines", () => {
  const common = '10 PRINT "GO"\n20 IF A<1 THEN STOP\n30 CLS\n';
  expect(mend(DAMAGED).listingFor("bbc")).toBe(`${common}50 PRINT "END":STOP\n`);
  expect(mend(DAMAGED).listingFor("dragon")).toBe(`${common}50 PRINT "END";:STOP\n`);
});

test("every line that is changed or added is reported, and so is a quirk", () => {
  expect(mend(DAMAGED).repairs).toEqual([
    { line: 10, kind: "slip", reason: "No I." },
    { line: 20, kind: "rebuilt", reason: "Lost." },
    { line: 30, kind: "rebuilt", reason: "Rebuilt with line 20." },
    { line: 50, kind: "fix", reason: "Wipes.", machines: ["dragon"] },
    { line: 50, kind: "quirk", reason: "Abrupt." },
  ]);
});

test.each([
  ["whose lines differ", '10 PRNT "GONE"\n20 IF B\n', "DEMO"],
  ["whose lines have other numbers", '11 PRNT "GO"\n21 IF A\n', "DEMO"],
  ["that still has the line to be rebuilt", "20 IF A\n30 BEEP 1,1\n", "DEMO"],
  ["of another program", DAMAGED, "OTHER"],
])("a listing %s is left alone", (_, listing, id) => {
  expect(mend(listing, id).listingFor("dragon")).toBe(listing);
  expect(mend(listing, id).repairs).toEqual([]);
});
