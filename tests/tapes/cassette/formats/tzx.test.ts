import fc from "fast-check";
import { zlibSync } from "fflate";
import { describe, expect, test } from "vitest";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { ascii, codeFile, hex, long, noise, open, triple, tzx, word } from "../examples.ts";

const list = (...lengths: number[]) => [0x13, lengths.length, ...lengths.flatMap(word)];
const tone = (length: number, count: number) => [0x12, ...word(length), ...word(count)];
const pause = (milliseconds: number) => [0x20, ...word(milliseconds)];
const jump = (offset: number) => [0x23, ...word(offset)];
const loop = (turns: number) => [0x24, ...word(turns)];
const call = (...offsets: number[]) => [0x26, ...word(offsets.length), ...offsets.flatMap(word)];
const [LOOP_END, RETURN] = [[0x25], [0x27]];
const sized = (id: number, body: number[]) => [id, ...long(body.length), ...body];
const turbo = (timing: number[], lastBits: number, gap: number, data: Iterable<number>) => [
  ...[0x11, ...timing.flatMap(word), lastBits, ...word(gap)],
  ...[...triple([...data].length), ...data],
];
const hardware = (...entries: number[][]) => [0x33, entries.length, ...entries.flat()];

const pulsesOf = (...blocks: number[][]) => [...open(tzx(...blocks)).tape.pulses];

describe("signal", () => {
  test("a turbo block has its own timing, and may use part of its last byte", () => {
    expect(pulsesOf(turbo([1000, 200, 300, 400, 800, 3], 3, 0, [0b10100000]))).toEqual([
      1000, 1000, 1000, 200, 300, 800, 800, 400, 400, 800, 800,
    ]);
  });

  test("a tone, a list and pure data follow one another, each pulse with an edge", () => {
    const data = [0x14, ...word(10), ...word(20), 2, ...word(0), ...triple(1), 0b01000000];
    expect(pulsesOf(tone(500, 3), list(1, 2), data)).toEqual([500, 500, 500, 1, 2, 10, 10, 20, 20]);
  });

  test("a pause finishes the last pulse, goes low, and gives the next pulse no edge", () => {
    expect(pulsesOf(list(100), pause(3), list(7, 8))).toEqual([100, 3500, 7000 + 7, 8]);
    expect(pulsesOf(list(100, 200), pause(3), list(7, 8))).toEqual([100, 200, 10_500 + 7, 8]);
  });

  test("a direct recording has levels of its own, and the next pulse carries on at the last", () => {
    const direct = [0x15, ...word(79), ...word(0), 4, ...triple(2), 0b11100101, 0b10010000];
    expect(pulsesOf(direct, list(5, 6))).toEqual([0, 237, 158, 79, 79, 158, 158, 79 + 5, 6]);
  });

  test.each([1, 2])("a CSW recording with compression %d is scaled to T-states", (compression) => {
    const plain = Uint8Array.of(1, 2, 0, ...long(300));
    const packed = compression === 1 ? plain : zlibSync(plain);
    const block = sized(0x18, [...word(0), ...triple(35_000), compression, ...long(3), ...packed]);
    expect(pulsesOf(block)).toEqual([100, 200, 30_000]);
  });

  test("a generalised block plays runs of pilot symbols and then packed data symbols", () => {
    const pilot = [
      [0, ...word(50), ...word(0)],
      [0, ...word(11), ...word(12)],
      [0, ...word(3)],
      [1, ...word(1)],
    ];
    // With an edge, with none, forced low and forced high.
    const alphabet = [0, 1, 2, 3].map((start) => [start, ...word(100 * (start + 1))]);
    const body = [word(0), long(2), [2, 2], long(6), [1, 4], ...pilot, ...alphabet, [0b00011110, 0b10000000]];
    expect(pulsesOf(sized(0x19, body.flat()))).toEqual([50, 50, 50, 11, 12, 100 + 200 + 400, 300 + 300, 100]);
  });

  test("the level can be set", () => {
    expect(pulsesOf(sized(0x2b, [1]), list(5), sized(0x2b, [1]), list(6, 7))).toEqual([0, 11, 7]);
  });

  test("archive information may be longer than it says", () => {
    expect(pulsesOf([0x32, ...word(3), 1, 0, 1, 65], list(1, 2))).toEqual([1, 2]);
  });

  test("both kinds of stop are marked", () => {
    const { tape } = open(tzx(pause(0), list(1, 2), pause(0), list(3), sized(0x2a, []), list(4), pause(0)));
    expect([[...tape.pulses], tape.stops]).toEqual([
      [1, 2, 3, 4],
      [2, 3],
    ]);
  });

  test("blocks that only inform are passed over, and so is one from the future", () => {
    const informing = [
      [0x21, 1, 65],
      [0x22],
      [0x30, 2, ...ascii("hi")],
      [0x31, 5, 2, ...ascii("hi")],
      [0x32, ...word(4), 1, 0, 1, 65],
      hardware([0, 1, 0]),
      [0x34, ...noise(8)],
      [0x35, ...ascii("POKEs           "), ...long(1), 0],
      [0x5a, ...ascii("XTape!\x1a"), 1, 20],
    ];
    const { tape, warnings } = open(tzx(list(1), ...informing, sized(0x77, [9]), [0x40, 0, ...triple(1), 9], list(2)));
    expect([...tape.pulses]).toEqual([1, 2]);
    expect(warnings.slice(0, 2)).toEqual([
      "TEST: block 11 is of an unknown kind, and was skipped",
      "TEST: block 12 is a snapshot, and was skipped",
    ]);
  });
});

describe("order", () => {
  test("loops, jumps and calls", () => {
    expect(pulsesOf(loop(3), list(1), LOOP_END, list(2))).toEqual([1, 1, 1, 2]);
    expect(pulsesOf(jump(3), list(1), jump(3), list(2), jump(-3), list(3))).toEqual([2, 1, 3]);
    const subroutines = [jump(5), list(1), RETURN, list(2), RETURN];
    expect(pulsesOf(...subroutines, loop(2), call(-3, -5, -3), LOOP_END, list(3))).toEqual([2, 1, 2, 2, 1, 2, 3]);
  });

  test("a menu's 48K version is taken", () => {
    const choices = [2, ...word(1), 4, ...ascii("128K"), ...word(2), 3, ...ascii("48K")];
    const { tape, warnings } = open(tzx([0x28, ...word(choices.length), ...choices], list(1), list(2, 3)));
    expect([...tape.pulses]).toEqual([2, 3]);
    expect(warnings[0]).toBe('TEST: the tape offers "128K", "48K"; "48K" was taken');
  });

  test("a jump off the tape is reported and not taken", () => {
    expect(open(tzx(list(1), jump(-9), list(2))).warnings[0]).toMatch(/block 2 leads to a block that is not there/);
  });

  test("a tape that stops and then winds itself back is not endless", () => {
    expect(pulsesOf(list(1), list(2), pause(0), list(3), jump(-3))).toEqual([1, 2, 3, 2, 3]);
  });

  test.each([
    ["a jump to itself", [jump(0)]],
    ["a jump back", [tone(2168, 8000), jump(-1)]],
    ["a call to itself", [call(0)]],
    ["a jump back inside a loop", [loop(2), list(1), jump(-1), LOOP_END]],
    ["loops in loops", [loop(60_000), loop(60_000), list(1), LOOP_END, LOOP_END]],
  ])("%s is refused", (_, blocks) => {
    expect(() => pulsesOf(...blocks)).toThrow(/^TEST: the tape loops for ever/);
  });
});

test("the hardware block names a machine that we lack", () => {
  expect(() => pulsesOf(hardware([0, 5, 1], [0, 1, 3]), list(1, 2))).toThrow(/a tape for a Spectrum \+2A or \+3/);
  expect(() => pulsesOf(hardware([0, 0x0d, 0]), list(1, 2))).toThrow(/a tape for a ZX81/);
  expect(() => pulsesOf(sized(0x16, [0]))).toThrow(/a tape for a Commodore 64/);
  expect(pulsesOf(hardware([0, 3, 1]), list(1, 2))).toEqual([1, 2]);
});

const isClosedCopyOf =
  (original: Uint32Array) =>
  ({ pulses }: { pulses: Uint32Array }) =>
    pulses.subarray(0, original.length).join() === original.join() &&
    pulses.length <= original.length + 2 &&
    pulses[pulses.length - 1] > 35_000;

describe("writing", () => {
  test("the ROM's blocks become standard blocks", () => {
    const tap = writeFiles([codeFile(5)], "spectrum");
    const expected = tzx([0x10, ...word(1000), ...tap.subarray(0, 21)], [0x10, ...word(1000), ...tap.subarray(21)]);
    expect(hex(writeFiles([codeFile(5)], "spectrum", "tzx"))).toBe(hex(expected));
  });

  test("a turbo loader keeps every pulse and stop, in little more room than it had", () => {
    const original = tzx(
      turbo([2168, 667, 735, 855, 1710, 1001], 8, 500, noise(50)),
      pause(0),
      turbo([2000, 600, 600, 400, 800, 2001], 5, 700, noise(2000)),
      list(300, 301, 900),
      tone(1500, 400),
      pause(100),
    );
    const { tape } = open(original);
    const written = writeTape(tape, "spectrum", "tzx");
    const again = open(written).tape;
    expect([again.pulses.join(), again.stops]).toEqual([tape.pulses.join(), tape.stops]);
    expect(written.length).toBeLessThan(original.length + 100);
    expect(() => writeTape(tape, "spectrum", "tap")).toThrow(/cannot hold the signal at 0:0[12], .* write \.tzx/);
  });

  test.each([
    [626, 1252],
    [780, 1170],
  ])("bits of %d and %d, which average out like the ROM's 0, are not mistaken for it", (zero, one) => {
    const { tape, files } = open(
      tzx(
        turbo(
          [2168, 667, 735, zero, one, 3223],
          8,
          0,
          noise(300).map((byte) => byte & 0xd7),
        ),
      ),
    );
    expect(files).toEqual([]);
    expect(open(writeTape(tape, "spectrum", "tzx")).tape).toSatisfy(isClosedCopyOf(tape.pulses));
    expect(() => writeTape(tape, "spectrum", "tap")).toThrow(/custom loader/);
  });

  test("a bare tone does not become an empty .tap file", () => {
    expect(() => writeTape(open(tzx(tone(2168, 999))).tape, "spectrum")).toThrow(/nothing on the tape that a .tap/);
  });

  test("any short pulses at all come back exactly, with a pause to close the last", () => {
    const length = fc.oneof(fc.constantFrom(400, 800), fc.integer({ min: 1, max: 65_535 }));
    const runs = fc.array(fc.tuple(length, fc.constantFrom(1, 2, 2, 2, 30)), {
      minLength: 2,
      maxLength: 300,
      size: "max",
    });
    const property = fc.property(runs, (some) => {
      const pulses = Uint32Array.from(some.flatMap(([value, count]) => Array(count).fill(value)));
      const written = writeTape({ rate: 3_500_000, pulses, stops: [] }, "spectrum", "tzx");
      expect(open(written).tape).toSatisfy(isClosedCopyOf(pulses));
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
