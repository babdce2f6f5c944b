import fc from "fast-check";
import { expect, test } from "vitest";
import { findCartridges, isCartridge, joinCartridge, readCartridge } from "../../../tapes/cartridges/cartridge.ts";
import { bytesOf, joinBytes } from "../../../tapes/common/bytes.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { crt, plainRom, prg, startingRom } from "./examples.ts";

const [LOW, HIGH, SMALL] = [plainRom(), startingRom(), startingRom(0x1000)];
const chipsOf = (file) => Object.fromEntries(readCartridge(file).chips.map(({ address, bytes }) => [address, bytes]));
const changed = (bytes: Uint8Array, at: number, value: number) => bytes.with(at, value);

test.each([
  ["game.crt", crt({ 0x6000: LOW, 0xa000: HIGH }), { 0x6000: LOW, 0xa000: HIGH }],
  ["game.a0", HIGH, { 0xa000: HIGH }],
  ["GAME.A0", prg(0xa000, HIGH), { 0xa000: HIGH }],
  ["game.prg", prg(0xa000, SMALL), { 0xa000: SMALL }],
  ["short.prg", prg(0xa000, HIGH.subarray(0, 77)), { 0xa000: HIGH.subarray(0, 77) }],
  ["game.bin", SMALL, { 0xa000: SMALL }],
  ["game.60", LOW, { 0x6000: LOW }],
  ["misnamed.60", prg(0x2000, LOW), { 0x2000: LOW }],
  ["toolkit.b0", plainRom(0x1000), { 0xb000: plainRom(0x1000) }],
  ["toolkit.prg", prg(0xb000, plainRom(0x1000)), { 0xb000: plainRom(0x1000) }],
  ["Game (1982)[4000].crt", LOW, { 0x4000: LOW }],
  ["old style.crt", prg(0x6000, LOW), { 0x6000: LOW }],
  ["both halves.prg", prg(0x6000, LOW, HIGH), { 0x6000: LOW, 0xa000: HIGH }],
])("%s is a cartridge", (name, bytes, chips) => {
  expect(isCartridge({ name, bytes })).toBe(true);
  expect(chipsOf({ name, bytes })).toEqual(chips);
  expect(readCartridge({ name, bytes }).startsItself).toBe(0xa000 in chips);
});

test.each([
  ["code for RAM.prg", prg(0x6000, LOW)],
  ["routine.prg", prg(0xa000, plainRom(100))],
  ["basic.prg", prg(0x1001, LOW)],
  ["unknown.rom", LOW],
  ["version 1.20", bytesOf("10 PRINT")],
  ["empty.crt", new Uint8Array()],
])("%s is not", (name, bytes) => expect(isCartridge({ name, bytes })).toBe(false));

const WHOLE = crt({ 0xa000: HIGH });
test.each([
  ["cut.crt", WHOLE.subarray(0, 5000), /^cut.crt: the file is cut short/],
  ["header.crt", WHOLE.subarray(0, 0x40), /holds no ROM/],
  ["mega.crt", changed(WHOLE, 0x17, 1), /Mega-Cart cartridge, whose hardware/],
  ["banked.crt", changed(WHOLE, 0x4b, 1), /banks of its own/],
  ["damaged.crt", changed(WHOLE, 0x41, 0), /damaged at byte 64/],
  ["kernal.crt", crt({ 0xe000: HIGH }), /a ROM at \$E000/],
  ["twice.crt", crt({ 0xa000: HIGH, 0xb000: SMALL }), /two ROMs lie at \$B000/],
  ["long.a0", startingRom(0x3000), /12288 bytes, and there is room for 8192/],
  ["huge.a0", new Uint8Array(1 << 21), /at most 32K/],
  ["empty.a0", new Uint8Array(), /is empty/],
  ["unknown.bin", LOW, /end its name with .20/],
  ["16K.bin", joinBytes([LOW, HIGH]), /split it into parts of 8K/],
  ["basic.prg", prg(0x1001, LOW), /loads at \$1001/],
])("%s is refused", (name, bytes, message) => {
  expect(() => readCartridge({ name, bytes })).toThrow(InputError);
  expect(() => readCartridge({ name, bytes })).toThrow(message);
});

test("the Super Expander is known by its keywords, or by its board", () => {
  const rom = SMALL.slice();
  rom.set(bytesOf("KE\xd9GRAPHI\xc3SCNCL\xd2CIRCL\xc5"), 0x500);
  const files = [rom, crt({ 0xa000: SMALL }, true), SMALL].map((bytes) => ({ name: "rom", bytes }));
  expect(files.map((file) => readCartridge(file).isSuperExpander)).toEqual([true, true, false]);
});

test("a name may ask for the NTSC model", () => {
  const optionsOf = (name) => readCartridge({ name, bytes: HIGH }).options;
  expect(["Gorf (NTSC).a0", "Gorf (PAL).a0", "Gorf (PAL NTSC).a0"].map(optionsOf)).toEqual([{ model: "ntsc" }, {}, {}]);
});

test("parts are gathered by their names, and joined", () => {
  const files = Object.entries({
    "a-6000.prg": prg(0x6000, LOW),
    "b.a0": SMALL,
    "notes.txt": bytesOf("Press F1"),
    "a-a000.prg": prg(0xa000, HIGH),
    "b.20": LOW,
    "c.crt": WHOLE,
    "other.prg": prg(0x4000, LOW),
  }).map(([name, bytes]) => ({ name, bytes }));
  const { cartridges, others } = findCartridges(files);
  const namesOf = (some) => some.map(({ name }) => name).join(" ");
  expect(cartridges.map(namesOf)).toEqual(["a-6000.prg a-a000.prg", "b.a0 b.20", "c.crt"]);
  expect(namesOf(others)).toBe("notes.txt other.prg");
  expect(joinCartridge(cartridges[0]).name).toBe("a.crt");
  expect(chipsOf(joinCartridge(cartridges[1]))).toEqual({ 0x2000: LOW, 0xa000: SMALL });
  expect(findCartridges([files[1], files[6]]).cartridges.map(namesOf)).toEqual(["b.a0 other.prg"]);
  expect(() => joinCartridge([files[1], files[3]])).toThrow(/b.a0 and a-a000.prg: two ROMs lie at \$A000/);
});

test("a damaged file is read, or raises only an InputError", () => {
  const samples = [crt({ 0x6000: plainRom(16), 0xa000: startingRom(16) }), prg(0xa000, SMALL), prg(0x6000, LOW, HIGH)];
  const edits = fc.array(fc.tuple(fc.nat(0x7f), fc.nat(0xff)), { maxLength: 4 });
  const names = fc.constantFrom("x.crt", "x.a0", "x.60", "x.prg");
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...samples), edits, fc.option(fc.nat(0x90)), names, (sample, changes, cut, name) => {
      const file = { name, bytes: sample.slice(0, cut ?? undefined) };
      for (const [at, value] of changes) file.bytes[at] = value;
      try {
        findCartridges([file]);
        joinCartridge([file, { name: "x.20", bytes: LOW }]);
        outcomes.add("read");
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        outcomes.add("refused");
      }
    }),
    { seed: 20, numRuns: 500 },
  );
  expect(outcomes.size).toBe(2);
});
