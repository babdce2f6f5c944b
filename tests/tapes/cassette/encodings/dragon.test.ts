import { expect, test } from "vitest";
import { bytesOf } from "../../../../tapes/common/bytes.ts";
import { DRAGON } from "../../../../tapes/cassette/encodings/dragon.ts";
import { writeFiles } from "../../../../tapes/cassette/write-tape.ts";
import { codeFile, hex, open, withDropOut } from "../examples.ts";

test("a file is a name block, data blocks and an end block, with a leader before the first two", () => {
  const file = {
    name: "a",
    kind: "code",
    data: Uint8Array.of(0x39),
    loadAddress: 0x7000,
    startAddress: 0x7001,
  } as const;
  const leader = "55".repeat(128);
  const name = "553c000f" + "4120202020202020" + "020000" + "70017000" + "1355";
  expect(hex(writeFiles([file], "dragon"))).toBe(leader + name + leader + "553c0101393b55" + "553cff00ff55");
  expect(DRAGON.decode(DRAGON.encode([file]))).toMatchObject([{ loadAddress: 0x7000, startAddress: 0x7001 }]);
});

test("a bit is one cycle at the ROM's own pitch", () => {
  const { pulses, rate } = DRAGON.encode([codeFile()]);
  const hertz = (index: number) => rate / (pulses[index] + pulses[index + 1]);
  expect([hertz(2), hertz(4)]).toEqual([expect.closeTo(2052, -1), expect.closeTo(1091, -1)]);
});

test("text has a gap before every block, since the ROM stops the motor to take each one in", () => {
  const file = { name: "TEXT", kind: "text", data: bytesOf("10 PRINT\r".repeat(60)) } as const;
  const tape = DRAGON.encode([file]);
  expect(tape.pulses.filter((length) => length > tape.rate / 10).length).toBe(2 * 6);
  expect(DRAGON.decode(tape)).toMatchObject([file]);
});

test("a bad block is named, and the blocks after it are read", () => {
  const bytes = writeFiles([codeFile(700)], "dragon");
  bytes[600] ^= 0x10;
  const { files, warnings } = open(bytes);
  expect(warnings).toEqual(['TEST: block 2 of "GAME" has a bad checksum']);
  expect(files[0].data.subarray(510)).toEqual(codeFile(700).data.subarray(510));
  expect(open(bytes.subarray(0, 540)).warnings).toEqual(['TEST: the blocks of "GAME" after block 1 are missing']);
});

test("a drop-out spoils one block only", () => {
  const [{ data, damage }] = DRAGON.decode(withDropOut(DRAGON.encode([codeFile(700)]), 16 * 600, 51));
  expect(damage).toEqual(['block 2 of "GAME" has a bad checksum']);
  expect(data.subarray(-190)).toEqual(codeFile(700).data.subarray(510));
});
