import { expect, test } from "vitest";
import { sortFiles } from "../../machines/open-files.ts";
import { describeWith, outside, readBytes } from "../support/outside.ts";

const ROMS = ["os12.rom", "os01.rom", "electron-os100.rom", "basic2.rom", "d32.rom", "48.rom"].map(
  (name) => `roms/${name}`,
);

describeWith(ROMS.map(outside), "a ROM with a few bytes changed", () => {
  test.each(ROMS)("%s is an unknown ROM, and not some other kind of file", (name) => {
    const bytes = readBytes(outside(name)).with(0x310, 0x55).with(0x2311, 0xaa);
    const { roms, files } = sortFiles([{ name, bytes }]);
    expect([roms, files.map(({ kind }) => kind)]).toEqual([[], ["unknown-rom"]]);
  });
});
