import { expect, test } from "vitest";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import { findCommodoreBlocks } from "../../../../tapes/cassette/encodings/commodore-signal.ts";
import { COMMODORE } from "../../../../tapes/cassette/encodings/commodore.ts";
import { codeFile, contentsOf, hex, noise, withDropOut } from "../examples.ts";

const PULSES_PER_BYTE = 40;
const tape = COMMODORE.encode([codeFile(300)]);
const secondCopy = tape.pulses.length - 310 * PULSES_PER_BYTE;
const firstCopy = secondCopy - 314 * PULSES_PER_BYTE;

test("the first byte is &89, in the PAL VIC-20's three lengths of cycle", () => {
  const names = { 352: "S", 512: "M", 672: "L" };
  const cycles = Array.from(tape.pulses.subarray(0, 14_000), (length) => names[2 * length]).filter((_, at) => at & 1);
  expect(tape.rate).toBe(1_108_405);
  expect(cycles.join("").replace(/^S+/, "").slice(0, 20)).toBe("LM MS SM SM MS SM SM SM MS SM".replaceAll(" ", ""));
});

test("a header gives the type, both addresses and the name", () => {
  const [header] = findCommodoreBlocks(tape);
  expect(hex(header.payload)).toBe("03" + "0014" + "2c15" + "47414d45".padEnd(2 * 187, "20"));
});

test("a program without an address goes where its links say that it was", () => {
  const data = DIALECTS.vic20.tokenise("10 PRINT\n20 END", 0x1201);
  expect(COMMODORE.decode(COMMODORE.encode([{ name: "", kind: "basic", data }]))[0].loadAddress).toBe(0x1201);
});

test("a data file runs over several blocks", () => {
  const files = [{ name: "SCORES", kind: "data", data: noise(500).map((byte) => byte | 1) } as const, codeFile()];
  expect(COMMODORE.decode(COMMODORE.encode(files))).toMatchObject(files);
});

test("what one copy has lost is taken from the other", () => {
  const worn = withDropOut(withDropOut(tape, secondCopy + 8000, 300), firstCopy + 2000, 401);
  const found = COMMODORE.decode(worn);
  expect(contentsOf(found)).toEqual(contentsOf([codeFile(300)]));
  expect(found[0].damage).toEqual([]);
});

test("bytes that both copies have lost are reported, and the rest stay in their places", () => {
  const [{ data, damage }] = COMMODORE.decode(
    withDropOut(withDropOut(tape, secondCopy + 2000, 400), firstCopy + 2000, 400),
  );
  expect(damage).toEqual(['the data block of "GAME" is bad in both of its copies']);
  expect(data.subarray(100)).toEqual(codeFile(300).data.subarray(100));
});

test("a file that ends after its header says so", () => {
  const [{ damage }] = COMMODORE.decode({ ...tape, pulses: tape.pulses.subarray(0, firstCopy - 1000) });
  expect(damage).toEqual(['the data block of "GAME" is missing']);
});
