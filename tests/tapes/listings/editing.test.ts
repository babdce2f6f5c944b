import { describe, expect, test } from "vitest";
import { bytesFree, highlight, keywordsOf, renumber, renumberListing } from "../../../tapes/listings/editing.ts";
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

  test("works from the reading, and keeps the layout", () => {
    const written = 'My game\r\n\r\n5 a=1\r\n7 if a=1 then print “ONE”\r\n  :goto 9\r\n9 print "RIGHT"\r\n';
    expect(renumber(written, "bbc")).toBe(written.replace("5 ", "10 ").replace("7 ", "20 ").replaceAll("9", "30"));
  });

  test("rejoins rows that a longer number would spoil", () => {
    const whole = '1 PRINT "ONE STRING THAT IS FAR TOO LONG FOR A ROW":GOTO 2\n2 STOP\n';
    const renumbered = renumber(`Title\n\n${whole.replace(/.{22}/g, "$&\n")}`, "vic20");
    expect(renumbered).toBe(`Title\n\n${whole.replace("1", "10").replace(/2/g, "20")}`);
  });

  test("drops checksums that would no longer hold, and writes out numbers that were implied", () => {
    expect(renumber("10 PRINT 1234 :rem 184\n", "vic20", { start: 100 })).toBe("100 PRINT 1234\n");
    expect(renumber("@a: CLS\nGO TO @a\n", "spectrum")).toBe("10 CLS\n20 GO TO 10\n");
  });

  test("follows ERL, or warns that it cannot", () => {
    expect(renumberListing('7 PRINT 1/0\n9 IF ERL=7 OR 8<ERL OR ERL<8 OR ERL=0 PRINT "AT ";ERL', "bbc")).toEqual({
      text: '10 PRINT 1/0\n20 IF ERL=10 OR 10<ERL OR ERL<20 OR ERL=0 PRINT "AT ";ERL',
      warnings: [],
    });
    expect(renumberListing("1 E=ERL\n2 IF ERL=5 STOP", "bbc").warnings).toEqual([
      expect.stringMatching(/^line 10 uses ERL/),
      expect.stringMatching(/^line 20 mentions line 5/),
    ]);
  });

  test("follows the lines that LIST and SAVE name", () => {
    expect(renumber('1 LIST 2\n2 SAVE "a" LINE 1', "spectrum")).toBe('10 LIST 20\n20 SAVE "a" LINE 10');
    expect(renumber("1 LIST 1-3\n2 END\n4 END", "dragon")).toBe("10 LIST 10-20\n20 END\n30 END");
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
