import { describe, expect, test } from "vitest";
import { isListing, likelyMachines, traceListing } from "../../../tapes/listings/read-listing.ts";
import { file, read, stored } from "./reading.ts";

describe("escapes", () => {
  test.each([
    ["spectrum", String.raw`"\{p6}A\{i2}B\{b1}C"`, undefined, "11 06 41 10 02 42 13 01 43"],
    ["spectrum", String.raw`"\{i1p7}\{vi}\{vn}\#127Ⓑ"`, "basin", "10 01 11 07 14 01 14 00 7f 91"],
    ["spectrum", '"{INK 2}{A}"', undefined, "10 02 90"],
    ["spectrum", '"{A}{-1}{-8}{+1}{+8}{(C)}{AT 1,2}{0D}\\a"', "bas2tap", "90 81 80 8e 8f 7f 16 01 02 0d 5c 61"],
    ["spectrum", '"{A}"', undefined, "7b 41 7d"],
    ["spectrum", '"{+1}\\a"', "plain", "7b 2b 31 7d 5c 61"],
    ["bbc", '"←½→¼‖¾÷"', undefined, "5b 5c 5d 7b 7c 7d 7e"],
    ["bbc", '"\u0181A\u011f"', "owlet", "81 41 1f"],
    ["vic20", '"{clear}UI"', "prg-studio", "93 d5 c9"],
    ["vic20", '"UI"', "petcat", "d5 c9"],
    ["vic20", '"{clr}uI"', "plain", "93 55 49"],
    ["vic20", '"{light blue}{2 SPACES}{shift a}{up arrow}"', undefined, "9a 20 20 c1 5e"],
  ])("%s: %s as %s", (machine, string, convention, codes) => {
    expect(stored(`10 PRINT ${string}`, machine, convention)).toContain(`22 ${codes} 22 `);
  });

  test("÷ is a division only between values", () => {
    expect(read("10 PRINT ÷A;6÷2", "bbc").text).toBe("10 PRINT ~A;6/2\n");
  });

  test("petcat's abbreviations are keywords", () => {
    expect(stored("10 pO1,pE(2):ifathengO10", "vic20", "petcat")).toBe(
      stored("10 POKE1,PEEK(2):IFATHENGOTO10", "vic20"),
    );
  });

  test("a guess is told, with the option that settles it", () => {
    expect(read('10 PRINT "{INK 2}"', "spectrum").notes).toEqual([expect.stringContaining("--convention plain")]);
    expect(read('10 PRINT "{A}"', "spectrum").notes).toEqual([expect.stringContaining("--convention bas2tap")]);
    expect(read('10 print "ready":print "UI"', "vic20").notes).toEqual([
      expect.stringContaining("--convention petcat"),
    ]);
    expect(stored('10 print "ready":print "UI"', "vic20")).toContain("22 55 49 22");
    expect(read('10 print "ready":print "UI"', "vic20", "petcat").notes).toEqual([]);
  });

  test("CBM prg Studio's comment shows its convention", () => {
    expect(stored('!- a picture\n10 PRINT"JK"', "vic20")).toContain("22 ca cb 22");
  });

  test("another machine's convention is refused", () => {
    expect(() => read("10 STOP", "bbc", "petcat")).toThrow(
      "not a convention for the BBC Micro; choose one of plain, owlet",
    );
  });
});

describe("a listing with no numbers", () => {
  test("is numbered in tens, with a note", () => {
    const listing = "My squares\n\nMODE 6\nFOR I=1 TO 3\n\nPRINT I*I\nNEXT\n";
    expect([isListing(file(listing).bytes), likelyMachines(listing)]).toEqual([true, ["bbc", "electron"]]);
    const { text, notes } = read(listing, "bbc");
    expect(text).toBe("10MODE 6\n20FOR I=1 TO 3\n30PRINT I*I\n40NEXT\n");
    expect(notes.at(-1)).toContain("numbered 10, 20, 30");
  });

  test("jumps as it does in Owlet, which counts blank rows", () => {
    expect(read("MODE 6\n\nPRINT 1\nGOTO 30\n", "bbc").text).toBe("10MODE 6\n30PRINT 1\n40GOTO 30\n");
    expect(read("MODE 6\n100PRINT 1\nGOTO 100\n", "bbc", "owlet").text).toBe("10MODE 6\n100PRINT 1\n110GOTO 100\n");
  });

  test("has zmakebas's labels, numbers and continued rows", () => {
    const listing =
      '# count\nlet n=0\n@again:\n\n@a2: print "@a2 \\@";\\\n  n\nif n<3 then goto @again:goto @end\n@end:\n';
    expect(isListing(file(listing).bytes)).toBe(true);
    expect(read(listing, "spectrum").text).toBe('10 let n=0\n12 print "12 \\@";n\n14 if n<3 then goto 12:goto 16\n');
    expect(() => read("@a: CLS\nGO TO @b\n", "spectrum")).toThrow("line 2, column 7: there is no label @b");
    expect(() => read("@a: CLS\n@a: STOP\n", "spectrum")).toThrow("already a label @a");
  });

  test.each([
    "Print this page\nRead me first\n",
    "name=Typein\nsize=3\n",
    "If you can, stop.\nFor now\n",
    "print('a')\nimport os\nx = [1]\n",
  ])("%j is not one", (text) => expect(isListing(file(text).bytes)).toBe(false));
});

describe("COMPUTE!'s checksums", () => {
  test("are left out", () => {
    const { text, findings } = read("10 PRINT 1234    :rem 184\n", "vic20");
    expect([text, findings]).toEqual(["10 PRINT 1234\n", []]);
    expect(read('10 PRINT"{CLR}[<2 A>]"\n    :rem 37\n', "vic20")).toMatchObject({
      text: '10 PRINT"{CLR}{2 CBM-A}"\n',
      findings: [],
    });
  });

  test("are findings where they are wrong", () => {
    const { text, findings, notes } = read("10 PRINT 1235    :rem 184\n", "vic20");
    expect(text).toBe("10 PRINT 1235\n");
    expect(findings).toMatchObject([{ line: 1, column: 18, basicLine: 10, message: expect.stringContaining("185") }]);
    expect(notes.at(-1)).toContain("the checksum is 184");
  });

  test("are not found in ordinary remarks", () => {
    for (const listing of ["10 print 1:rem 100\n", "10 PRINT 1:REM 100\n"])
      expect(read(listing, "vic20").text).toBe(listing);
  });
});

test.each([
  "10 DIM data% 8\n20 data%?0=7\n30 PRINT data%?0\n",
  "10 remainder=5:data=&900:data?1=2:rem$=STR$(remainder)\n",
])("names that begin like commands stay names: %j", (listing) => {
  expect(read(listing, "bbc")).toMatchObject({ text: listing, notes: [] });
});

describe("the text picks its model", () => {
  test.each([
    ["spectrum", '10 PLAY "cde"', { model: "128k" }, "uses PLAY"],
    ["vic20", "10 GRAPHIC 2:SCNCLR", { basic: "super-expander" }, "needs the Super Expander"],
  ])("%s: %s", (machine, listing, options, note) => {
    expect(traceListing(listing, machine)).toMatchObject({
      target: { machine, options },
      notes: [expect.stringContaining(note)],
    });
  });

  test.each([
    ["spectrum", '10 LET play=1: PRINT "PLAY"'],
    ["vic20", "10 KEY=1:PRINT KEY"],
    [{ machine: "spectrum", options: { model: "48k" } }, '10 PLAY "cde"'],
  ])("but not for %j: %s", (target, listing) => {
    expect(traceListing(listing, target)).toMatchObject({ target, notes: [] });
  });

  test("and its family", () => {
    expect(likelyMachines("10 GRAPHIC 2:SCNCLR")).toEqual(["vic20"]);
    expect(likelyMachines('10 BORDER 1: PLAY "c","e"')).toEqual(["spectrum"]);
    expect(likelyMachines('10 PLAY "C"')).toEqual(["dragon"]);
  });
});
