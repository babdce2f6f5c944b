import { expect, test } from "vitest";
import { configForFiles } from "../../../machines/launch/choose-config.ts";
import { writeTape } from "../../../tapes/cassette/write-tape.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { spectrumOf } from "./rig.ts";

const program = (listing) => prepareProgram(listing, spectrumOf("128k")).file;
/** LD BC,port; OUT (C),A */
function code(port, length, name = "code") {
  const data = new Uint8Array(length);
  data.set([0x01, port & 0xff, port >> 8, 0xed, 0x79]);
  return { name, kind: "code", loadAddress: 0x8000, data };
}

function choice(...files) {
  const { config, note } = configForFiles("spectrum", files);
  return `${config.options.model ?? "usual"}: ${note ?? "no note"}`;
}

test.each([
  ['10 PLAY "abc"', /^128k: .*uses PLAY/],
  ["10 IF a THEN PLAY a$", /^128k: .*uses PLAY/],
  ["10 CLS:SPECTRUM", /^128k: .*uses SPECTRUM/],
  ['10 SAVE !"x"', /^128k: .*RAM disc/],
  ['10 OUT VAL "65533",7:OUT 49149,56', /^128k: .*sound chip/],
  ["10 POKE 23388,17:OUT 32765,17", /^128k: .*pages memory/],
  ["10 OUT 65533,0:OUT 49149,9:PRINT IN 65533", /^48k: .*may suit it better/],
  ["10 OUT 32765,16", /^48k: .*may suit it better/],
  ['10 PRINT "a:\\{164}\\{163}":REM :\\{164}', /^usual: no note/],
  ["10 LET a=41786:LET b=42042:OUT 254,1", /^usual: no note/],
])("%s", (listing, expected) => expect(choice(program(listing))).toMatch(expected));

test("machine code that pages needs the 128K only if it is too big for the 48K, or is named for it", () => {
  expect(choice(code(0x7ffd, 40_000), code(0xfe, 40_000))).toMatch(/^128k: .*too big/);
  expect(choice(code(0xfffd, 100, "demo128"))).toMatch(/^128k/);
  expect(choice(code(0x7ffd, 40_000))).toMatch(/^48k/);
  expect(choice(code(0xfe, 40_000, "128 ways"), code(0xfe, 40_000))).toBe("usual: no note");
});

test("the user's own choice stands", () => {
  expect(configForFiles(spectrumOf("48k"), [program('10 PLAY "a"')])).toEqual({ config: spectrumOf("48k") });
});

test.each([
  ["is for the 128K, and not the 48K", [0, 3, 1, 0, 1, 3], /^128k: .*tape says so/],
  ["is for the +2", [0, 4, 1], /^128k/],
  ["is for both", [0, 3, 1, 0, 1, 0], /^usual/],
])("a TZX that says that it %s", (_, entries, expected) => {
  const tzx = writeTape(ENCODINGS.spectrum.encode([program("10 CLS")]), "spectrum", "tzx");
  const bytes = Uint8Array.of(...tzx, 0x33, entries.length / 3, ...entries);
  expect(choice(...readTape({ name: "test", bytes }).files)).toMatch(expected);
});
