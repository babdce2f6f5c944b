import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { Operator } from "../../../machines/operator/operator.ts";
import { isSnapshot, readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { aboutToRun, squeezed } from "../../support/operator.ts";
import { describeWith, outside, readBytes, shared } from "../../support/outside.ts";
import { realRoms } from "../../support/roms.ts";
import { bareSpectrum, spectrumOf } from "./rig.ts";

const FORMATS = ["z80", "sna", "szx"];
const read = (bytes) => readSnapshot({ name: "test", bytes });
const write = (operator, format) => writeSnapshot(takeSnapshot(operator), { format });
const open = (bytes, snapshot = read(bytes)) => restoreSnapshot(snapshot, realRoms(snapshot));
const writeBare = (machine, format) => write(new Operator(machine), format);

function essentials({ machine: { cpu, memory, paging, ay, frameTick } }, whole) {
  const ram = Buffer.from(memory.subarray(0x4000, 0x24000)).toString("base64");
  const registers = ["af", "hl", "sp", "pc", "iy", "i"].map((name) => cpu[name]);
  return { registers, paging, ram, ...(whole && { frameTick, ay: [ay.address, ...ay.registers] }) };
}

const original = aboutToRun(
  spectrumOf("128k"),
  '10 POKE 30001,175:SAVE !"x" CODE 30000,9:OUT 65533,2:OUT 49149,77:FOR i=1 TO 200:NEXT i\n20 LOAD !"x" CODE 40000:PRINT PEEK 40001',
);
original.run(10, () => original.machine.basic.variables()[0]?.value > 100);
const written = Object.fromEntries(FORMATS.map((format) => [format, write(original, format)]));

test.each(FORMATS)("a 128K .%s comes back as it was written, with its RAM disc", (format) => {
  const restored = open(written[format]);
  expect(restored.machine.options).toEqual({ model: "128k" });
  expect(essentials(restored, format !== "sna")).toEqual(essentials(original, format !== "sna"));
  expect([restored.run(), restored.printed]).toEqual(["prompt", "175\n"]);
  expect([restored.enter("PRINT i").run(), restored.printed]).toEqual(["prompt", "201\n"]);
});

test.each([0, 2, 5, 7])("a 128K .sna with bank %i paged in keeps every bank", (paged) => {
  const machine = bareSpectrum({ model: "128k" });
  const banks = [0, 1, 2, 3, 4, 5, 6, 7];
  for (const bank of [...banks, paged]) {
    machine.setPaging(bank);
    machine.poke(0xc123, 10 + bank);
  }
  const bytes = writeBare(machine, "sna");
  const restored = open(bytes).machine;
  expect([bytes.length, restored.paging]).toEqual([paged === 2 || paged === 5 ? 147_487 : 131_103, paged]);
  expect(banks.map((bank) => (restored.setPaging(bank), restored.peek(0xc123) - 10))).toEqual(banks);
});

test.each([
  ["z80", { model: "plus2" }, { model: "plus2" }],
  ["szx", { model: "plus2", timing: "late" }, { model: "plus2", timing: "late" }],
  ["z80", { board: "issue2" }, { board: "issue2" }],
  ["szx", { board: "issue2" }, { board: "issue2" }],
  ...FORMATS.map((format) => [format, { model: "16k" }, {}]),
])("a .%s of %j opens as %j", (format, options, expected) => {
  const machine = bareSpectrum(options);
  machine.cpu.sp = 0x7000;
  expect(read(writeBare(machine, format)).options).toEqual(expected);
});

test.each([
  ["z80", 34, 7, /a Spectrum \+3/],
  ["z80", 34, 9, /a Pentagon/],
  ["szx", 6, 5, /a Spectrum \+2A or \+3/],
  ["szx", 6, 7, /a Pentagon/],
  ["sna", 49_182, 1, /TR-DOS/],
])("a .%s with byte %i set to %i is refused by name", (format, at, value, message) => {
  expect(() => read(written[format].with(at, value))).toThrow(message);
});

test("a .z80 that was made inside Interface 1's ROM is refused", () => {
  expect(read(written.z80.with(34, 5)).options).toEqual({ model: "128k" });
  expect(() => read(written.z80.with(34, 5).with(36, 0xff))).toThrow(/the ROM of Interface 1/);
});

test.each(FORMATS)("a damaged 128K .%s opens or is refused, and never crashes", (format) => {
  const whole = written[format];
  const at = fc.oneof(
    fc.nat(120),
    fc.nat(whole.length - 1),
    fc.integer({ min: whole.length - 30, max: whole.length - 1 }),
  );
  const length = fc.oneof(fc.constant(whole.length), fc.nat(whole.length));
  const property = fc.property(at, fc.nat(255), length, (at, value, length) => {
    const bytes = whole.with(at, value).subarray(0, length);
    try {
      if (isSnapshot(bytes)) read(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 128, numRuns: 40 });
});

describe("a ROM in the file", () => {
  const withRom = (model, bytes) => {
    const machine = bareSpectrum({ model });
    machine.insert("cartridge", { name: "mine", bytes });
    return machine;
  };
  // LD A,42; LD (40000),A; HALT
  const rom = new Uint8Array(0x4000).fill(0x76);
  rom.set([0x3e, 42, 0x32, 0x40, 0x9c]);

  test.each(["z80", "szx"].flatMap((format) => ["48k", "128k"].map((model) => [format, model])))(
    "is what a .%s of a %s runs on, and stays with the machine",
    (format, model) => {
      const operator = open(write(open(writeBare(withRom(model, rom), format)), "typein"));
      operator.advance(0.01);
      expect(operator.machine.peek(40_000)).toBe(42);
    },
  );

  test("is left out if it is the usual one", () => {
    expect(read(writeBare(withRom("48k", realRoms("spectrum").system.bytes), "szx")).media).toBeUndefined();
  });

  test("cannot go into a .sna", () => {
    expect(() => writeBare(withRom("48k", rom), "sna")).toThrow(/cannot hold a cartridge/);
  });

  const custom = shared("faults/tapes/custom-rom.szx");
  describeWith([custom], "custom-rom.szx", () => {
    test("runs on its own ROM", () => {
      const { machine } = open(readBytes(custom));
      const inUse = Uint8Array.from({ length: 0x4000 }, (_, address) => machine.peek(address));
      expect(inUse).toEqual(machine.media.cartridge.bytes);
      expect(inUse).not.toEqual(realRoms("spectrum").system.bytes);
    });
  });
});

describe("Fuse's snapconv", () => {
  if (spawnSync("snapconv", ["--version"]).error) return test.skip("needs snapconv, from fuse-emulator-utils");
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  // It takes a 128K .sna for a Pentagon's, so that format only goes to itself.
  test.each([..."z80>z80 z80>szx szx>z80 szx>szx szx>sna sna>sna".split(" ").map((pair) => pair.split(">"))])(
    "reads our 128K .%s, and we read its .%s",
    (from, to) => {
      const [ours, theirs] = [join(folder, `ours.${from}`), join(folder, `theirs.${to}`)];
      writeFileSync(ours, written[from]);
      execFileSync("snapconv", [ours, theirs], { stdio: "ignore" });
      expect(essentials(open(readBytes(theirs)), to !== "sna")).toEqual(essentials(original, to !== "sna"));
    },
  );
});

const samples = ["samples/z80/p128.z80", "samples/szx/tape_128.szx"].map(outside);
describeWith(samples, "other emulators' 128K snapshots", () => {
  test("p128.z80 comes to its prompt, and takes a command", () => {
    const operator = open(readBytes(samples[0]));
    expect(operator.run(10)).toBe("prompt");
    expect(squeezed(operator.machine.screenText())).toContain("128");
    expect([operator.enter("PRINT 6*7").run(), operator.printed]).toEqual(["prompt", "42\n"]);
  });

  test("tape_128.szx waits for a tape, loads one, and then takes a command by way of the menu", () => {
    const operator = open(readBytes(samples[1]));
    const { file } = prepareProgram("10 PRINT 6*7", "spectrum");
    operator.machine.deck.insert(ENCODINGS.spectrum.encode([file]));
    operator.machine.deck.play();
    expect([operator.enter("RUN").run(60), operator.printed]).toEqual(["prompt", "42\n"]);
  });
});
