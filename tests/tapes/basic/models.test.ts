import { describe, expect, test } from "vitest";
import { capacityFor } from "../../../tapes/basic/capacity.ts";
import { dialectFor, DIALECTS } from "../../../tapes/basic/dialects.ts";
import { COCO_KEYWORDS } from "../../../tapes/basic/microsoft/dragon-keywords.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";

const COCO = { machine: "dragon", options: { model: "coco" } };
const hex = (bytes) => Buffer.from(bytes).toString("hex");

test.each([
  [
    { machine: "spectrum", options: { model: "128k" } },
    "10 PLAY a$: LET play=b: SPECTRUM\n",
    "a461243af1706c61793d623aa3",
  ],
  [{ machine: "vic20", options: { basic: "super-expander" } }, "10 KEY:POINT1,RDOT(X)\n", "cc3ad3312cdd285829"],
  ["vic20", "10 {GRAPHIC}2:GRAPHIC\n", "cd323a47524150484943"],
  [COCO, "10 LET A=ATN(B):RUN:{DIR}:A={LOF}\n", "ba2041b3ff942842293a8e3ace3a41b3ffa5"],
])("%j stores and lists its own keywords", (target, listing, body) => {
  const { tokenise, list } = dialectFor(target);
  expect(hex(tokenise(listing))).toContain(body);
  expect(list(tokenise(listing))).toBe(listing);
});

test.each([
  [{ machine: "spectrum", options: { model: "16k" } }, 8705],
  [{ machine: "vic20", options: { expansion: "8k" } }, 11775],
  ["vic20", 3583],
])("%j has %i bytes", (target, memory) => expect(capacityFor(target).memory).toBe(memory));

describeWith([outside("models/roms/coco2.rom")], "the CoCo's ROMs", () => {
  test("hold our keywords, in our order", () => {
    const rom = Buffer.from(readBytes(outside("models/roms/coco2.rom")));
    const { statements, functions } = COCO_KEYWORDS;
    const [del, atn] = [statements.indexOf("DEL"), functions.indexOf("ATN")];
    for (const table of [
      statements.slice(0, del),
      statements.slice(del),
      functions.slice(0, atn),
      functions.slice(atn),
    ]) {
      const words = table.map(
        (word) => word.slice(0, -1) + String.fromCharCode(word.charCodeAt(word.length - 1) | 0x80),
      );
      expect(rom.includes(Buffer.from(words.join(""), "latin1"))).toBe(true);
    }
  });
});

describe("a program whose lines are not as their headers say is listed, and comes back", () => {
  const LISTING = "10 PRINT 13\n20 PRINT 2\n30 STOP\n";
  const listed = (machine, changes) => {
    const { tokenise, list } = DIALECTS[machine];
    const program = Object.assign(tokenise(LISTING), changes);
    expect(tokenise(list(program))).toEqual(program);
    return list(program);
  };

  test.each([
    ["spectrum", { 2: 0xff, 3: 0xff }],
    ["spectrum", { 2: 0 }],
    ["spectrum", { 2: 23 }],
    ["spectrum", { 16: 3 }],
    ["bbc", { 3: 0 }],
    ["bbc", { 3: 6 }],
    ["bbc", { 3: 17 }],
    ["vic20", { 0: 1, 1: 1 }],
    ["dragon", { 0: 0, 1: 1 }],
  ])("%s, with %j", (machine, changes) => {
    expect(listed(machine, changes).replace(/^\{(length|link) .*\n/m, "")).toBe(LISTING);
  });

  test("but a line end in a remark's machine code does not part it", () => {
    const { tokenise, list } = DIALECTS.spectrum;
    const listing = "1 REM \\{0x0d}\\{0x01}abcde\n2 STOP\n";
    expect(list(tokenise(listing))).toBe(listing);
  });
});
