import { gzipSync } from "fflate";
import { expect, test } from "vitest";
import { acornEncoding } from "../../../../tapes/cassette/encodings/acorn.ts";
import { ENCODINGS } from "../../../../tapes/cassette/encodings/encodings.ts";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { ascii, chunk, codeFile, contentsOf, float, hex, noise, open, triple, uef, word } from "../examples.ts";

/** Pulses as "L" for the base tone and "s" for the carrier, and then whole bits at 1200 baud as digits. */
function bitsOf(bytes: Uint8Array) {
  const { pulses, rate } = open(bytes).tape;
  const letters = Array.from(pulses, (length) => ({ 2400: "L", 4800: "s" })[Math.round(rate / length)] ?? "_");
  return letters.join("").replaceAll("LL", "0").replaceAll("ssss", "1");
}
const play = (...chunks: number[][]) => bitsOf(uef(...chunks));
const framed = (format: string, stopBits: number, ...bytes: number[]) =>
  chunk(0x104, [Number(format[0]), format.charCodeAt(1), stopBits & 0xff, ...bytes]);

test("bytes get a start bit and a stop bit, at either speed", () => {
  expect(play(chunk(0x100, [0x01, 0xf0]))).toBe("0100000001" + "0000011111");
  const slow = play(chunk(0x117, word(300)), chunk(0x100, [0x01]), chunk(0x117, word(1200)), chunk(0x100, [0x01]));
  expect(slow).toBe("0100000001".replace(/./g, "$&$&$&$&") + "0100000001");
});

test("explicit bits, whether or not the count of unused ones takes in its own byte", () => {
  expect(play(chunk(0x102, [8 + 5, 0b10100101, 0b110]))).toBe("10100101" + "011");
  expect(play(chunk(0x102, [5, 0b10100101, 0b110]))).toBe("10100101" + "011");
});

test.each([
  ["8N", 2, "0" + "11100000" + "11"],
  ["8E", 1, "0" + "11100000" + "1" + "1"],
  ["8O", 1, "0" + "11100000" + "0" + "1"],
  ["7E", 2, "0" + "1110000" + "1" + "11"],
  ["8N", -1, "0" + "11100000" + "1ss"],
])("a byte framed as %s%d", (format, stopBits, bits) => {
  expect(play(framed(format, stopBits, 0x07))).toBe(bits);
});

test("even parity is even, whether MakeUEF 2.3 wrote it as O or 2.4 as E", () => {
  const origin = (version: string) => chunk(0, ascii(`MakeUEF V${version}.\0`));
  const even = "0" + "11000000" + "0" + "1";
  expect(play(origin("2.4"), framed("8E", 1, 0x03))).toBe(even);
  expect(play(origin("2.3"), framed("8O", 1, 0x03))).toBe(even);
  expect(play(origin("2.3"), framed("8E", 1, 0x03))).toBe("0" + "11000000" + "1" + "1");
  expect(play(origin("2.10"), framed("8E", 1, 0x03))).toBe(even);
});

test("carrier, with and without the dummy byte", () => {
  expect(play(chunk(0x110, word(5)))).toBe("11ss");
  expect(play(chunk(0x111, [...word(4), ...word(2)]))).toBe("11" + "0010101011" + "1");
});

test("security cycles, which may start or end with half a cycle", () => {
  const security = (ends: string) => play(chunk(0x114, [...triple(4), ...ascii(ends), 0b10010000]));
  expect(["WW", "PW", "WP"].map(security)).toEqual(["ss00ss", "s00ss", "ss00s"]);
});

test("gaps, the base frequency and the phase", () => {
  const secondsOf = (...chunks: number[][]) => {
    const { pulses, rate } = open(uef(...chunks)).tape;
    return pulses.reduce((sum, length) => sum + length) / rate;
  };
  expect(secondsOf(chunk(0x112, word(1200)), chunk(0x116, float(0.25)))).toBe(0.75);
  expect(secondsOf(chunk(0x113, float(1000)), chunk(0x110, word(500)), chunk(0x112, word(1000)))).toBe(0.75);
  expect([0, 180].map((phase) => play(chunk(0x115, word(phase)), chunk(0x110, word(2))))).toEqual(["_1", "1"]);
});

test("unknown and multiplexed chunks are skipped, and a senseless one is reported", () => {
  const skipped = [chunk(0x101, [1, 2]), chunk(0x120, ascii("side B\0")), chunk(0x130, [0, 1, 1]), chunk(0xff00, [1])];
  const bytes = uef(...skipped, chunk(0x113, float(NaN)), chunk(0x110, [1]), chunk(0x110, word(2)));
  expect(bitsOf(bytes)).toBe("1");
  expect(open(bytes).warnings.slice(0, 2)).toEqual([
    "TEST: the chunk &0113 at byte 49 makes no sense, and was skipped",
    "TEST: the chunk &0110 at byte 59 makes no sense, and was skipped",
  ]);
});

test("the target machine is believed", () => {
  const forTarget = (target: number) => open(uef(chunk(5, [target << 4]), chunk(0x110, word(9)))).machines;
  expect([1, 2].map(forTarget)).toEqual([["electron"], ["bbc"]]);
  expect(() => forTarget(4)).toThrow(/a tape for an Acorn Atom/);
  expect(() => open(uef(chunk(0x200, [1])))).toThrow("TEST: this UEF file holds a disc, not a tape");
});

test("it is usually gzipped", () => {
  expect(contentsOf(open(gzipSync(writeFiles([codeFile()], "bbc"))).files)).toEqual(contentsOf([codeFile()]));
});

test("we write only the chunks that every emulator knows", () => {
  const written = hex(writeFiles([codeFile(3)], "bbc"));
  const block = written.match(/2a47414d45.{50}/)?.[0] ?? "";
  const chunks = [chunk(0x110, word(3600)), chunk(0x100, [...Buffer.from(block, "hex")]), chunk(0x110, word(1200))];
  expect(written).toBe(hex(uef(chunk(0, ascii("Typein\0")), ...chunks, chunk(0x112, word(2400)))));
});

test("300 baud, parity and security cycles all survive being written again", () => {
  const slow = writeTape(acornEncoding(300).encode([codeFile(20)]), "bbc");
  expect(hex(slow)).toContain(hex(Uint8Array.from(chunk(0x117, word(300)))));
  const carrier = chunk(0x110, word(200));
  const security = chunk(0x114, [...triple(14), ...ascii("WW"), 0x46, 0xc8]);
  const odd = uef(carrier, framed("7O", 2, ...noise(99)), carrier, security, framed("8E", 1, ...noise(99)), carrier);
  for (const original of [slow, odd]) expect(bitsOf(writeTape(open(original).tape, "bbc"))).toBe(bitsOf(original));
});

test("data in other tones is refused", () => {
  expect(() => writeTape(ENCODINGS.vic20.encode([codeFile()]), "bbc")).toThrow(/a \.uef file cannot hold the signal/);
});
