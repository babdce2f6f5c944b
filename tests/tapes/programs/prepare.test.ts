import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { LIBRARY } from "../../../tapes/programs/library/library.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { collectionTapes } from "../../../tapes/programs/collection-tapes.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";

const MASTER = "100 REM HELLO\n110 GOSUB 1100\n";

describe("prepareProgram", () => {
  test.each(MACHINE_IDS)("merges a master for the %s, and names it by its REM line", (machine) => {
    const { file, listing, merged } = prepareProgram(MASTER, machine, { name: "OTHER" });
    expect([file.name, merged]).toEqual(["HELLO", true]);
    expect(listing).toMatch(/^3100 /m);
    expect(file.data).toEqual(DIALECTS[machine].tokenise(listing));
  });

  test("takes other subroutines, or none", () => {
    expect(prepareProgram(MASTER, "bbc", { subroutines: "1100 RETURN" }).listing).toBe(`${MASTER}1100 RETURN\n`);
    expect(prepareProgram(MASTER, "bbc", { merge: false })).toMatchObject({ listing: MASTER, merged: false });
  });

  test.each([
    ["10 REM *** MAZE ***", undefined, "MAZE"],
    ["10 PRINT 1", "GAME", "GAME"],
    ["10 REM", undefined, "PROGRAM"],
  ])("names %s, given %s", (listing, name, expected) => {
    expect(prepareProgram(listing, "dragon", { name }).file.name).toBe(expected);
  });

  test("loads a VIC-20 program where it was linked", () => {
    expect(prepareProgram("{origin $1201}\n10 END", "vic20").file.loadAddress).toBe(0x1201);
  });
});

describe("collectionTapes", () => {
  const few = { ...LIBRARY, programs: LIBRARY.programs.filter(({ id }) => ["BASIL", "ERNEST"].includes(id)) };

  test.each([
    ["spectrum", "tap"],
    ["bbc", "uef"],
    ["electron", "uef"],
    ["vic20", "tap"],
    ["dragon", "cas"],
  ] as const)("writes the same files to the zip and the long tape for the %s", (machine, extension) => {
    const { zip, longTape } = collectionTapes(few, machine);
    const contents = (name, bytes) => readTape({ name, bytes }).files.map(({ name, data }) => ({ name, data }));
    const zipped = Object.entries(unzipSync(zip));
    expect(zipped.map(([name]) => name)).toEqual(["BASIL", "ERNEST", "SUBROUTINE"].map((id) => `${id}.${extension}`));
    const files = contents("long", longTape);
    expect(files).toEqual(zipped.flatMap(([name, bytes]) => contents(name, bytes)));
    expect(files[0]).toEqual({
      name: "BASIL",
      data: prepareProgram(few.programs[0].listingFor(machine), machine).file.data,
    });
  });
});

test("a tape's name and starting line can be chosen, within what its header holds", () => {
  const prepare = (machine, options) => prepareProgram("10 REM TITLE\n", machine, options).file;
  expect(prepare("spectrum", { tapeName: "My game", autostart: 10 })).toMatchObject({
    name: "My game",
    autostartLine: 10,
  });
  expect(() => prepare("dragon", { tapeName: "NINECHARS" })).toThrow("1 to 8 plain characters");
  expect(() => prepare("bbc", { tapeName: "A B" })).toThrow("no spaces");
  expect(() => prepare("bbc", { autostart: 10 })).toThrow("only a Spectrum");
  expect(() => prepare("spectrum", { autostart: 10000 })).toThrow("0 to 9999");
});
