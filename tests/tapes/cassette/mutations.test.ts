import fc from "fast-check";
import { gzipSync, zipSync, zlibSync } from "fflate";
import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../../tapes/cassette/write-tape.ts";
import { cassette } from "./cassette.ts";
import { ascii, chunk, codeFile, float, long, noise, triple, tzx, uef, word } from "./examples.ts";

/** Set higher for a longer search. */
const RUNS = Number(process.env.TYPEIN_MUTATIONS ?? 60);

const FILE = codeFile(20);
const BASIC = { name: "A", kind: "basic", data: DIALECTS.vic20.tokenise("10 PRINT\n20 END") } as const;
const SHORT_SIGNAL = { rate: 44_100, pulses: Uint32Array.from(noise(200), (byte) => (byte & 1 ? 9 : 18)), stops: [] };
const sized = (id: number, body: number[]) => [id, ...long(body.length), ...body];

const EVERY_TZX_BLOCK = tzx(
  [0x11, ...[900, 300, 300, 400, 800, 9].flatMap(word), 8, ...word(1), ...triple(1), 0x5a],
  [0x24, ...word(2), 0x12, ...word(500), ...word(3), 0x25],
  [0x26, ...word(1), ...word(2), 0x23, ...word(3), 0x13, 1, ...word(700), 0x27],
  [0x14, ...word(400), ...word(800), 5, ...word(0), ...triple(1), 0xa5],
  [0x15, ...word(79), ...word(1), 8, ...triple(1), 0x33],
  sized(0x18, [...word(0), ...triple(44_100), 2, ...long(2), ...zlibSync(Uint8Array.of(9, 9))]),
  sized(0x19, [word(1), long(1), [1, 1], long(8), [1, 2], [0, 9, 1, 0, 3, 0], [0, 9, 1, 0, 9, 2, 0x5a]].flat()),
  [0x28, ...word(7), 1, ...word(1), 3, ...ascii("48K"), 0x20, ...word(0), 0x33, 1, 0, 1, 0],
  sized(0x2b, [1]),
);
const EVERY_UEF_CHUNK = uef(
  ...[chunk(0, ascii("MakeUEF V2.3")), chunk(5, [0x10]), chunk(0x113, float(1200)), chunk(0x115, word(0))],
  ...[chunk(0x111, [9, 0, 9, 0]), chunk(0x102, [9, 0x55]), chunk(0x104, [7, 69, 1, 0x55]), chunk(0x117, word(300))],
  ...[chunk(0x114, [...triple(8), 80, 87, 0x55]), chunk(0x116, float(0.1)), chunk(0x112, word(9))],
);

const ORIGINALS = {
  "spectrum.tap": writeFiles([FILE], "spectrum"),
  "plain.tzx": writeFiles([FILE], "spectrum", "tzx"),
  "every-block.tzx": EVERY_TZX_BLOCK,
  "plain.uef": writeFiles([FILE], "bbc"),
  "every-chunk.uef": EVERY_UEF_CHUNK,
  "commodore.tap": writeFiles([FILE], "vic20"),
  "basic.prg": writeFiles([BASIC], "vic20", "prg"),
  "two.t64": writeFiles([BASIC, FILE], "vic20", "t64"),
  "plain.cas": writeFiles([FILE], "dragon"),
  "trailer.cas": Uint8Array.from(
    ascii("U<\x01\x01\x01\x03U[CUE\xf0\x04\x04C\x08\x04\x0d\x08\0\0\0\0\0\0\0\x07\0\0\0\x07CUE]"),
  ),
  "packed.csw": writeFiles([FILE], "dragon", "csw"),
  "plain.csw": Uint8Array.from([...ascii("Compressed Square Wave\x1a\x01\x01\x44\xac\x01\0\0\0\0"), ...noise(40)]),
  "pcm.wav": cassette(SHORT_SIGNAL, { bits: 24, isExtensible: true, gains: [0.5, 0.5] }),
  "float.wav": cassette(SHORT_SIGNAL, { bits: 32, isFloat: true }),
  "tape.gz": gzipSync(EVERY_UEF_CHUNK, { mtime: 0 }),
  "tape.zip": zipSync({ "a.txt": noise(9), "b.uef": EVERY_UEF_CHUNK }, { mtime: new Date(2000, 0) }),
};

test.each(Object.entries(ORIGINALS))("%s, cut short or changed, gives a tape or our own error", (name, original) => {
  const place = fc.oneof(fc.nat(Math.min(original.length, 100) - 1), fc.nat(original.length - 1));
  const value = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.nat(0xff));
  const changes = fc.array(fc.tuple(place, value), { maxLength: 4 });
  let tapesRead = 0;
  const property = fc.property(changes, fc.option(place, { freq: 2 }), fc.nat(), (bytesChanged, length, choice) => {
    const bytes = original.slice();
    for (const [offset, byte] of bytesChanged) bytes[offset] = byte;
    try {
      const { tape, files, machines } = readTape({ name, bytes: bytes.subarray(0, length ?? undefined) });
      tapesRead++;
      for (const { firstPulse, endPulse } of files)
        expect(firstPulse < endPulse && endPulse <= tape.pulses.length).toBe(true);
      // Whatever was read can be written, or is refused likewise. A WAV of a long gap would only be slow.
      const formats = tapeFormatsFor(machines[0] ?? "bbc").filter((format) => format !== "wav");
      writeTape(tape, machines[0] ?? "bbc", formats[choice % formats.length]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: RUNS });
  expect(tapesRead).toBeGreaterThan(0);
});
