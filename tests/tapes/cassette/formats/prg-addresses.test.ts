import { expect, test } from "vitest";
import { describeWithRoms } from "../../../support/roms.ts";
import { open, word } from "../examples.ts";
import { loading } from "../loading.ts";

const [PRINT, END] = [0x99, 0x80];

/** 10 PRINT7, 20 END. */
const prg = (address: number, origin = address, ...code: number[]) =>
  Uint8Array.from(
    [word(address), word(origin + 7), 10, 0, PRINT, 0x37, 0, word(origin + 13), 20, 0, END, 0, 0, 0, code].flat(),
  );

test.each([0x2001, 0x4001, 0x1800])("lines that link up from %i are BASIC, under any name", (address) => {
  for (const origin of [address, 0x1001]) {
    expect(open(prg(address, origin))).toMatchObject({ files: [{ kind: "basic" }], warnings: [] });
  }
});

test.each([
  [0x0801, "a Commodore 64"],
  [0x1c01, "a Commodore 128"],
])("BASIC at %i gets a warning, and with machine code behind it a refusal", (address, machine) => {
  expect(open(prg(address)).warnings).toEqual([expect.stringContaining(machine)]);
  expect(() => open(prg(address, address, 0xa9, 1, 0x60))).toThrow(`this is a tape for ${machine}`);
});

describeWithRoms("vic20", "the VIC-20", () => {
  test.each([0x0801, 0x1c01, 0x4001])("runs BASIC that was saved at %i", (address) => {
    const operator = loading(open(prg(address)));
    expect([operator.run(40), operator.printed.trim()]).toEqual(["prompt", "7"]);
  });
});
