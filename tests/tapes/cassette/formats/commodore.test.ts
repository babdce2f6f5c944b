import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../../tapes/cassette/encodings/encodings.ts";
import { isTape, readTape } from "../../../../tapes/cassette/read-tape.ts";
import { inverted } from "../../../../tapes/cassette/signal.ts";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { ascii, codeFile, contentsOf, hex, long, noise, open, triple, word } from "../examples.ts";

const tap = (version: number, platform: number, body: number[]) =>
  Uint8Array.from([...ascii("C64-TAPE-RAW"), version, platform, 0, 0, ...long(body.length), ...body]);
const prg = (address: number) => Uint8Array.from([...word(address), ...DIALECTS.vic20.tokenise("10 PRINT", address)]);

describe("TAP", () => {
  test("a zero is a long cycle, whose length version 1 gives", () => {
    const halvesOf = (bytes: Uint8Array) => [...open(bytes).tape.pulses.subarray(0, -1)];
    expect(halvesOf(tap(0, 1, [0x30, 0, 0x42]))).toEqual([192, 192, 10_000, 10_000, 264, 264]);
    expect(halvesOf(tap(1, 1, [0x30, 0, ...triple(100_000), 0x42]))).toEqual([192, 192, 50_000, 50_000, 264, 264]);
  });

  test("any signal is written back byte for byte", () => {
    const turbo = tap(1, 1, [...noise(3000).map((byte) => (byte & 1 ? 0x1a : 0x28)), 0, ...triple(123_456), 0x30]);
    expect(hex(writeTape(open(turbo).tape, "vic20"))).toBe(hex(turbo));
  });

  test("a recording that is upside down is turned over", () => {
    const tape = ENCODINGS.vic20.encode([codeFile()]);
    const cyclesOf = (bytes: Uint8Array) => hex(bytes.subarray(-9000));
    expect(cyclesOf(writeTape(inverted(tape), "vic20"))).toBe(cyclesOf(writeTape(tape, "vic20")));
  });

  test("what is on it counts, and not its platform byte", () => {
    const withC64Byte = (address: number) => writeTape(open(prg(address), "vic20").tape, "vic20").with(13, 0);
    expect(open(withC64Byte(0x1001))).toMatchObject({ machines: ["vic20"], warnings: [] });
    expect(() => open(withC64Byte(0x0801))).toThrow(/a tape for a Commodore 64, .* choose the VIC-20/);
    expect(open(withC64Byte(0x0801), "vic20").warnings).toEqual([
      "TEST: this seems to be a tape for a Commodore 64, so it may not run",
    ]);
    expect(() => open(tap(2, 2, [9]))).toThrow(/Commodore 16/);
  });
});

describe("PRG", () => {
  test.each([0x0401, 0x1001, 0x1201])("BASIC at %d is known by its content", (address) => {
    const { files, tape } = open(prg(address));
    expect(files).toMatchObject([{ kind: "basic", loadAddress: address }]);
    expect(writeTape(tape, "vic20", "prg")).toEqual(prg(address));
  });

  test("one saved from the zero before the first line is BASIC too", () => {
    const { files } = open(Uint8Array.from([...word(0x1000), 0, ...prg(0x1001).subarray(2)]));
    expect(files).toMatchObject([{ kind: "basic", loadAddress: 0x1001, data: prg(0x1001).subarray(2) }]);
  });

  test("machine code is known only by its name, even at a cartridge's address, and a listing is not taken for it", () => {
    const bytes = writeFiles([codeFile()], "vic20", "prg");
    expect([isTape(bytes), isTape(bytes, "GAME.PRG")]).toEqual([false, true]);
    expect(readTape({ name: "GAME.PRG", bytes }).files).toMatchObject([{ kind: "code", loadAddress: 0x1400 }]);
    const cartridge = Uint8Array.from([...word(0xa000), 9, 0xa0, 9, 0xa0, ...ascii("A0\xc3\xc2\xcd")]);
    expect(readTape({ name: "GAME.PRG", bytes: cartridge }).files).toMatchObject([
      { kind: "code", loadAddress: 0xa000 },
    ]);
    expect(isTape(Uint8Array.from(ascii("10 PRINT\n")), "GAME.PRG")).toBe(false);
  });

  test("it refuses what it would lose", () => {
    expect(() => writeFiles([codeFile(), codeFile()], "vic20", "prg")).toThrow(/one program, and the tape has 2/);
    expect(() => writeFiles([{ ...codeFile(), kind: "data" }], "vic20", "prg")).toThrow(/"GAME" is not a program/);
    const loader = [...writeFiles([codeFile()], "vic20").subarray(20)];
    const { tape } = open(tap(1, 1, [...loader, ...noise(3000).map((byte) => (byte & 1 ? 0x1a : 0x28))]));
    expect(() => writeTape(tape, "vic20", "prg")).toThrow(
      /cannot hold the signal at 0:12, which is for a custom loader/,
    );
  });
});

describe("T64", () => {
  const FILES = [codeFile(100, "ONE"), codeFile(50, "TWO")];

  test("an entry gives the addresses, the offset and the name", () => {
    const entry = hex(writeFiles(FILES, "vic20", "t64").subarray(96, 128));
    expect(entry).toBe("0182" + "0014" + "3214" + "0000" + "e4000000" + "00000000" + "54574f".padEnd(32, "20"));
  });

  test("the false end address that a common tool wrote, and a count of zero, do no harm", () => {
    const bytes = writeFiles(FILES, "vic20", "t64");
    for (const entry of [64, 96]) bytes.set(word(0xc3c6), entry + 4);
    bytes.set(word(0), 36);
    const { files, warnings } = open(bytes);
    expect([contentsOf(files), warnings]).toEqual([contentsOf(FILES), []]);
  });

  test("a file that is cut short says how much is missing", () => {
    const { warnings } = open(writeFiles(FILES, "vic20", "t64").subarray(0, -10));
    expect(warnings).toEqual(['TEST: "TWO" should have 50 bytes, and only 40 are there']);
  });
});
