import { expect, test } from "vitest";
import { chooseExpansion } from "../../../machines/vic20/expansion.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { programAt } from "../../../tapes/cassette/encodings/commodore.ts";
import { joinBytes } from "../../../tapes/common/bytes.ts";

const basic = (listing: string, origin = 0x1001, extraBytes = 0) =>
  programAt(origin, "", joinBytes([DIALECTS.vic20.tokenise(listing, origin), new Uint8Array(extraBytes).fill(0xea)]));
/** Lines of 50 bytes each. */
const remarks = (bytes: number) =>
  Array.from({ length: bytes / 50 }, (_, line) => `${line} REM${"X".repeat(44)}`).join("\n");
const code = (address: number, length: number) => programAt(address, "", new Uint8Array(length));

test.each([
  ["no files", [], "none"],
  ["a short program", [basic("10 PRINT")], "none"],
  ["one that leaves no room for variables", [basic(remarks(3500))], "3k"],
  ["7K of BASIC", [basic(remarks(7000))], "8k"],
  ["15K of BASIC", [basic(remarks(15000))], "16k"],
  ["26K of BASIC", [basic(remarks(26000))], "24k"],
  ["big arrays", [basic("10 DIM A(30,30),B$(900)")], "8k"],
  ["big arrays after a remark, with spaces", [basic('10 REM "\n20 PRINT "A":DIM A (30, 30)\n30 B=C(9000)')], "3k"],
  ["arrays that are only talked of", [basic('10 PRINT "DIM A(3000)":REM DIM A(3000)')], "none"],
  ["a program saved with 3K", [basic("10 PRINT", 0x0401)], "3k"],
  ["a program saved with 8K", [basic("10 PRINT", 0x1201)], "8k"],
  ["machine code behind a SYS, which cannot move", [basic("10 SYS 4110", 0x1001, 3560)], "none"],
  ["the same, running on into the screen", [basic("10 SYS 4110", 0x1001, 4000)], "none"],
  ["the same, saved with 16K", [basic("10 SYS 4622", 0x1201, 15000)], "16k"],
  ["code in the built-in RAM", [code(0x1c00, 512)], "none"],
  ["code at $0400", [code(0x0400, 512)], "3k"],
  ["a loader and the code that it loads", [basic("10 LOAD", 0x1201), code(0x5f00, 512)], "24k"],
])("%s", (_, files, expansion) => {
  const { options, note } = chooseExpansion(files);
  expect(options).toEqual({ expansion });
  expect(note).toMatch(new RegExp(`${expansion === "none" ? "no" : expansion.toUpperCase()} RAM expansion[^.]*\\.$`));
});

test.each([
  ["a program that is too big", basic(remarks(30000))],
  ["code that loads over the ROMs", code(0xb000, 0x2000)],
])("%s is warned of", (_, file) => {
  expect(chooseExpansion([file]).note).toMatch(/may not have the RAM/);
});

test("code for $A000 is given RAM there", () => {
  expect(chooseExpansion([code(0xa000, 0x2000)])).toEqual({
    options: { expansion: "none", "ram-a000": "on" },
    note: "The VIC-20 has no RAM expansion fitted for this program, and RAM at $A000.",
  });
});
