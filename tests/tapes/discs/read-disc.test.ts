import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sortFiles, whyUnusable } from "../../../machines/open-files.ts";
import { dialectFor, DIALECTS } from "../../../tapes/basic/dialects.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { findOnDisc, readDisc } from "../../../tapes/discs/read-disc.ts";
import { COCO } from "../../../tapes/discs/rsdos.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";
import { d64Of, dragonDosFile, dskOf, rsDosFile, vdkOf } from "./images.ts";

const LISTING = Array.from(
  { length: 60 },
  (_, line) => `${line + 1} IF A=${line} THEN PRINT "A LINE OF SOME LENGTH, ${line}"\n`,
).join("");
const programFor = (target) => dialectFor(target).tokenise(LISTING);
const vicFile = Uint8Array.of(0x01, 0x10, ...programFor("vic20"));

const FILES = {
  "game.d64": [d64Of([{ name: "GAME", bytes: vicFile }]), "vic20"],
  "game.vdk": [vdkOf("GAME", dragonDosFile(programFor("dragon"))), "dragon"],
  "two-sides.vdk": [vdkOf("GAME", dragonDosFile(programFor("dragon")), 2), "dragon"],
  "dragondos.dsk": [vdkOf("GAME", dragonDosFile(programFor("dragon"))).subarray(12), "dragon"],
  "game.dsk": [dskOf("GAME", rsDosFile(programFor(COCO))), COCO],
  "with-header.dsk": [Uint8Array.from([18, 1, ...dskOf("GAME", rsDosFile(programFor(COCO)))]), COCO],
  "bbc/game": [programFor("bbc"), "bbc"],
  "dragon/game.bas": [dragonDosFile(programFor("dragon")), "dragon"],
  "coco/game.bas": [rsDosFile(programFor(COCO)), COCO],
};

describe.each(Object.entries(FILES))("%s", (name, [bytes, target]) => {
  test("is known by its content, and lists", () => {
    expect(sortFiles([{ name: "unnamed", bytes }]).files[0].kind).toBe("disc");
    const { files, configs, warnings } = readDisc({ name, bytes });
    expect(configs[0]).toEqual(typeof target === "string" ? { machine: target, options: {} } : target);
    expect(files.map((file) => [file.name, file.kind, dialectFor(target).list(file.data)])).toEqual([
      ["GAME", "basic", LISTING],
    ]);
    expect(warnings).toEqual([]);
  });

  test("raises only InputError however it is changed or cut", () => {
    const used = [...bytes.keys()].filter((at) => bytes[at] !== 0xff && (bytes[at] !== 0 || bytes[at + 1] !== 0));
    const structure = [...used.filter((at) => at % 256 < 2), ...used.slice(-80)];
    const change = fc.tuple(fc.oneof(fc.constantFrom(...structure), fc.nat(bytes.length - 1)), fc.nat(255));
    const property = fc.property(
      fc.array(change, { maxLength: 8 }),
      fc.option(fc.nat(bytes.length), { freq: 2, nil: undefined }),
      (changes, length) => {
        const changed = bytes.slice(0, length);
        for (const [at, value] of changes) changed[at] = value;
        try {
          for (const { data } of readDisc({ name, bytes: changed }).files)
            expect(data.length).toBeLessThan(2 * bytes.length);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    );
    fc.assert(property, { seed: 1984, numRuns: 150 });
  });
});

test.each([
  ["game.d64", 3 * 256, 77, /game.d64: "GAME" breaks off at track 77, sector 4/],
  ["game.d64", 3 * 256 + 1, 2, /breaks off at track 1, sector 2/],
  ["game.vdk", 12 + 362 * 256 + 49, 1, /"GAME" breaks off after 1024 bytes/],
  ["game.dsk", 307 * 256 + 33, 33, /"GAME" breaks off after 2304 bytes/],
])("a broken chain in %s is reported", (name, at, value, warning) => {
  expect(readDisc({ name, bytes: FILES[name][0].with(at, value) }).warnings).toEqual([expect.stringMatching(warning)]);
});

test("an image of the wrong size is refused for what it is", () => {
  const [file] = sortFiles([{ name: "short.d64", bytes: FILES["game.d64"][0].subarray(0, 100_000) }]).files;
  expect(whyUnusable(file)).toMatch(/short.d64: it has no Commodore, DragonDOS or CoCo directory/);
});

test("an .inf file names an Acorn file, and gives machine code its addresses", () => {
  const { files } = sortFiles([
    { name: "disc/code.INF", bytes: Buffer.from("$.MOVER  FF0900 FF0902 000003 L\r\n") },
    { name: "disc/code", bytes: Uint8Array.of(0xa9, 0x00, 0x60) },
  ]);
  expect(files.map(({ kind }) => kind)).toEqual(["disc"]);
  expect(readDisc(files[0]).files).toMatchObject([
    { name: "MOVER", kind: "code", loadAddress: 0xffff0900, startAddress: 0xffff0902 },
  ]);
  expect(() => readDisc({ ...files[0], inf: Buffer.from("hello") })).toThrow(/should give a name and two addresses/);
});

test("a file is found as people write its name", () => {
  const disc = readDisc({ name: "game.dsk", bytes: FILES["game.dsk"][0] });
  expect(["game", "GAME.BAS", "$.Game", "GAM"].map((name) => findOnDisc(disc, name)?.name)).toEqual([
    "GAME",
    "GAME",
    "GAME",
    undefined,
  ]);
});

const REAL = ["viavarious.d64", "dragondos-empty.vdk", "rsdos-empty.dsk"].map((name) =>
  outside(`models/discs/${name}`),
);

describeWith(REAL, "other people's discs", () => {
  test("are read without a warning", () => {
    const [commodore, dragon, coco] = REAL.map((name) => readDisc({ name, bytes: readBytes(name) }));
    expect([commodore, dragon, coco].map(({ format, warnings }) => [format.title, warnings])).toEqual([
      ["Commodore disc", []],
      ["DragonDOS disc", []],
      ["CoCo disc", []],
    ]);
    expect(DIALECTS.vic20.list(commodore.files[0].data.subarray(0, commodore.files[0].programLength))).toMatch(
      /^10 SYS4622$/m,
    );
  });
});
