import { expect, test } from "vitest";
import { BBC_BASIC } from "../../../tapes/basic/bbc/dialect.ts";
import { DFS } from "../../../tapes/discs/dfs.ts";
import { outside, readBytes } from "../../support/outside.ts";
import { describeWithDfs, dfsPath, DFS_ROMS, filesIn, withDrives } from "./drives.ts";

const pathOf = (disc: string) => outside(`models/discs/${disc}.ssd`);
const imageOf = (disc: string) => readBytes(pathOf(disc));
const filesOn = (disc: string) => DFS.read({ name: disc, bytes: imageOf(disc) }).files;

function describeWithDisc(disc: string, name: string, body: () => void) {
  describeWithDfs(DFS_ROMS[0], name, body, [pathOf(disc), ...DFS_ROMS.map(dfsPath)]);
}

function running(disc: string, name: string, rom = "dfs-1.2") {
  return withDrives(rom, imageOf(disc)).loadFromDisc(filesOn(disc).find((file) => file.name === name));
}

function printedBy(name: string, rom?: string) {
  const operator = running("tests", name, rom);
  expect([operator.run(20), operator.error]).toEqual(["prompt", null]);
  return operator.printed;
}

describeWithDisc("tests", "beebjit's tests.ssd", () => {
  /** The programs that say what a real machine gave, and then print as many numbers. */
  const withResults = filesOn("tests").flatMap(({ name, data }) => {
    const results = /PRINT "(?:REAL BBC:|\[EXPECT\])[A-Z: ]*([\d, ]+)"/.exec(BBC_BASIC.list(data))?.[1];
    return results === undefined ? [] : [{ name, results: results.match(/\d+/g) }];
  });

  test("finds the programs", () => expect(withResults.length).toBeGreaterThan(10));

  test.each(withResults)("$name prints what a real machine did", ({ name, results }) => {
    expect(
      printedBy(name)
        .match(/(?<=^ *|: )\d+$/gm)
        .slice(-results.length),
    ).toEqual(results);
  });

  test("the 1770's forced interrupt gives one NMI", () => {
    expect(printedBy("NMI.WD", "dfs1770")).toMatch(/NMI: 1\n$/);
  });

  test("the 8271's command 0 gives none, since it waits for five parameters", () => {
    expect(printedBy("NMI.INT")).toMatch(/X: 0\nNMI: 0\n$/);
  });
});

describeWithDisc("Welcome", "Acorn's Welcome disc", () => {
  test.each(DFS_ROMS)("boots under %s", (rom) => {
    const operator = withDrives(rom, imageOf("Welcome")).bootDisc();
    operator.run(20);
    expect(operator.printed).toContain("Hello, this is the BBC Microcomputer");
  });

  test.each([
    ["dfs-1.2", "*FORM40 1", "YN"],
    ["dfs1770", "*FORM 40 1", "Y"],
  ])("under %s, %s makes an unformatted disc usable", (rom, command, keys) => {
    const operator = withDrives(rom, imageOf("Welcome"), new Uint8Array(512).fill(0xff));
    operator.enter(command).type(keys).run(60);
    operator.enter("*SAVE :1.ROM 8000+1000").run(20);
    expect(filesIn(operator.machine, "drive1").map(({ name }) => name)).toEqual(["ROM"]);
    expect(operator.machine.contentsOf("drive1").subarray(39 * 2560)).toEqual(new Uint8Array(2560).fill(0xe5));
  });
});

describeWithDisc("bcdtest", "Bruce Clark's decimal test", () => {
  test("passes", () => {
    const operator = running("bcdtest", "BCDTEST");
    operator.run(60);
    expect(operator.printed).toContain("PASSED");
  });
});

describeWithDisc("teletext-tests", "teletext page T8", () => {
  test("has boxes and gaps of five and a half characters, as a real machine does", () => {
    const operator = running("teletext-tests", "T8");
    const { display } = operator.machine;
    operator.advance(6);
    display.enabled = true;
    operator.advance(0.1);
    const { width } = display.shape;
    const row = Array.from(display.picture.subarray(200 * width, 201 * width), (pixel) =>
      (pixel & 0xffffff) === 0xff ? "r" : ".",
    );
    const spans = row
      .join("")
      .match(/r+|\.+/g)
      .slice(2, -2);
    expect(spans.map(({ length }) => length / 16)).toEqual([5.5, 5.5, 5.5, 5.5, 5.5]);
  });
});
