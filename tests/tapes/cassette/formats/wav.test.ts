import { describe, expect, test } from "vitest";
import { ENCODINGS } from "../../../../tapes/cassette/encodings/encodings.ts";
import { readTape } from "../../../../tapes/cassette/read-tape.ts";
import { isUpsideDown } from "../../../../tapes/cassette/signal.ts";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { cassette, PLAIN, wavFile } from "../cassette.ts";
import { codeFile, contentsOf, ENCODED_MACHINES, hex, long, open, word } from "../examples.ts";

const FILES = [codeFile(120)];
const DRAGON_TAPE = ENCODINGS.dragon.encode(FILES);

describe.each(ENCODED_MACHINES)("a %s cassette", (machine) => {
  const tape = ENCODINGS[machine].encode(FILES);

  test.each([
    ["inverted, quiet, offset and slow", { gains: [-0.01], offset: 0.3, speed: 0.95 }],
    ["fast, hissing and humming", { rate: 44_100, speed: 1.05, hiss: 0.25, hum: 0.5 }],
    ["clipped, wavering and fading", { bits: 8, gains: [4], wow: 0.02, fading: 0.7 }],
  ])("%s", (_, faults) => {
    const opened = open(cassette(tape, faults));
    expect([contentsOf(opened.files), opened.machines[0], opened.warnings]).toEqual([contentsOf(FILES), machine, []]);
    // Nothing of the hiss in the gaps is taken for a custom loader.
    expect(contentsOf(open(writeTape(opened.tape, machine)).files)).toEqual(contentsOf(FILES));
  });
});

test.each([
  ["8 bits at 11025 Hz", { bits: 8, rate: 11_025 }],
  ["24 bits at 96000 Hz, extensible", { bits: 24, rate: 96_000, isExtensible: true }],
  ["32 bits", { bits: 32 }],
  ["floats at 48000 Hz", { bits: 32, rate: 48_000, isFloat: true }],
  ["stereo with the left channel dead", { gains: [0, 0.5] }],
  ["stereo with the channels in opposite phase", { gains: [0.5, -0.5] }],
])("%s", (_, settings) => {
  expect(contentsOf(open(cassette(DRAGON_TAPE, settings)).files)).toEqual(contentsOf(FILES));
});

test("a VIC-20 hears only falling edges, so its recordings are put the right way up", () => {
  const tape = ENCODINGS.vic20.encode([codeFile(5)]);
  for (const gain of [0.5, -0.5]) {
    const { pulses, rate } = open(cassette(tape, { gains: [gain] })).tape;
    const longCycles = pulses.filter(
      (low, index) => index % 2 === 0 && Math.abs((low + pulses[index + 1]) / rate - 606e-6) < 30e-6,
    );
    expect(longCycles.length).toBe(2 * (202 + 1 + 15 + 1));
    expect(isUpsideDown({ pulses, rate, stops: [] })).toBe(false);
  }
});

test("a recording whose length was never filled in is read to its end", () => {
  const bytes = writeFiles(FILES, "dragon", "wav");
  bytes.set(long(0), 40);
  expect(open(bytes)).toMatchObject({ warnings: [], files: [{ name: "GAME" }] });
});

test("progress rises to 1", () => {
  const fractions: number[] = [];
  readTape({ name: "TEST", bytes: cassette(DRAGON_TAPE) }, { onProgress: (fraction) => fractions.push(fraction) });
  expect(fractions.length).toBeGreaterThan(4);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test("silence and compressed sound are named", () => {
  expect(() => open(wavFile(new Uint8Array(9000)))).toThrow("TEST: there is nothing on the tape");
  const compressed = wavFile(new Uint8Array(9000), PLAIN);
  compressed.set(word(0x55), 32);
  expect(() => open(compressed)).toThrow(/the sound is compressed .* plain PCM/);
});

test("what we write is a square wave whose edges fall between samples, with silence at zero", () => {
  const bytes = writeTape({ rate: 88_200, pulses: Uint32Array.of(4, 3, 3, 88_200), stops: [] }, "bbc", "wav");
  expect(hex(bytes.subarray(8, 40))).toBe("57415645666d7420100000000100010044ac0000885801000200100064617461");
  const samples = new Int16Array(bytes.buffer, 44);
  expect([...samples.subarray(0, 6), samples.at(-1)]).toEqual([-26_000, -26_000, 26_000, 0, -26_000, 26_000, 0]);
  expect(samples.length).toBe(44_105);
});
