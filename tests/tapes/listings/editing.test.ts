import { describe, expect, test } from "vitest";
import { bytesFree, highlight, keywordsOf, renumber } from "../../../tapes/listings/editing.ts";
import { check } from "../../../tapes/doctor/doctor.ts";
import { LIBRARY } from "../../../tapes/programs/library/library.ts";
import { isMaster } from "../../../tapes/programs/merge.ts";

const painted = (line, machine) =>
  highlight(line, machine).map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);

test("a line is coloured as its ROM would divide it", () => {
  expect(painted('10 PRINT "É";SCORE;"A";1.5:REM HI', "vic20")).toEqual([
    ...["lineNumber 10", "keyword PRINT", 'invalid "É"', "name SC", "keyword OR", "name E"],
    ...['string "A"', "number 1.5", "keyword REM", "comment  HI"],
  ]);
  expect(painted("10 go to SCORE\\{16}", "spectrum")).toEqual([
    "lineNumber 10",
    "keyword go to",
    "name SCORE",
    "escape \\{16}",
  ]);
});

test("the keywords offered are the machine's own", () => {
  expect(keywordsOf("dragon")).toEqual(expect.arrayContaining(["GOSUB", "PMODE", "INKEY$"]));
  expect(keywordsOf("vic20")).not.toContain("INKEY$");
  expect(keywordsOf("vic20")).not.toContain("+");
});

test("the bytes free fall by what is stored, even while a line cannot be", () => {
  expect(bytesFree("", "vic20")).toBe(3581);
  expect(bytesFree("10 END", "vic20")).toBe(3575);
  expect(bytesFree("10 ENDé", "vic20")).toBe(3575);
});

describe("renumbering", () => {
  test("moves every kind of jump, and nothing else", () => {
    const listing = '1 ON A GOTO 3,7 ELSE 1\n\n3 IF A=7 THEN 7 ELSE RESTORE 3\n7 PRINT "GOTO 1":GOSUB1:REM GOTO 3\n';
    expect(renumber(listing, "bbc", { start: 100, step: 5 })).toBe(
      '100 ON A GOTO 105,110 ELSE 100\n\n105 IF A=7 THEN 110 ELSE RESTORE 105\n110 PRINT "GOTO 1":GOSUB100:REM GOTO 3\n',
    );
    expect(renumber("1 RUN 2\n2 GO TO 1", "vic20")).toBe("10 RUN 20\n20 GO TO 10");
  });

  test("sends a Spectrum's jump to a missing line where it went before", () => {
    expect(renumber("1 GO TO 5\n9 STOP", "spectrum")).toBe("10 GO TO 20\n20 STOP");
  });

  test("keeps a master clear of its subroutines", () => {
    const long = Array.from({ length: 150 }, (_, index) => `${index + 1} GOSUB 1100`).join("\n");
    expect(renumber(long, "dragon").split("\n").at(-1)).toBe("755 GOSUB 1100");
    const renumbered = renumber(LIBRARY.programs[0].listingFor("bbc"), "bbc");
    expect([isMaster(renumbered), check(renumbered, "bbc")]).toEqual([true, []]);
  });

  test.each([
    ["1 GOTO 2+A\n2 END", {}, "column 8: this jump is worked out"],
    ["1 GOTO 2\n3 END", {}, "there is no line 2"],
    ["1 GOT 1", {}, "mend it first"],
    ["1 END\n2 END", { start: 32767 }, "must end by 32767"],
    ["1 END", { step: 0 }, "a whole step"],
  ])("refuses to break %j", (listing, options, message) => {
    expect(() => renumber(listing, "bbc", options)).toThrow(message);
  });
});
