import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { isListing, likelyMachines, readListing, tidyListing } from "../../../tapes/listings/read-listing.ts";
import { renumber } from "../../../tapes/listings/renumber.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { LIBRARY } from "../../../tapes/programs/library/library.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { file, read } from "./reading.ts";

const CLEAN = `100 REM SAMPLE GAME
110 DIM H(16):LET N=6:PRINT "WELCOME - IT'S A FINE DAY, 100 POINTS FOR A HIT"
120 FOR I=1 TO 14:GOSUB 300:LET H(I+1)=R+2:NEXT I:LET H(1)=0:LET H(16)=0
130 IF H(2)>=3 AND H(3)<>4 THEN PRINT "PRICE ";H(2)^2-1:GOTO 150
140 DATA 10,20,30,"ONE TWO",40
150 STOP
300 LET R=N-1:RETURN
`;

const eachLine = (change, text = CLEAN) => text.replace(/.+/g, change);
const utf16 = (text) => Buffer.from(text, "utf16le");
const curly = CLEAN.replace(/"([^"]*)"/g, "“$1”")
  .replace("'", "’")
  .replaceAll("-", "–");
const cutAt = (width) => (line) => line.match(new RegExp(`.{1,${width}}`, "g")).join("\n");
const wrapAt =
  (width, indent = "") =>
  (line) =>
    line.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")).join(`\n${indent}`);

const FORMS = {
  "UTF-8 with a mark": `\ufeff${CLEAN}`,
  "UTF-16, low byte first": utf16(`\ufeff${curly}`),
  "UTF-16, high byte first": utf16(`\ufeff${curly}`).swap16(),
  "UTF-16 with no mark": utf16(CLEAN),
  "Windows-1252": Buffer.from(
    curly.replace(/[“”’–]/g, (mark) => "\x93\x94\x92\x96"["“”’–".indexOf(mark)]),
    "latin1",
  ),
  "CR LF": CLEAN.replaceAll("\n", "\r\n"),
  "CR alone": CLEAN.replaceAll("\n", "\r"),
  "the BBC's LF CR": CLEAN.replaceAll("\n", "\n\r"),
  "a DOS end mark": `${CLEAN}\x1a`,
  "blank lines": CLEAN.replaceAll("\n", "\n \n"),
  indentation: eachLine((line) => `\t  ${line}  `),
  "tabs after the numbers": eachLine((line) => line.replace(" ", "\t")),
  "non-breaking spaces": CLEAN.replaceAll(" ", "\xa0"),
  "curly quotes and dashes": curly,
  "typeset signs": CLEAN.replace(">=", "≥").replace("<>", "≠").replace("^", "↑"),
  "a title": `Sample Game\n===========\nby A. Reader, March 1984\n\n${CLEAN}`,
  "a title that begins with a number": `3D Maze\n\n${CLEAN}`,
  "a year above it": `1984 was a good year\n${CLEAN}`,
  "the machine's own words": `>LIST\n${CLEAN}READY.\nRUN\n`,
  "the BBC's prompts": eachLine((line) => `>${line}`),
  "a code fence": `\`\`\`basic\n${CLEAN}\`\`\`\n`,
  "a page heading and a closing remark": `${CLEAN.replace("140", "\nComputer Fun, continued\n\n140")}\nHave fun!\n`,
  "a footnote's star": CLEAN.replace("140", "*140"),
  "keywords in small letters": eachLine((line) =>
    line.replace(/"[^"]*"|(?<=REM).*|[A-Z]{2,}/g, (word) => (/^[A-Z]/.test(word) ? word.toLowerCase() : word)),
  ),
  ...Object.fromEntries(
    [22, 32, 40].flatMap((width) => [
      [`a screen of ${width} columns`, eachLine(cutAt(width))],
      [`a screen of ${width} columns, trimmed`, eachLine(cutAt(width)).replace(/ +$/gm, "")],
      [`a page of ${width + 5} columns`, eachLine(wrapAt(width + 5))],
      [`a page of ${width + 5} columns, with a hanging indent`, eachLine(wrapAt(width + 5, "    "))],
    ]),
  ),
};

describe("a listing gives the same program on every machine", () => {
  test.each(Object.keys(FORMS))("with %s", (form) => {
    expect(isListing(file(FORMS[form]).bytes)).toBe(true);
    for (const machine of MACHINE_IDS) {
      const { list, tokenise } = DIALECTS[machine];
      expect(list(tokenise(read(FORMS[form], machine).text))).toBe(list(tokenise(CLEAN)));
    }
  });

  test.each(Object.keys(FORMS))("and is renumbered alike with %s", (form) => {
    const { source, text } = read(FORMS[form], "bbc");
    const options = { start: 5, step: 995 };
    expect(read(renumber(source, "bbc", options), "bbc").text).toBe(renumber(text, "bbc", options));
  });

  test("and a clean one is left alone, without a word", () => {
    for (const machine of MACHINE_IDS) expect(read(CLEAN, machine)).toMatchObject({ text: CLEAN, notes: [] });
  });
});

describe("wrapped lines", () => {
  test("are all rejoined when our programs are copied off a screen", () => {
    for (const [index, program] of LIBRARY.programs.entries()) {
      const listing = program.listingFor("bbc");
      expect(read(eachLine(cutAt([22, 32, 40][index % 3]), listing)).text).toBe(listing);
    }
  });

  test("may go on with a number, and the user is told which was assumed", () => {
    const { text, notes } = read('10 IF A=1 THEN GOSUB\n1400:PRINT "A"\n20 STOP\n');
    expect(text).toBe('10 IF A=1 THEN GOSUB 1400:PRINT "A"\n20 STOP\n');
    expect(notes).toEqual(["line 2 was taken as more of BASIC line 10, rather than a new line 1400"]);
  });

  test("are said to be possible where a new line was assumed", () => {
    const { text, notes } = read("10 REM A REMARK THAT\nRUNS ON AND SAYS THAT\n5 FOR A START IS ALL\n20 STOP\n");
    expect(text).toContain("\n5 FOR A START");
    expect(notes).toContain("line 3 was taken as a new line 5, though it could be more of line 10");
  });

  test("follow zmakebas's backslash, and its comments are dropped", () => {
    expect(read("# a comment\n10 PRINT 1: \\\nPRINT 2\n# another\n20 STOP\n", "spectrum").text).toBe(
      "10 PRINT 1: PRINT 2\n20 STOP\n",
    );
  });

  test("are not invented for a line that has lost its number", () => {
    expect(() => read("10 LET A=1\nPRINT A\n30 STOP\n", "bbc")).toThrow(
      "game.bas: line 2, column 1: this line has no number",
    );
    expect(() => read("DIM A(5)\n20 STOP\n", "bbc")).toThrow("line 1, column 1: this line has no number");
  });
});

describe("small letters", () => {
  test("stay in BBC names that only look like keywords", () => {
    const listing = '10 end=5:time$="print":PRINT end\n20 [OPT 2:and #7:rts:]\n';
    expect(read(listing, "bbc")).toMatchObject({ text: listing, notes: [] });
    expect(read('10 len=2:print tab(len);chr$(65);"to";&ff:procgo:rem for me', "bbc").text).toBe(
      '10 len=2:PRINT TAB(len);CHR$(65);"to";&FF:PROCgo:REM for me\n',
    );
  });

  test("become capitals in the Dragon's names, but not in its text", () => {
    expect(read('10 a$="b":data c:print a$ \' d', "dragon").text).toBe('10 A$="b":DATA c:PRINT A$ \' d\n');
  });

  test("are the VIC-20's capitals, and capitals among them are shifted only in a listing from petcat", () => {
    expect(read('10 print "{clr}hI"', "vic20").text).toBe('10 print "{clr}h{SHIFT-I}"\n');
    const { text, notes } = read('10 PRINT "Hi"', "vic20");
    expect(DIALECTS.vic20.tokenise(text)).toEqual(DIALECTS.vic20.tokenise('10 PRINT "HI"'));
    expect(notes).toEqual([expect.stringContaining("only capitals")]);
  });
});

describe("the user is told", () => {
  test("of lines out of order, repeated or deleted", () => {
    expect(read("20 PRINT 2\n10 PRINT 1\n20 PRINT 3\n30 STOP\n10\n").notes).toEqual([
      "line 2 is out of order: 10 was put in its place before 20",
      "line 3 repeats the number 20, and replaces line 1",
      "line 5 is a bare number, which deletes BASIC line 10",
    ]);
  });

  test("where a character that the machine lacks stands in the file itself", () => {
    const wrapped = 'My game\r\n\r\n  10 PRINT "A LONG LINE…":\r\n     PRINT "CAFÉ"\r\n';
    for (const machine of MACHINE_IDS) {
      expect(() => read(wrapped, machine)).toThrow(/^game.bas: line 4, column 16: .* has no character É \(U\+00C9\)/);
    }
    expect(() => read('10 PRINT "£"', "dragon")).toThrow("line 1, column 11: Dragon BASIC has no character £");
    expect(() => read('10 PRINT "\x1b[0m"', "bbc")).toThrow("has no character (U+001B)");
  });

  test("of a quotation inside a string, which is not mistaken for its end", () => {
    expect(() => read('10 PRINT "SAY “HI” NOW"', "bbc")).toThrow("column 15: BBC BASIC has no character “");
  });

  test("of a file with no program, or far too much", () => {
    expect(() => read("")).toThrow("game.bas: no numbered lines");
    expect(() => read("Dear reader,\nthere is no program here.\n")).toThrow("no numbered lines");
    expect(() => read(CLEAN.repeat(5000))).toThrow("too long for a listing");
  });
});

test("the pound sign is read in any encoding", () => {
  for (const bytes of [Buffer.from('10 PRINT "£"', "latin1"), Buffer.from('10 PRINT "£"'), utf16('10 PRINT "£"')]) {
    expect(read(bytes, "bbc").text).toBe('10 PRINT "£"\n');
  }
});

test("prose, tables and binary files are not listings", () => {
  const others = ["", "Hello.\nThis is a letter.\n", "1,2,3\n4,5,6\n", "10 \0\x01\x02\x03 PRINT \x04\x05"];
  expect(others.map((text) => isListing(Buffer.from(text)))).toEqual([false, false, false, false]);
});

test.each([
  ['10 PRINT "HI"', MACHINE_IDS],
  ["10 BORDER 1: PRINT AT 1,1;2", ["spectrum"]],
  ["10 MODE 7:VDU 7", ["bbc", "electron"]],
  ['10 PRINT "{clr}HI"', ["vic20"]],
  ["10 GET A$:POKE 36879,8", ["vic20"]],
  ["10 print @ 32,inkey$", ["dragon"]],
])("%s is for %j", (listing, machines) => {
  expect(likelyMachines(listing)).toEqual(machines);
});

test("a mutated listing gives a program or an InputError", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(10, 13, 32, 34, 48, 92, 123))), {
    maxLength: 30,
  });
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.values(FORMS)),
      edits,
      fc.nat(),
      fc.constantFrom(...MACHINE_IDS),
      (form, changes, cut, machine) => {
        const bytes = Uint8Array.from(file(form).bytes).slice(0, 1 + (cut % 600));
        for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
        try {
          const { text } = tidyListing(file(bytes), machine);
          expect(likelyMachines(text)).not.toEqual([]);
          readListing(file(bytes), machine);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      },
    ),
    { seed: 1984, numRuns: Number(process.env.TYPEIN_CASES ?? 50) },
  );
});
