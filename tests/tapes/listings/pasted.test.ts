import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { checkFile } from "../../../tapes/doctor/doctor.ts";
import { isListing, traceListing } from "../../../tapes/listings/read-listing.ts";
import { file, read, stored } from "./reading.ts";

const TOP = '10 REM SHOP\n20 LET T=0\n30 FOR I=1 TO 3\n40 PRINT "ITEM ";I;" COSTS £";I*2\n50 LET T=T+I*2\n';
const BOTTOM =
  '60 IF T<5 THEN PRINT "CHEAP & GOOD"\n70 IF T>=5 THEN PRINT "IT\'S DEAR"\n80 NEXT I\n90 PRINT "TOTAL  £";T\n100 STOP\n';
const SHOP = TOP + BOTTOM;
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const MACHINES = ["bbc", "spectrum", "vic20"];

const BREAKS = [
  "\fSHOP.BAS                 Page 2\n\n",
  "\fSHOP.BAS  Page 2\n",
  "\n12\n\f",
  "\f",
  "\f2\n",
  "\n30\n\n",
  "\n55\n\n",
  "\n30\n",
  "\n- 30 -\n\n",
  "\n54 YOUR COMPUTER MARCH 1983\n\n",
  "30 YOUR COMPUTER, March 1983\n",
  "\n30 Popular Computing Weekly\n\n",
  "\n54 ACORN USER\n\n",
  "\n20 INPUT MAGAZINE PART TWO\n\n",
  "\n112 COMPUTE!'s Gazette July 1984\n\n",
  "YOUR COMPUTER MARCH 1983 55\n",
  "Listing continued on next page\n",
  "\nPage 2 of 3\n\nTHE MICRO USER\n\n41\n\n",
  "SHOP\n",
  "Listing 2\n",
  "https://example.org/shop?a=1   1/2\n",
  "********\n",
  "REM55 PRINT 1\n",
  "// the second half\n",
];

describe("a page's break is left out", () => {
  test.each(BREAKS)("%j", (between) => {
    for (const machine of MACHINES) expect(read(TOP + between + BOTTOM, machine).text).toBe(SHOP);
  });

  test.each(BREAKS.filter((between) => /^[\n\f]/.test(between)))("%j, after any line", (between) => {
    const lines = SHOP.match(/.*\n/g);
    for (let cut = 1; cut <= lines.length; cut++) {
      expect(read(lines.toSpliced(cut, 0, between).join(""), "bbc").text).toBe(SHOP);
    }
  });

  test("but a line that stands alone is kept, in assembly language too", () => {
    const listing = "10 [OPT 2\n\n20 JSR oswrch\n\n30 ]\n\n40 REM March 1983\n\n50 PRNT A\n60 END\n";
    expect(read(listing, "bbc").text).toBe(listing.replaceAll("\n\n", "\n"));
  });

  test("and a number that could be a page's or a deletion is refused", () => {
    expect(() => read(`${TOP}30\n${BOTTOM}`.replaceAll("\n", "\n\n"), "bbc")).toThrow("30 may be a page's number");
  });
});

describe("the program is found", () => {
  const forms = {
    entities: escaped(SHOP),
    "entities, twice": escaped(escaped(SHOP)),
    "entities for quotes": SHOP.replaceAll('"', "&quot;").replace("'", "&#39;").replaceAll("£", "&pound;"),
    "a forum's tags": `[code]${SHOP.trim()}[/code]\n`,
    "tags on their own rows": `Try this:\n[CODE=basic]\n${SHOP}[/CODE]\nGood luck\n`,
    "a page's tags": `<pre class="listing"><code>${escaped(SHOP.trim())}</code></pre>`,
    "a quoted reply": SHOP.replace(/^(?=.)/gm, "> > "),
    "a report": `${SHOP}\n0 OK, 0:1\n`,
    "a report that begins like a line": `${SHOP}9 STOP statement, 100:1\n`,
    "a report above": `0 OK, 0:1\n${SHOP}scroll?\n`,
    "a spooled file": `>LIST\n${SHOP.replace(/^\d+/gm, (number) => number.padStart(5))}>*SPOOL\n`.replaceAll(
      "\n",
      "\n\r",
    ),
    "its output": `${SHOP}>RUN\nITEM 1 COSTS 2\n10 GREEN BOTTLES\n20\nTOTAL=12\n\nSTOP at line 100\n>\n`,
  };
  test.each(Object.keys(forms))("among %s", (form) => {
    expect(isListing(file(forms[form]).bytes)).toBe(true);
    for (const machine of MACHINES) {
      const { text, notes } = read(forms[form], machine);
      expect([text, notes.length > 0]).toEqual([SHOP, true]);
    }
  });
});

test.each([
  ["RTF", `{\\rtf1\\ansi\n\\pard ${SHOP.replaceAll("\n", "\\par\n")}}\n\0`],
  ["HTML", `<!DOCTYPE html>\n<html><body><pre>\n${escaped(SHOP)}</pre></body></html>`],
  ["HTML", SHOP.replaceAll("\n", "<br>\n")],
  ["line ends have been lost", SHOP.replaceAll("\n", " ")],
  ["line ends have been lost", SHOP.replaceAll("\n", "")],
  ["line ends have been lost", SHOP.replaceAll("\n", " ").slice(12)],
  ["line ends have been lost", SHOP.replace("\n90", " 90")],
])("it is refused, with %j", (cause, text) => {
  expect(isListing(file(text).bytes)).toBe(true);
  expect(() => read(text, "bbc")).toThrow(cause);
  expect(traceListing(text, "bbc").findings).toMatchObject([{ severity: "error" }]);
});

test.each([
  '10 IF A=20 PRINT "A"\n30 IF A MOD 40 PRINT "B"\n',
  '10 PRINT "<b>A</b> &amp; 20 PRINT"\n',
  '1PRINT\'"A":IF A > 20 PRINT 30 ANDB=1\n',
  "1IFA%MOD 20 PRINT\n",
  "10 REM THEN 20 PRINT\n30 *KEY1 40 PRINT|M 50 END|M\n",
])("%j only looks pasted", (listing) => {
  expect(read(listing, "bbc")).toMatchObject({ text: listing, notes: [] });
});

test.each([
  ["bbc", '10 PRINT "&lt;"'],
  ["bbc", "10 REM [/code]"],
  ["spectrum", '10 PRINT "{INK 2}"'],
])("a program that holds markup comes back from its listing: %s %s", (machine, line) => {
  const { list, tokenise } = DIALECTS[machine];
  expect(tokenise(read(list(tokenise(line)), machine).text)).toEqual(tokenise(line));
});

describe("rows", () => {
  test.each(["10 PRINT\nEND\n", "10 IF A=1\nlOO GOTO 10\n", "10 A=1\nx20 B=2\n30 END\n"])(
    "that are lines are not joined: %j",
    (listing) => {
      expect(() => read(listing, "bbc")).toThrow("line 2, column 1: this line has no number");
    },
  );

  test("that were cut in a long run of spaces are joined exactly", () => {
    const listing = [36, 70].map(
      (spaces) =>
        `  10 CLS : PRINT AT 10,2;INK 2;"READY": LET t=0: LET u=1: LET v=2: LET w=3: PRINT t+u+v+w: PAUSE 10\n` +
        `  20 PRINT "ooooo${" ".repeat(spaces)}two": BEEP .1,1: STOP\n`,
    );
    for (const whole of listing) {
      const cut = whole.replace(/.{32}(?=.)/g, "$&\n").replace(/ +$/gm, "");
      expect(read(cut, "spectrum").text).toBe(whole.replace(/^ +/gm, ""));
    }
  });

  test("of nearly equal length stay lines, whatever is below them", () => {
    const lines = [..."ABCDE"].map((name, index) => `${index}${name}=1${":Z=Z+1".repeat(8)}${"0".repeat(index % 3)}\n`);
    const { text, notes } = read(`${lines.join("")}\nREM${"0123456789".repeat(5)}\nREM0         1\n`, "bbc");
    expect([text, notes]).toEqual([lines.join(""), [expect.stringContaining("left out")]]);
  });

  test("of a number and a space are lines of a BBC program", () => {
    expect(stored("10 GOSUB 40\n40 \n50 RETURN\n", "bbc")).toContain("0d 00 28 05 20 0d ");
    expect(read("10 STOP\n20 STOP\n10 \n", "bbc").notes).toEqual([expect.stringContaining("deletes BASIC line 10")]);
  });
});

test("a machine's own bytes are not taken for punctuation", () => {
  const bytes = (text) => Buffer.from(text, "latin1");
  expect(() => read(bytes('10 A$="\x80\x8f"\r20 END\r'), "dragon")).toThrow(
    /column 8: the byte 128 .* write \{\$80\}$/,
  );
  expect(() => read(bytes('10 A$="\x96\x96"\r20 END\r'), "dragon")).toThrow("{$96}");
  expect(() => read(bytes('10 PRINT "\x82GREEN"\r\n'), "bbc")).toThrow("{$82}");
  const { findings } = checkFile({ name: "raw.bas", bytes: bytes('10 A$="\x80"\r') }, "dragon");
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining("the byte 128")]);
});
