import { describe, expect, test } from "vitest";
import { splitLines } from "../../../tapes/basic/lines.ts";
import { isMaster, mergeSubroutines } from "../../../tapes/programs/merge.ts";

const numbers = (listing: string) => splitLines(listing).map(({ number }) => number);

describe("isMaster", () => {
  test.each([
    "100 GOSUB 1100",
    "100 GOSUB1300:GOTO 100",
    "100 GO SUB 3100",
    "100 gosub 2800",
    "100 ON A GOSUB 1200, 1300",
    "100 GOSUB 1100:REM GOTO 5",
    '100 PRINT "GOTO 7":GOSUB 1100',
    "100 DATA GOTO 7:GOSUB 1100",
    "100 GOSUB 7100",
  ])("takes %s", (listing) => expect(isMaster(listing)).toBe(true));

  test.each([
    ["calls nothing missing", "100 GOTO 100"],
    ["has a line in the library's range", "100 GOSUB 1100\n1000 STOP"],
    ["calls a line that is no entry point", "100 GOSUB 1100:GOSUB 1150"],
    ["calls past the last entry point", "100 GOSUB 3200"],
    ["has lost a line of its own", "100 GOSUB 1100\n110 IF A THEN 300"],
    ["only mentions a call", '100 PRINT "GOSUB 1100"\n110 REM GOSUB 1200'],
    ["is empty", ""],
  ])("refuses a listing that %s", (_, listing) => expect(isMaster(listing)).toBe(false));
});

describe("mergeSubroutines", () => {
  const library = [
    "1000 REM LIBRARY",
    "1100 GOSUB 1350:RETURN",
    "1200 RETURN",
    "1300 RETURN",
    "1350 RETURN",
    "7100 GOTO 1100",
    "7200 RETURN",
  ].join("\n");

  test("gives a standard master every standard routine, and leaves its own text alone", () => {
    const merged = mergeSubroutines("100  GOSUB 1200\n\n110 STOP", library);
    expect(merged.startsWith("100  GOSUB 1200\n\n110 STOP\n1000 ")).toBe(true);
    expect(numbers(merged)).toEqual([100, 110, 1000, 1100, 1200, 1300, 1350]);
  });

  test("gives a toolkit master only what it reaches", () => {
    expect(numbers(mergeSubroutines("100 GOSUB 7100\n", library))).toEqual([100, 1000, 1100, 1300, 1350, 7100]);
  });

  test("keeps a line of the listing that replaces one of the library's", () => {
    const merged = mergeSubroutines("100 GOSUB 1200\n1200 CLS:RETURN\n", library);
    expect(splitLines(merged).filter(({ number }) => number === 1200)).toEqual([{ number: 1200, body: "CLS:RETURN" }]);
  });
});
