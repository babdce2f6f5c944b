import { expect, test } from "vitest";
import { bytesOf } from "../../../../tapes/common/bytes.ts";
import { bytesOfBlock } from "../../../../tapes/cassette/encodings/acorn-blocks.ts";
import { acornEncoding } from "../../../../tapes/cassette/encodings/acorn.ts";
import { chunk, codeFile, contentsOf, hex, noise, open, uef, withDropOut, word } from "../examples.ts";

const ACORN = acornEncoding(1200);
const BLOCK = { name: "A", loadAddress: 0xffff1900, startAddress: 0x8023, number: 0, flags: 0, data: noise(256) };

const tapeOf = (...blocks: Uint8Array[]) =>
  open(uef(...blocks.flatMap((block) => [chunk(0x110, word(600)), chunk(0x100, [...block])])));
const numbered = (...numbers: number[]) =>
  numbers.map((number) => bytesOfBlock({ ...BLOCK, number, flags: number === numbers.at(-1) ? 0x80 : 0 }));

test("a block has its fields in order, and CRC-16/XMODEM's check value after the digits", () => {
  const block = hex(bytesOfBlock({ ...BLOCK, number: 2, flags: 0x80, data: bytesOf("123456789") }));
  expect(block.slice(0, 40)).toBe(["2a", "4100", "0019ffff", "23800000", "0200", "0900", "80", "00000000"].join(""));
  expect(block.slice(44)).toBe("313233343536373839" + "31c3");
});

test.each([1200, 300] as const)("at %d baud the sync byte is framed in cycles of 1200 and 2400 Hz", (baud) => {
  const tape = acornEncoding(baud).encode([codeFile()]);
  const hertz = Array.from(tape.pulses.subarray(0, 8000), (length) => tape.rate / length / 2);
  const cells = 1200 / baud;
  const expected = [0, 0, 1, 0, 1, 0, 1, 0, 0, 1].flatMap((bit) =>
    bit ? Array(4 * cells).fill(2400) : Array(2 * cells).fill(1200),
  );
  expect(hertz.slice(hertz.indexOf(1200)).slice(0, expected.length)).toEqual(expected);
  expect(contentsOf(ACORN.decode(tape))).toEqual(contentsOf([codeFile()]));
});

test("a signal whose phase has shifted by a quarter of a cycle reads the same", () => {
  const tape = ACORN.encode([codeFile()]);
  const pulses = tape.pulses.map((length, index) => (length + (tape.pulses[index + 1] ?? length)) / 2);
  expect(contentsOf(ACORN.decode({ ...tape, pulses }))).toEqual(contentsOf([codeFile()]));
});

test("files without addresses are text or data, and an empty one survives", () => {
  const files = [
    { name: "SPOOL", kind: "text", data: bytesOf("10 PRINT\r") },
    { name: "SCORES", kind: "data", data: Uint8Array.of(0x40, 0, 0, 0, 1) },
    { name: "EMPTY", kind: "data", data: new Uint8Array() },
  ] as const;
  expect(ACORN.decode(ACORN.encode(files))).toMatchObject(files);
});

test("a locked file can only be *RUN, even if it looks like BASIC", () => {
  const data = Uint8Array.of(0x0d, 0, 10, 5, 0xe0, 0x0d, 0xff);
  const kindWith = (flags: number) => tapeOf(bytesOfBlock({ ...BLOCK, data, flags })).files[0].kind;
  expect([kindWith(0x80), kindWith(0x81)]).toEqual(["basic", "code"]);
});

test("each bad or missing block is named", () => {
  const blocks = numbered(0, 1, 3, 7, 8);
  blocks[1][100] ^= 4;
  const { files, warnings } = tapeOf(...blocks.slice(0, -1));
  expect(warnings).toEqual([
    'TEST: block 1 of "A" has a bad checksum',
    'TEST: block 2 of "A" is missing',
    'TEST: blocks 4-6 of "A" are missing',
    'TEST: the blocks of "A" after block 7 are missing',
  ]);
  expect(files[0].data.length).toBe(4 * 256);
});

test("a drop-out spoils one block only", () => {
  const file = codeFile(700);
  const [{ damage, data }] = ACORN.decode(withDropOut(ACORN.encode([file]), 22_000, 100));
  expect(damage).toEqual([expect.stringMatching(/^block 1 of "GAME" /)]);
  expect([data.subarray(0, 256), data.subarray(-188)]).toEqual([file.data.subarray(0, 256), file.data.subarray(-188)]);
});

test("blocks that a protection scheme numbers in twos are not damage", () => {
  expect(tapeOf(...numbered(0, 2, 4, 6)).files).toMatchObject([{ damage: [] }]);
});
