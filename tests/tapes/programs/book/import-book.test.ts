import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importBook, isBook } from "../../../../tapes/programs/book/import-book.ts";
import { InputError } from "../../../../tapes/common/input-error.ts";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { everythingIn, RESAVED } from "./resaved.ts";

const TEXT = readFileSync(new URL("made-up-book.txt", import.meta.url), "utf8");
const bytesOf = (text) => new TextEncoder().encode(text);
const read = (text) => importBook({ name: "book.txt", bytes: bytesOf(text) });
const linesOf = (program, variation?) => program.listingFor("dragon", variation).trimEnd().split("\n");

describe("a book with contents, pages and notes", () => {
  const book = read(TEXT);
  const [toss, rocket, fuse, snail] = book.programs;

  test("has the title that comes before its contents, and wants CAPS LOCK only if it says so", () => {
    expect([book.title, book.needsCapsLock]).toEqual(["Rainy Day Programs", false]);
    const steered = (key) =>
      read(
        TEXT.replace("Type these first.", "Set CAPS LOCK first.").replace(
          "160 STOP",
          `160 IF INKEY$="${key}" THEN STOP`,
        ),
      );
    expect([steered("Z").needsCapsLock, steered("z").needsCapsLock]).toEqual([true, false]);
    expect([steered("Z").programs[0].keys, toss.keys]).toEqual(["The listing looks for Z.", undefined]);
  });

  test("gives each program its id, title, chapter and page", () => {
    expect(book.programs.map(({ id, title, category, page }) => [id, title, category, page])).toEqual([
      ["TOSS", "Toss a Coin", "Table Games", 3],
      ["ROCKET", "Count-Down: Rocket", "Table Games", 5],
      ["FUSE", "Count-Down: Fuse", "Table Games", 5],
      ["SNAILRACE", "Snail Race", "Table Games", 7],
      ["SUM1", "Two Sums 1", "Table Games", 9],
      ["SUM2", "Two Sums 2", "Table Games", 9],
    ]);
  });

  test("keeps the subroutines apart, under their machine", () => {
    expect(book.subroutines).toEqual({
      dragon: "1000 REM DRAGON SUBROUTINES\n1100 CLS 4:RETURN\n1300 R=RND(N)+0:RETURN\n",
    });
  });

  test("reads through a page break in mid-line, notes, a footnote's star and full stops for spaces", () => {
    expect(linesOf(toss)).toEqual([
      "100 REM TOSS",
      '110 GOSUB 1100:PRINT "HEADS OR TAILS"',
      "120 FOR J=1 TO 3",
      "130 LET N=2:GOSUB 1300:LET W=R-1",
      '140 IF W=1 THEN PRINT "--IT IS HEADS--"',
      "150 NEXT J",
      "160 STOP",
    ]);
  });

  test("puts the notes together again", () => {
    expect(toss.description).toMatch(/^The machine spins a penny -- you call it\./);
    expect(toss.notes.slice(1, 4)).toEqual([
      { heading: "Line Notes", text: "Line 110: Clears the screen.\nLines 120-140: Spin the penny three times." },
      { heading: "Hints", text: "A penny has no memory." },
      { heading: "Footnote", text: "The star is no part of the line." },
    ]);
  });

  test("joins columns that are out of order, and does not let an open quote swallow a line", () => {
    expect(linesOf(rocket).slice(2)).toEqual([
      '120 PRINT "ONLY ";J;":PRINT',
      "130 NEXT J",
      '140 PRINT "LIFT OFF;":STOP',
      "150 DATA NINE,EIGHT AND A HALF",
    ]);
  });

  test("parts two listings that lost pages have run together", () => {
    expect(linesOf(fuse).at(-1)).toBe("120 IF F7 THEN GOTO 110");
    expect(linesOf(snail)).toEqual(["110 LET S=S+1", '120 PRINT "THE SNAIL WINS":GOTO 90']);
  });

  test("makes variations of edits and of lines, numbered as on the page", () => {
    expect(toss.variations.map(({ id }) => id)).toEqual(["TOSS-V1", "TOSS-V3"]);
    expect(toss.variations[1].description).toBe("To hear it land, add these.");
    expect(linesOf(toss, "TOSS-V1")[2]).toBe("120 FOR J=1 TO 9");
    expect(linesOf(toss, "toss-v3").slice(3, 7)).toEqual([
      "130 LET N=2:GOSUB 1300:LET V=R-1",
      '140 IF V=1 THEN PRINT "--IT IS HEADS--"',
      "145 SOUND 9,1",
      "146 LET W=0",
    ]);
  });

  test("gives a variation to the listing that it fits", () => {
    expect(linesOf(rocket, "ROCKET-V1")[1]).toBe("110 FOR J=20 TO 1 STEP -1");
    expect(fuse.variations).toEqual([]);
  });

  test("names the variations there are when asked for another", () => {
    expect(() => toss.listingFor("bbc", "TOSS-V2")).toThrow(
      new InputError('TOSS has no variation "TOSS-V2": choose from TOSS-V1, TOSS-V3'),
    );
  });

  test("says what it was unsure of", () => {
    expect(book.doubts).toEqual([
      "Between quotes, full stops were read as spaces. A few may have been meant as they stand.",
      'Pages 7-8 are missing, wholly or in part, with the start of "Snail Race".',
      "A line 15 stands alone on page 2, and was left out.",
      "ROCKET: its lines were not printed in order, and have been sorted.",
      "SNAILRACE: no REM names the listing that starts at line 110.",
      "ROCKET-V2 was left out: the listing does not hold what it says to change.",
      "ROCKET: a quote is left open in line 120.",
      "SNAILRACE: it jumps to line 90, which the text does not have.",
    ]);
  });

  test.each(Object.keys(RESAVED))("reads the same when saved %s", (way) => {
    expect(everythingIn(importBook({ name: "again.txt", bytes: RESAVED[way](TEXT) }))).toEqual(everythingIn(book));
  });

  test("takes titles from the running heads when there are no contents", () => {
    const [program] = read(TEXT.slice(TEXT.indexOf("-3-"))).programs;
    expect(program).toMatchObject({ id: "TOSS", title: "Toss a Coin", category: "Table Games", page: 3 });
  });
});

describe("a magazine page", () => {
  test("keeps small letters, runs of spaces, full stops and remarks", () => {
    const listing = [
      "10 REM *** Moth Trap ***",
      "20 REM Catch 30 moths if you can",
      '30 LET score=0: PRINT AT 2,3;"Get   ready... Mr. Moth"',
      "40 count = count + 1",
      "50 DATA red admiral,cabbage white",
      "60 *FX 4,1",
      "70 DEFPROCflap(x%)",
      "80 IF score<5 THEN GO TO 30",
    ];
    const book = read(
      `MOTH TRAP\n\nA game for 2 players, by a reader.\n\n${listing.join("\n")}\nNext month: 10 more.\n`,
    );
    expect(book.programs.map(({ id, title }) => [id, title])).toEqual([["MOTHTRAP", "Moth Trap"]]);
    expect(linesOf(book.programs[0])).toEqual(listing);
    expect(book.doubts).toEqual([]);
  });

  test.each(["\n", " "])("gives back each program of our own library, with %j between its lines", (lineEnd) => {
    for (const program of LIBRARY.programs) {
      const listing = program.listingFor("spectrum");
      const page = `A fine game for 2 players.\n${listing}That is all for this month.`;
      expect(read(page.replaceAll("\n", lineEnd)).programs[0].listingFor("spectrum")).toBe(listing);
    }
  });

  test("reads keywords in small letters, and lines with no spaces", () => {
    const small = ["10 rem bounce", "20 for i=1 to 9", '30 print "boing";i', "40 next i"];
    expect(linesOf(read(`Try this for size.\n${small.join("\n")}\nIt runs 20 times.`).programs[0])).toEqual(small);
    const tight = read('Saves memory.\n10FORI=1TO9\n20PRINTTAB(I)"*"\n30NEXTI\nThe end.');
    expect(linesOf(tight.programs[0])).toEqual(["10 FORI=1TO9", '20 PRINTTAB(I)"*"', "30 NEXTI"]);
  });

  test("joins a line that the column wrapped, and one that continues after an advertisement", () => {
    const book = read('10 IF A=1 THEN PRINT\n   "ONE":GOSUB 500\n20 STOP\nBUY NOW\nOnly 99p!\n500 CLS\n510 RETURN\n');
    expect(linesOf(book.programs[0])).toEqual([
      '10 IF A=1 THEN PRINT "ONE":GOSUB 500',
      "20 STOP",
      "500 CLS",
      "510 RETURN",
    ]);
  });

  test("sorts two columns that were scanned side by side", () => {
    const book = read("10 REM PAIRS     40 PRINT A\n20 LET A=1       50 NEXT B\n30 FOR B=1 TO 2  60 STOP\n");
    expect(linesOf(book.programs[0]).map(parseFloat)).toEqual([10, 20, 30, 40, 50, 60]);
    expect(book.doubts).toEqual(["PAIRS: its lines were not printed in order, and have been sorted."]);
  });

  test("parts two listings that follow one another with nothing between", () => {
    const book = read("1 REM ONE\n10 CLS\n20 STOP\n10 REM TWO\n20 STOP\n");
    expect(book.programs.map(({ id }) => id)).toEqual(["ONE", "TWO"]);
  });

  test("numbers listings that have no names, loses no line, and doubts what looks wrong", () => {
    const book = read('First:\n10 CLS\n20 PRINT 1\n20 LET A=\n30 GOTO 70\nSecond:\n10 CLS\n20 PRNT "X"\n');
    expect(book.programs.map(({ id, description }) => [id, description])).toEqual([
      ["LISTING1", "First:"],
      ["LISTING2", "Second:"],
    ]);
    expect(book.programs.map((program) => linesOf(program).length)).toEqual([4, 2]);
    expect(book.doubts.slice(2)).toEqual([
      "LISTING1: there is more than one of line 20.",
      "LISTING1: the end of line 20 seems to be missing.",
      "LISTING1: it jumps to line 70, which the text does not have.",
    ]);
  });
});

describe("other files", () => {
  test.each(["", "In 1984 we sold 300 for 20 pounds, or 40 if boxed. 10 GREEN BOTTLES 20 FORTUNES", "\0\x01\x02"])(
    "%j has no listing",
    (text) => {
      expect(() => read(text)).toThrow(InputError);
      expect(() => read(text)).toThrow(/^book\.txt: no BASIC listing was found/);
    },
  );

  test("only prose with several listings is a book", () => {
    expect(isBook(bytesOf(TEXT))).toBe(true);
    expect(isBook(bytesOf("10 CLS\n20 PRINT 1\n10 CLS\n20 PRINT 2\n"))).toBe(false);
    expect(isBook(bytesOf(`${"Some words. ".repeat(40)}\n10 CLS\n20 PRINT 1\n`))).toBe(false);
    expect(isBook(new Uint8Array(1000))).toBe(false);
  });

  test("any shuffle of a book's words gives listings or an InputError", () => {
    const words = fc.constantFrom(...TEXT.split(" "), "\n", '"');
    fc.assert(
      fc.property(fc.array(words, { minLength: 50, maxLength: 300 }), (shuffled) => {
        try {
          for (const program of read(shuffled.join(" ")).programs) expect(linesOf(program).length).toBeGreaterThan(1);
        } catch (problem) {
          if (!(problem instanceof InputError)) throw problem;
        }
      }),
      { seed: 1984, numRuns: 200 },
    );
  });
});
