import { expect, test } from "vitest";
import { bytesOf } from "../../../../tapes/common/bytes.ts";
import { ENCODINGS } from "../../../../tapes/cassette/encodings/encodings.ts";
import { inverted } from "../../../../tapes/cassette/signal.ts";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { ascii, codeFile, contentsOf, hex, long, noise, open, word } from "../examples.ts";

const TEXT = { name: "TEXT", kind: "text", data: bytesOf("10 PRINT\r".repeat(40)) } as const;
const FILES = [codeFile(600), TEXT];
const FULL = writeFiles(FILES, "dragon");

const withLeaders = (length: number) =>
  bytesOf(
    Buffer.from(FULL)
      .toString("latin1")
      .replace(/U{129,}/g, "U".repeat(length)),
  );
const silencesIn = (bytes: Uint8Array) => {
  const { pulses, rate } = open(bytes).tape;
  return pulses.filter((length) => length > rate / 10).length / 2;
};

test.each([0, 1, 2, 16, 129, 1000])(
  "with leaders of %d bytes, the ROM gets a gap and a leader when it needs one",
  (length) => {
    const bytes = withLeaders(length);
    const { files, tape, warnings } = open(bytes);
    expect([contentsOf(files), warnings]).toEqual([contentsOf(FILES), []]);
    // Two in the first file, one for each of the second's four blocks, and one at the end.
    expect(silencesIn(bytes)).toBe(7);
    expect(hex(writeTape(tape, "dragon")).match(/(55){128,}3c/g)).toHaveLength(6);
  },
);

test("blocks need not start on a byte, and are written so that they do", () => {
  const shifted = Uint8Array.from([...FULL, 0], (byte, index) => (byte << 3) | ((FULL[index - 1] ?? 0) >> 5));
  const { files, tape } = open(shifted);
  expect(contentsOf(files)).toEqual(contentsOf(FILES));
  expect(hex(writeTape(tape, "dragon"))).toContain("553c000f47414d45");
});

test("XRoar's trailer sets the tones and silences, and is not played", () => {
  const plain = writeFiles([codeFile()], "dragon");
  const big = (bytes: number[]) => bytes.reverse();
  const cues = [
    [0xf0, 4, ...big(word(1250)), ...big(word(2500))],
    [0x00, 2, ...big(word(3000))],
    [0x0d, 8, ...long(0), ...big(long(plain.length))],
  ];
  const bytes = Uint8Array.from([
    ...plain,
    ...ascii("[CUE"),
    ...cues.flat(),
    ...big(long(plain.length)),
    ...ascii("CUE]"),
  ]);
  const { tape } = open(bytes);
  expect([...tape.pulses.subarray(0, 8)]).toEqual([1.5e6, 1.5e6, 0.25e6, 0.25e6, 200, 200, 400, 400]);
  expect(hex(writeTape(tape, "dragon"))).toBe(hex(plain));
});

test("bits that are in no block survive, either way up", () => {
  const custom = Uint8Array.from([...writeFiles([codeFile()], "dragon"), ...noise(500, 3)]);
  const { tape } = open(custom);
  for (const signal of [tape, inverted(tape)]) expect(hex(writeTape(signal, "dragon"))).toBe(hex(custom));
});

test("a faster loader is refused", () => {
  const tape = ENCODINGS.dragon.encode([codeFile()]);
  expect(() => writeTape({ ...tape, rate: 3 * tape.rate }, "dragon")).toThrow(
    /a \.cas file cannot hold the signal at 0:00/,
  );
});
