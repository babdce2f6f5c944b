import { expect, test } from "vitest";
import { SINCLAIR } from "../../../../tapes/cassette/encodings/sinclair.ts";
import { writeFiles } from "../../../../tapes/cassette/write-tape.ts";
import { codeFile, hex, open, withDropOut } from "../examples.ts";

const ROM_START = { name: "ROM", kind: "code", data: Uint8Array.of(0xf3, 0xaf), loadAddress: 0 } as const;

test('SAVE "ROM" CODE 0,2 gives the blocks that the ROM gives', () => {
  const header = "1300" + "00" + "03" + "524f4d20202020202020" + "0200" + "0000" + "0080" + "f1";
  expect(hex(writeFiles([ROM_START], "spectrum"))).toBe(header + "0400" + "ff" + "f3af" + "a3");
});

test("the pulses have the ROM's lengths in T-states", () => {
  const { rate, pulses } = SINCLAIR.encode([ROM_START]);
  expect(rate).toBe(3_500_000);
  expect(new Set(pulses.subarray(0, 8063))).toEqual(new Set([2168]));
  const flagAndType = [...Array(28).fill(855), ...Array(4).fill(1710)];
  expect([...pulses.subarray(8063, 8097)]).toEqual([667, 735, ...flagAndType]);
});

test("a header keeps the line to start at, and an array's name and type", () => {
  const data = Uint8Array.of(1, 2, 3);
  const files = [
    { name: "auto", kind: "basic", data, autostartLine: 0 },
    { name: "a$", kind: "data", data, loadAddress: 0xc100 },
    { name: "", kind: "headerless", data },
  ] as const;
  expect(SINCLAIR.decode(SINCLAIR.encode(files))).toMatchObject(files);
  expect(writeFiles([files[1]], "spectrum")[3]).toBe(2);
});

test("a damaged block is named, and gives up what it has", () => {
  const bytes = writeFiles([codeFile(100, "ONE"), codeFile(100, "TWO")], "spectrum");
  bytes[30] ^= 1;
  const { files, warnings } = open(bytes);
  expect(warnings).toEqual(['TEST: the data block of "ONE" has a bad checksum']);
  expect(files.map(({ data }) => data.length)).toEqual([100, 100]);

  expect(open(bytes.subarray(0, 64)).warnings).toEqual([
    "TEST: the file is cut short, so the end of the tape is missing",
    'TEST: the data block of "ONE" breaks off; 40 of its 100 bytes were read',
  ]);
  const withoutData = Uint8Array.from([...bytes.subarray(0, 21), ...bytes.subarray(125)]);
  expect(open(withoutData).files).toMatchObject([{ damage: ['the data block of "ONE" is missing'] }, { damage: [] }]);
});

test("a drop-out ends a block", () => {
  const tape = SINCLAIR.encode([codeFile(100)]);
  const [{ data, damage }] = SINCLAIR.decode(withDropOut(tape, tape.pulses.length - 800, 40));
  expect(damage).toEqual(['the data block of "GAME" breaks off; 51 of its 100 bytes were read']);
  expect(data).toEqual(codeFile(51).data);
});
