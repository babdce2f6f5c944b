import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { joinLines, splitLines } from "../../../tapes/basic/lines.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";

const { spectrum, bbc, vic20, dragon } = DIALECTS;
const hex = (bytes) => Buffer.from(bytes).toString("hex");
const bodyOf = (dialect, body) => hex(dialect.scan(body).flatMap(({ bytes }) => bytes));
const keywordsIn = (body) => spectrum.scan(body).flatMap(({ kind, text }) => (kind === "keyword" ? text : []));
const relisted = (dialect, listing) => dialect.list(dialect.tokenise(listing)).trimEnd();

test.each(MACHINE_IDS)("a program that the %s's tokeniser has given out can be changed without harm", (id) => {
  const first = DIALECTS[id].tokenise("10 PRINT 1");
  const expected = hex(first);
  first.fill(0);
  expect(hex(DIALECTS[id].tokenise("10 PRINT 1"))).toBe(expected);
});

describe("Sinclair BASIC", () => {
  test("lays a line out with its number, length and ENTER", () => {
    expect(hex(spectrum.tokenise("258 CLS"))).toBe("01020200fb0d");
  });

  test.each([
    ["1", "0000010000"],
    ["1.0", "0000010000"],
    ["1e2", "0000640000"],
    [".5", "7f7fffffff"],
    ["65536", "9100000000"],
    ["BIN 101", "0000050000"],
    ["BIN 0x1234", "0000341200"],
  ])("hides %s as %s", (digits, hidden) => {
    expect(bodyOf(spectrum, `PRINT ${digits}`).slice(-12)).toBe(`0e${hidden}`);
  });

  test("refuses a number that the ROM would", () => {
    expect(() => spectrum.tokenise("10 PRINT 1e39")).toThrow("line 1, column 10: this number is too big");
  });

  test.each(["GOTO 10", "go to 10", "GoTo10", "GO  TO   10"])("takes %s", (body) => {
    expect(bodyOf(spectrum, body)).toBe(bodyOf(spectrum, "GO TO 10"));
  });

  test.each([
    ["LET TOTAL=SCORE+INDEX", ["LET"]],
    ["FORI=1TO9STEP2:NEXTI", ["FOR", "TO", "STEP", "NEXT"]],
    ["LET GRAND TOTAL=1", ["LET"]],
    ["LET len=pi+in1: PRINT len", ["LET", "PRINT"]],
    ["if len a$>pi then randomise", ["IF", "LEN", "PI", "THEN", "RANDOMIZE"]],
    ["PRINT chr$ 65;a$( to 2)", ["PRINT", "CHR$", "TO"]],
    ["REM PRINT THIS", ["REM"]],
  ])("finds the keywords in %s", (body, keywords) => {
    expect(keywordsIn(body)).toEqual(keywords);
  });

  test("takes zmakebas's escapes", () => {
    expect(bodyOf(spectrum, String.raw`"\a\U\*\':\:.\\\@\{42}\{0x2a}\{052}` + '`£"')).toBe(
      "2290a47f878e5c402a2a2a606022",
    );
    expect(() => spectrum.tokenise('10 PRINT "\\z"')).toThrow("column 11: this is not an escape");
  });

  test.each([
    '10 PRINT VAL$ "\\{CHR$}65"',
    "10 GO TO 10\\{=500}",
    "10 PRINT .05\\{=0.05}",
    "10 DEF FN a(x\\{=7})=x",
    '10 LET high score=1: PRINT "\\{0x10}\\{0x02}\\a\\ :"',
    "1 DEF FN a(x)=SIN (x+1): REM Test",
  ])("lists %s as it was written", (line) => {
    expect(relisted(spectrum, line)).toBe(line);
  });

  test("is typed with a key for each keyword, and no hidden numbers", () => {
    expect(hex(spectrum.typedCodes("10 PRINT 1<=2"))).toBe("3130f531c732");
  });
});

describe("BBC BASIC", () => {
  test("keeps the space after a line's number, and ends the program with 0d ff", () => {
    expect(hex(bbc.tokenise("258 CLS\n259CLS"))).toBe("0d01020620db0d010305db0dff");
  });

  test.each([
    ["PRINT&3DEF", "f12633444546"],
    ["PAGE=PAGE", "d03d90"],
    ["?PAGE=0", "3f903d30"],
    ["A=7MOD2", "413d378332"],
    ["P.:E.:END.", "f13ae13ae1"],
    ["MID$.", "c1"],
    ["GOTO10", "e58d544a40"],
    ["GOTO32768", "e53332373638"],
    ["TIMER=TIME", "54494d45523d91"],
    ["*TO", "2a544f"],
    ["PROCTO", "f2544f"],
  ])("stores %s as %s", (body, bytes) => {
    expect(bodyOf(bbc, body)).toBe(bytes);
  });

  test("does not glue a variable to a keyword when it lists them", () => {
    const program = bbc.tokenise("10IF A=Z{$8c}END");
    expect(bbc.list(program)).toBe("10IF A=Z{THEN}END\n");
    expect(bbc.tokenise(bbc.list(program))).toEqual(program);
  });

  test("leaves braces alone unless they make an escape", () => {
    expect(bodyOf(bbc, '"{ON}{$81}{"')).toBe("227b4f4e7d817b22");
    expect(relisted(bbc, "10REM {$7b}$81}")).toBe("10REM {$7b}$81}");
  });
});

describe("Commodore BASIC", () => {
  test("links its lines for the address that it is given", () => {
    expect(hex(vic20.tokenise("258 END"))).toBe("0710020180000000");
    const moved = vic20.tokenise("258 END", 0x1201);
    expect([hex(moved), vic20.originOf(moved)]).toEqual(["0712020180000000", 0x1201]);
    expect(vic20.list(moved)).toBe("{origin $1201}\n258 END\n");
  });

  test.each([
    ["?SCORE", "995343b045"],
    ["DATA TO:TO", "8320544f3aa4"],
    ["p{shift-o}π", "97ff"],
    ['"{clr}{3 down}{rght*2}{$a0}{147}{CBM-A}{cm a}{SHIFT-A}£^←"', "22931111111d1da093b0b0c15c5e5f22"],
  ])("stores %s as %s", (body, bytes) => {
    expect(bodyOf(vic20, body)).toBe(bytes);
  });

  test("gives back every byte that a string can hold, by name where petcat has one", () => {
    const codes = Array.from({ length: 255 }, (_, index) => index + 1).filter((code) => code !== 0x22);
    const program = vic20.tokenise(codes.map((code) => `${code} PRINT "{${code}}"`).join("\n"));
    expect(vic20.tokenise(vic20.list(program))).toEqual(program);
    expect(vic20.list(program)).toContain('148 PRINT "{inst}"');
    expect(vic20.list(program)).toContain('156 PRINT "{pur}"');
  });

  test.each([
    ['10 PRINT "{purpel}"', "column 11: this is not an escape"],
    ["10 PRINT ♠", "column 10: Commodore BASIC drops a graphic"],
    ['10 PRINT "{0}"', "code 0 would cut BASIC line 10 short"],
  ])("refuses %s", (line, message) => {
    expect(() => vic20.tokenise(line)).toThrow(message);
  });
});

describe("Dragon BASIC", () => {
  test("links its lines high byte first", () => {
    expect(hex(dragon.tokenise("258 END"))).toBe("1e0701028a000000");
  });

  test.each([
    ["IFA=BTHEN", "8541cb425448454e"],
    ["GOTO1ELSE2'TO", "81bc313a84323a83544f"],
    ["A$=INKEY$", "4124cbff9a"],
  ])("stores %s as %s, and lists it so", (body, bytes) => {
    expect(bodyOf(dragon, body)).toBe(bytes);
    expect(relisted(dragon, `10 ${body}`)).toBe(`10 ${body}`);
  });
});

describe.each(MACHINE_IDS)("on the %s", (machine) => {
  const dialect = DIALECTS[machine];

  test("lines are sorted, replaced and deleted as typing them would", () => {
    expect(relisted(dialect, "30 STOP\n10 CLEAR\n20 RETURN\n10 RUN\n20")).toBe("10 RUN\n30 STOP");
  });

  test("the highest line number is taken, and the next is refused", () => {
    const highest = dialect.highestLineNumber;
    expect(relisted(dialect, `${highest} STOP`)).toBe(`${highest} STOP`);
    expect(() => dialect.tokenise(`\n ${highest + 1} STOP`)).toThrow(
      `line 2, column 2: ${dialect.name}'s line numbers stop at`,
    );
  });

  test("the longest line is stored whole, and a longer one is refused by number", () => {
    const line = (bytes) => `70REM${"X".repeat(bytes - 1)}`;
    expect(relisted(dialect, line(dialect.longestStoredLine)).replaceAll(" ", "")).toBe(
      line(dialect.longestStoredLine),
    );
    expect(() => dialect.tokenise(line(dialect.longestStoredLine + 1))).toThrow("BASIC line 70 takes");
  });

  test("what no one could have typed is listed with directives", () => {
    const listing = "{as stored}\n20 STOP\n10 STOP\n{bytes ff 00 60}";
    expect(relisted(dialect, listing)).toBe(listing);
  });
});

test("lines are split and joined without changing what BBC BASIC stores", () => {
  const lines = splitLines("10 A=1\r\n\n  20B=2\n30   C=3 ");
  expect(lines.map(({ number, body }) => [number, body])).toEqual([
    [10, "A=1"],
    [20, "B=2"],
    [30, "C=3"],
  ]);
  expect(joinLines(lines)).toBe("10 A=1\n20B=2\n30   C=3\n");
  expect(() => splitLines("10 A=1\nB=2")).toThrow("line 2, column 1: this line has no number");
});
