import { gzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { unpack } from "../../../tapes/archive/archive.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { bytesOf } from "../../../tapes/common/bytes.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import { describeForeignFile, isTape, readTape } from "../../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../../tapes/cassette/write-tape.ts";
import { ascii, codeFile, contentsOf, ENCODED_MACHINES, noise, open, tzx, word } from "./examples.ts";

const program = (machine: MachineId, listing: string): TapeFile => ({
  name: "PROG",
  kind: "basic",
  data: DIALECTS[machine].tokenise(listing),
});

test("each machine's own format comes first", () => {
  expect(MACHINE_IDS.map((machine) => tapeFormatsFor(machine)[0])).toEqual(["tap", "uef", "uef", "tap", "cas"]);
  expect(() => writeFiles([codeFile()], "dragon", ".UEF")).toThrow(
    ".uef is not a tape format for the Dragon 32; use .cas, .csw, .wav",
  );
});

test.each(ENCODED_MACHINES)(
  "a %s tape goes through each of its formats in turn, and is known by content",
  (machine) => {
    const file = program(machine, '10 PRINT "HELLO"\n20 GOTO 10');
    let tape = ENCODINGS[machine].encode([file]);
    for (const format of [...tapeFormatsFor(machine).toReversed(), ...tapeFormatsFor(machine)]) {
      const opened = open(writeTape(tape, machine, format));
      expect([opened.machines[0], opened.warnings], format).toEqual([machine, []]);
      expect(opened.files, format).toMatchObject([{ kind: "basic", data: file.data }]);
      ({ tape } = opened);
    }
  },
);

describe("archives", () => {
  const README = bytesOf("Rewind fully.\n");
  const sideA = writeFiles([codeFile()], "spectrum");
  const sideB = writeFiles([codeFile()], "vic20");

  test("the only tape in one is read, under its own name", () => {
    const bytes = gzipSync(zipSync({ "README.TXT": README, "SIDE A.TAP": sideA }));
    expect(readTape({ name: "GAME.ZIP", bytes })).toMatchObject({ name: "SIDE A.TAP", format: "Spectrum TAP" });
  });

  test("several offer a choice, and a Spectrum .tap is told from a VIC-20 .tap by content", () => {
    const zip = {
      name: "GAME.ZIP",
      bytes: zipSync({ "README.TXT": README, "SIDE A.TAP": sideA, "SIDE B.TAP": sideB }),
    };
    expect(() => readTape(zip)).toThrow("GAME.ZIP: the archive holds 2 tapes (SIDE A.TAP, SIDE B.TAP); choose one");
    const tapes = unpack(zip).filter(({ bytes }) => isTape(bytes));
    expect(tapes.map((tape) => readTape(tape).machines)).toEqual([["spectrum"], ["vic20"]]);
  });

  test("one with none says so", () => {
    expect(() => open(zipSync({ a: README, b: README }))).toThrow("TEST: the archive holds no tape");
  });
});

describe("the machine", () => {
  const machinesFor = (file: TapeFile, choice?: MachineId) => open(writeFiles([file], "bbc"), choice).machines;

  test("a BBC and an Electron are told apart by the hardware that a program uses", () => {
    expect(machinesFor(program("bbc", "10 PRINT"))).toEqual(["bbc", "electron"]);
    expect(machinesFor(program("bbc", "10 ?&FE07=0"))).toEqual(["electron", "bbc"]);
    expect(machinesFor(program("bbc", "10 REM NOT FOR THE ELECTRON\n20 MODE 7:?&FE4E=2"))).toEqual(["bbc", "electron"]);
    expect(machinesFor({ ...codeFile(), data: Uint8Array.of(0x8d, 0x05, 0xfe) })).toEqual(["electron", "bbc"]);
  });

  test("the user's choice wins, if that machine could read the tape", () => {
    expect(machinesFor(program("bbc", "10 MODE 7"), "electron")[0]).toBe("electron");
    expect(() => machinesFor(codeFile(), "dragon")).toThrow(/^TEST: this is a tape for the BBC Micro or Electron;/);
    expect(() => open(writeFiles([codeFile()], "dragon", "csw"), "bbc")).toThrow(/a tape for the Dragon 32;/);
  });

  test("a recording with two machines' files gives either, and tells of the other", () => {
    const [first, second] = (["dragon", "bbc"] as const).map(
      (machine) => open(writeFiles([codeFile(machine === "bbc" ? 50 : 400)], machine, "csw")).tape.pulses,
    );
    const both = writeTape({ rate: 44_100, pulses: Uint32Array.from([...first, ...second]), stops: [] }, "bbc", "csw");
    expect(open(both)).toMatchObject({ machines: ["dragon"], warnings: [expect.stringContaining("the BBC Micro or")] });
    expect(contentsOf(open(both, "bbc").files)).toEqual(contentsOf([codeFile(50)]));
  });
});

describe("what is not a tape", () => {
  test("a disc, a cartridge or another machine's file is named", () => {
    const disc = new Uint8Array(2560);
    disc.set(ascii("!BOOT  $"), 8);
    disc.set([8, 0x33, 0x20], 0x105);
    expect(() => open(disc)).toThrow("TEST: this is a BBC Micro disc, which Typein cannot load");
    const others = [new Uint8Array(174_848), bytesOf("C64 CARTRIDGE   "), bytesOf("ID3\x04"), noise(999)];
    expect(others.map(describeForeignFile)).toEqual([
      "a Commodore disc",
      "a Commodore 64 cartridge",
      "an MP3 recording (convert it to WAV)",
      undefined,
    ]);
  });

  test("text, zeros and noise are not taken for the formats that have no signature", () => {
    const texts = ["10 PRINT", "UUUU<<", "", "\ufeff10 PRINT"].map((text) => new TextEncoder().encode(text));
    const noises = Array.from({ length: 300 }, (_, seed) => noise(40 * seed + 9, seed));
    expect([...texts, new Uint8Array(5000), noise(3e6), ...noises].filter((bytes) => isTape(bytes))).toEqual([]);
    expect(() => open(new Uint8Array())).toThrow("TEST: the file is empty");
    expect(() => open(noise(99))).toThrow(/^TEST: this is not a tape; Typein reads TAP, /);
  });
});

describe("limits", () => {
  const repeated = (block: number[]) => tzx([0x24, ...word(60_000)], block, [0x25]);

  test("playing time, pulses and size", () => {
    expect(() => open(repeated([0x20, ...word(60_000)]))).toThrow(/plays for more than 3 hours/);
    expect(() => open(repeated([0x12, ...word(1), ...word(60_000)]))).toThrow(/more than 40 million pulses/);
    const huge = new Uint8Array(65 * 2 ** 20);
    huge.set(tzx());
    expect(() => open(huge)).toThrow("TEST: the file is larger than 64 MB; split it into parts");
  });

  test("a flood of faults is cut short, and no name carries a control code", () => {
    const bytes = writeFiles(Array(25).fill(codeFile(1, "A")), "spectrum");
    for (let offset = 0; offset < bytes.length; offset += 26) bytes.set([0x1b, 0x40 + offset / 26], offset + 5);
    const { warnings } = readTape({ name: "\x07", bytes });
    expect([warnings[0], warnings.length, warnings[20]]).toEqual([
      '?: the header of "A?@" has a bad checksum',
      21,
      "?: there are 5 more faults",
    ]);
  });
});
