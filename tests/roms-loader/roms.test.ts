import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { chooseRoms, missingRoms, MissingRomsError } from "../../roms-loader/choose.ts";
import { FIRMWARE } from "../../roms-loader/firmware.ts";
import { findRoms } from "../../roms-loader/find-roms.ts";
import { assignRom } from "../../roms-loader/recognise.ts";
import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import { joinBytes } from "../../tapes/common/bytes.ts";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { describeWith, outside, readBytes, readText, shared } from "../support/outside.ts";
import { romPaths } from "../support/roms.ts";

const named = (...contents) => contents.map((bytes, index) => ({ name: `file${index}`, bytes }));
const imagesIn = (...contents) => findRoms(named(...contents)).images;
const revisionsIn = (...contents) => imagesIn(...contents).map(({ machine, revision }) => `${machine} ${revision}`);
const spectrum = readSpectrumRom();

test("an image is found loose, in a zip, in halves or doubled, whatever its name", () => {
  const zip = zipSync({ "deep/os.rom": spectrum, "readme.txt": Uint8Array.of(65) });
  const halves = [spectrum.subarray(0x2000), spectrum.subarray(0, 0x2000)];
  for (const files of [[spectrum], [zip], halves, [joinBytes([spectrum, spectrum])]]) {
    expect(revisionsIn(...files)).toEqual(["spectrum sinclair-1982"]);
  }
  expect(findRoms(named(zip)).others.map(({ name }) => name)).toEqual(["readme.txt"]);
});

test("an unknown image is used only when it is assigned, and then with a warning", () => {
  const [changed] = named(spectrum.with(100, 0));
  expect(findRoms([changed]).images).toEqual([]);
  const { roms, warnings } = chooseRoms([...imagesIn(spectrum), assignRom(changed, "spectrum")], "spectrum");
  expect(roms.system.bytes).toBe(changed.bytes);
  expect(warnings).toEqual([expect.stringMatching(/^file0: this is not a ROM that we know/)]);
  expect(() => assignRom(named(new Uint8Array(100))[0], "spectrum")).toThrow(/100 bytes is the wrong size/);
});

test("an unknown image goes into the socket that its vectors suit", () => {
  const blank = new Uint8Array(0x4000);
  expect(named(blank, blank.with(0x3ffd, 0xd9)).map((file) => assignRom(file, "bbc").role)).toEqual(["basic", "os"]);
});

test("a machine that lacks ROMs says which", () => {
  expect(missingRoms([], "vic20").map(({ role }) => role)).toEqual(["kernal", "basic", "chargen"]);
  expect(() => chooseRoms([], "bbc")).toThrow(MissingRomsError);
  expect(() => chooseRoms([], "bbc")).toThrow(/BBC operating system \(16K.*BBC BASIC/);
});

describeWith([shared("firmware.tsv")], "the list of firmware", () => {
  test("every single image in it is in our table", () => {
    const rows = readText(shared("firmware.tsv"))
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split("\t"));
    for (const [machine, , revision, size, crc] of rows.filter(([, role]) => !role.includes("combined"))) {
      const known = FIRMWARE.find(({ checksums }) => checksums.includes(parseInt(crc, 16)));
      expect([known?.size, known?.machines.includes(machine)], revision).toEqual([Number(size), true]);
    }
  });
});

describeWith(
  [...MACHINE_IDS.flatMap(romPaths), outside("roms/os01.rom"), outside("roms/basic1.rom")],
  "real ROMs",
  () => {
    const rom = (name) => readBytes(outside(`roms/${name}`));

    test("combined images come apart", () => {
      expect(revisionsIn(joinBytes([rom("basic2.rom"), rom("electron-os100.rom")]))).toEqual([
        "bbc basic-2",
        "electron basic-2",
        "electron electron-mos-1.00",
      ]);
      expect(missingRoms(imagesIn(joinBytes(romPaths("vic20").toReversed().map(readBytes))), "vic20")).toEqual([]);
    });

    test("the Dragon's halves are joined, even when they come on different days", () => {
      const [low, high] = [0, 0x2000].map((offset) => imagesIn(rom("d32.rom").subarray(offset, offset + 0x2000)));
      expect(missingRoms(low, "dragon")).toHaveLength(1);
      expect(chooseRoms([...high, ...low], "dragon").roms.system).toMatchObject({
        revision: "dragon-1.0",
        bytes: rom("d32.rom"),
      });
    });

    test("what lies under the Electron's I/O pages is ignored", () => {
      expect(revisionsIn(rom("electron-os100.rom").fill(0x55, 0x3c00, 0x3f00))).toEqual(["electron electron-mos-1.00"]);
    });

    test("the newest revisions are chosen, unless another is picked", () => {
      const images = imagesIn(...["os01.rom", "basic1.rom", "os12.rom", "basic2.rom"].map(rom));
      const chosen = (...picked) =>
        chooseRoms(images, "bbc", imagesIn(...picked.map(rom))).images.map(({ revision }) => revision);
      expect(chosen()).toEqual(["mos-1.20", "basic-2"]);
      expect(chosen("basic1.rom")).toEqual(["mos-1.20", "basic-1"]);
      expect(chosen("os01.rom")).toEqual(["mos-0.10", "basic-1"]);
    });
  },
);
