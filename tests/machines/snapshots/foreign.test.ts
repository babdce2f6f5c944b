import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { isSnapshot, readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { aboutToRun, squeezed } from "../../support/operator.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";
import { realRoms } from "../../support/roms.ts";

const FORMATS = ["z80", "sna", "szx"];
const REGISTERS =
  "af bc de hl alternateAf alternateBc alternateDe alternateHl ix iy sp pc i r iff2 interruptMode".split(" ");

const open = (bytes) => restoreSnapshot(readSnapshot({ name: "test", bytes }), realRoms("spectrum"));

/** A .sna leaves PC below the stack, so those two bytes are left out. */
function essentials({ machine: { cpu, memory, video } }) {
  const ram = Buffer.from(memory).fill(0, cpu.sp - 2, cpu.sp);
  return {
    ...Object.fromEntries(REGISTERS.map((name) => [name, cpu[name]])),
    border: video.border,
    ram: ram.toString("base64"),
  };
}

const original = aboutToRun("spectrum", '10 BORDER 2:FOR i=1 TO 400:NEXT i:PRINT "DONE"');
original.run(10, () => original.machine.basic.variables()[0]?.value > 100);
// Runs of ED are what .z80's compression gets wrong.
original.machine.memory.set([0xed, 0, 0, 0, 0, 0, 0, 0xed, 0xed, 0xed, 1, 0xed], 0xbff4);
const written = Object.fromEntries(
  FORMATS.map((format) => [format, writeSnapshot(takeSnapshot(original), { format })]),
);

test.each(FORMATS)("a .%s comes back as it was written, and the program finishes", (format) => {
  const restored = open(written[format]);
  expect(essentials(restored)).toEqual(essentials(original));
  if (format !== "sna") expect(restored.machine.frameTick).toBe(original.machine.frameTick);
  expect([restored.run(), restored.printed]).toEqual(["prompt", "DONE\n"]);
});

test("versions 1 and 2 of .z80 are read", () => {
  const { cpu, memory } = original.machine;
  const header = Buffer.from(written.z80.subarray(0, 30));
  const version2 = Buffer.concat([header, Buffer.of(23, 0), written.z80.subarray(32, 55), written.z80.subarray(86)]);
  header.writeUInt16LE(cpu.pc, 6);
  const plain = Buffer.concat([header, memory.subarray(0x4000)]);
  header[12] |= 0x20;
  const runs = [...memory.subarray(0x4000)].flatMap((byte) => (byte === 0xed ? [0xed, 0xed, 1, 0xed] : [byte]));
  const packed = Buffer.concat([header, Buffer.from(runs), Buffer.of(0, 0xed, 0xed, 0)]);
  for (const bytes of [version2, plain, packed])
    expect(essentials(open(new Uint8Array(bytes)))).toEqual(essentials(original));
});

test.each(FORMATS)("a damaged .%s opens or is refused, and never crashes", (format) => {
  const whole = written[format];
  const damage = fc.record({
    at: fc.nat(120),
    value: fc.nat(255),
    length: fc.oneof(fc.constant(whole.length), fc.nat(whole.length)),
  });
  fc.assert(
    fc.property(damage, ({ at, value, length }) => {
      const bytes = whole.with(at, value).subarray(0, length);
      try {
        if (isSnapshot(bytes)) open(bytes).advance(0.001);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 48, numRuns: 40 },
  );
});

describe("Fuse's snapconv", () => {
  if (spawnSync("snapconv", ["--version"]).error) return test.skip("needs snapconv, from fuse-emulator-utils");
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each(FORMATS.flatMap((from) => FORMATS.map((to) => [from, to])))(
    "reads our .%s, and we read its .%s",
    (from, to) => {
      const [ours, theirs] = [join(folder, `ours.${from}`), join(folder, `theirs.${to}`)];
      writeFileSync(ours, written[from]);
      execFileSync("snapconv", [ours, theirs], { stdio: "ignore" });
      const restored = open(readBytes(theirs));
      expect(essentials(restored)).toEqual(essentials(original));
      if (from !== "sna" && to !== "sna") expect(restored.machine.frameTick).toBe(original.machine.frameTick);
    },
  );
});

describeWith(
  FORMATS.map((format) => outside(`samples/${format}`)),
  "other emulators' snapshots",
  () => {
    const sample = (name) => open(readBytes(outside(`samples/${name.split(".").at(-1)}/${name}`)));

    test.each([
      ["test.z80", '10PRINT"HelloSpectron"'],
      ["test.sna", '10PRINT"HelloSpectron"'],
      ["test.szx", '10PRINT"HelloSpectron"'],
      ["p16k.z80", "1>REM"],
      ["empty.szx", "©1982SinclairResearchLtd"],
    ])("%s comes to its prompt", (name, shown) => {
      const operator = sample(name);
      expect(operator.run(10)).toBe("prompt");
      expect(squeezed(operator.machine.screenText())).toContain(shown);
    });

    test("int_skip.sna finds that prefixes, EI and DI hold off interrupts, and that SCF does not", () => {
      const operator = sample("int_skip.sna");
      operator.run(20);
      expect(operator.machine.screenText().filter((row) => row.includes("|OK |"))).toHaveLength(6);
    });

    test.each(["16.szx", "48.szx", "tape_48.szx"])("%s waits for a tape, and loads one", (name) => {
      const operator = sample(name);
      operator.machine.deck.insert(
        ENCODINGS.spectrum.encode([{ ...prepareProgram("10 PRINT 6*7", "spectrum").file, autostartLine: 10 }]),
      );
      operator.machine.deck.play();
      expect([operator.run(60), operator.printed]).toEqual(["prompt", "42\n"]);
    });

    test("over48.z80 carries each of its bars from the border across the paper", () => {
      const operator = sample("over48.z80");
      operator.advance(8);
      const { picture, shape } = operator.machine.display;
      const rows = Array.from({ length: 192 }, (_, y) =>
        picture.subarray((32 + y) * shape.width, (33 + y) * shape.width),
      );
      expect(new Set(rows.map((row) => row[0])).size).toBeGreaterThan(5);
      expect(rows.filter((row) => row.some((pixel) => pixel !== row[0])).length).toBe(0);
    });
  },
);
