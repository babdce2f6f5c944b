import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../../tapes/cassette/encodings/encodings.ts";
import { inverted, secondsBetween } from "../../../../tapes/cassette/signal.ts";
import { codeFile, contentsOf, ENCODED_MACHINES, noise } from "../examples.ts";

describe.each(ENCODED_MACHINES)("%s", (machine) => {
  const { encode, decode } = ENCODINGS[machine];

  test("files of any length and content come back, each in its own span", () => {
    const file = fc.record({
      name: fc.stringMatching(/^[A-Z0-9]{1,8}$/),
      kind: fc.constant("code" as const),
      data: fc.oneof(
        fc.uint8Array({ minLength: 1, maxLength: 600, size: "max" }),
        fc.constantFrom(17, 192, 255, 256, 257).map((length) => new Uint8Array(length)),
      ),
      loadAddress: fc.constantFrom(0x1400, 0x8000),
    });
    const property = fc.property(fc.array(file, { minLength: 1, maxLength: 3 }), (files) => {
      const found = decode(encode(files));
      expect(contentsOf(found)).toEqual(contentsOf(files));
      found.forEach(({ loadAddress, damage, firstPulse }, index) => {
        expect([loadAddress, damage]).toEqual([files[index].loadAddress, []]);
        expect(firstPulse).toBeGreaterThanOrEqual(found[index - 1]?.endPulse ?? 0);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  });

  test("a file's span holds the whole of it", () => {
    const tape = encode([codeFile(300, "ONE"), codeFile(400, "TWO"), codeFile(20, "THREE")]);
    const { firstPulse, endPulse } = decode(tape)[1];
    const part = decode({ ...tape, pulses: tape.pulses.slice(firstPulse, endPulse) });
    expect(part).toMatchObject([{ name: "TWO", damage: [] }]);
  });

  test("a program is known for one, and so is what was saved after it", () => {
    const program = DIALECTS[machine].tokenise('10 PRINT "HI"\n20 GOTO 10');
    const [found] = decode(encode([{ name: "HI", kind: "basic", data: program }]));
    expect([found.kind, found.data, found.programLength]).toEqual(["basic", program, undefined]);
    if (machine === "dragon") return;
    const data = Uint8Array.from([...program, 1, 2, 3]);
    const [longer] = decode(encode([{ name: "HI", kind: "basic", data, programLength: program.length }]));
    expect([longer.kind, longer.programLength]).toEqual(["basic", program.length]);
  });

  test.each([0.92, 1.08])("it reads a tape upside down and at %d of its speed", (speed) => {
    const tape = inverted(encode([codeFile()]));
    expect(contentsOf(decode({ ...tape, rate: tape.rate * speed }))).toEqual(contentsOf([codeFile()]));
  });

  test("it finds nothing in another encoding, or in noise", () => {
    // These bytes spell a Dragon's leader and sync byte, which the Spectrum's tones would pass for.
    const lookalike = { ...codeFile(), data: Uint8Array.from([...Array(40).fill(0xaa), 0x3c, 0x80, ...noise(3000)]) };
    for (const other of ENCODED_MACHINES.filter((id) => id !== machine)) {
      expect(decode(ENCODINGS[other].encode([lookalike]))).toEqual([]);
    }
    const pulses = Uint32Array.from(noise(100_000), (byte) => 100 + 2 * byte);
    expect(decode({ rate: 1_000_000, pulses, stops: [] })).toEqual([]);
  });

  test("a long or foreign name is made to fit", () => {
    const [{ name }] = decode(encode([codeFile(5, "CAF\u00c9\x1bABCDEFGHIJKLMNOP")]));
    expect(name).toBe("CAF??ABCDEFGHIJK".slice(0, { spectrum: 10, bbc: 10, vic20: 16, dragon: 8 }[machine]));
  });

  test("a file that no header could describe is refused", () => {
    expect(() => encode([codeFile(70_000)])).toThrow(/"GAME" is 70000 bytes long/);
  });

  test("4 KB plays for no longer than the docs say", () => {
    const tape = encode([codeFile(4096)]);
    const seconds = { spectrum: 33, bbc: 48, vic20: 74, dragon: 27 }[machine];
    expect(Math.round(secondsBetween(tape, 0, tape.pulses.length))).toBe(seconds);
  });
});
