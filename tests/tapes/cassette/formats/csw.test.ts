import { zlibSync } from "fflate";
import { expect, test } from "vitest";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { ascii, codeFile, long, open, word } from "../examples.ts";

const SIGNATURE = ascii("Compressed Square Wave\x1a");
const LENGTHS = Uint8Array.of(3, 5, 0, ...long(70_000), 7);

const version2 = (compression: number, body: Uint8Array) =>
  Uint8Array.from(
    [SIGNATURE, [2, 0], long(44_100), long(4), [compression, 0, 2], Array(16 + 2).fill(65), [...body]].flat(),
  );

test("version 1, starting high", () => {
  const { tape } = open(Uint8Array.from([...SIGNATURE, 1, 1, ...word(22_050), 1, 1, 0, 0, 0, ...LENGTHS]));
  expect([tape.rate, [...tape.pulses]]).toEqual([22_050, [0, 3, 5, 70_000, 7]]);
});

test("version 2, plain and packed, with an extension to its header", () => {
  for (const bytes of [version2(1, LENGTHS), version2(2, zlibSync(LENGTHS))]) {
    const { tape, machines } = open(bytes);
    expect([tape.rate, [...tape.pulses], machines]).toEqual([44_100, [3, 5, 70_000, 7], []]);
  }
});

test("what we write keeps its lengths and its polarity, and closes its last pulse", () => {
  for (const pulses of [Uint32Array.of(3, 300, 7), Uint32Array.of(0, 3, 300, 7)]) {
    const { tape } = open(writeTape({ rate: 44_100, pulses, stops: [] }, "bbc", "csw"));
    expect([...tape.pulses]).toEqual([...pulses, 2205, 2205]);
  }
});

test("a file that is cut short gives up what it has", () => {
  const bytes = writeFiles([codeFile(100, "FIRST"), codeFile(6000)], "bbc", "csw");
  const { files, warnings } = open(bytes.subarray(0, bytes.length / 2));
  expect(files[0]).toMatchObject({ name: "FIRST", damage: [] });
  expect(warnings[0]).toMatch(/^TEST: the packed pulses are damaged or cut short/);
});

test("an unknown compression is named", () => {
  expect(() => open(version2(3, LENGTHS))).toThrow(/CSW compression 3 is not known/);
});
