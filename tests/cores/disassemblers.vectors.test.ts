import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { disassemble6809 } from "../../cores/mc6809/disassembler.ts";
import { disassemble6502 } from "../../cores/mos6502/disassembler.ts";
import { disassembleZ80 } from "../../cores/z80/disassembler.ts";
import { describeWith, readBytes, readText, VECTORS } from "../support/outside.ts";

/** How many bytes in a row, from PC on, the CPU read before it went elsewhere. */
function bytesFetched({ initial, cycles }, isRead) {
  const read = new Set(cycles.filter(isRead).map(([address]) => address));
  let count = 0;
  while (read.has((initial.pc + count) & 0xffff)) count++;
  return count;
}

const leastOf = (vectors, measure) => Math.min(...vectors.map(measure));

/** A jump's length does not show in PC, so it is taken from the bus. `spare` is what the CPU reads and throws away. */
const CPUS = [
  {
    folder: "z80",
    disassemble: disassembleZ80,
    jumps: /^(JP|JR|DJNZ|CALL|RET|RST|..[ID]R$)/,
    lengthOf: (vectors) => leastOf(vectors, (vector) => bytesFetched(vector, ([, , pins]) => pins === "r-m-")),
  },
  {
    folder: "6502",
    disassemble: disassemble6502,
    jumps: /^(J..|B(?!IT)..|RT[SI])\b/,
    lengthOf(vectors, text) {
      const spare = /^(BRK|RT[SI]|JAM)/.test(text) ? 1 : 0;
      return leastOf(vectors, (vector) => bytesFetched(vector, () => true)) - spare;
    },
  },
  {
    folder: "6809",
    disassemble: disassemble6809,
    jumps: /^(JMP|JSR|L?B(?!IT)..|RT[SI]|X?SWI.?|XRES|XFIRQ|PUL.|TFR|EXG)\b/,
    lengthOf: lengthOf6809Jump,
  },
];

/** The CPU reads ahead too freely for the bus to tell, but the stack, the offset or a like instruction does. */
function lengthOf6809Jump(vectors, text, { initial, final, cycles }) {
  const before = new Map<number, number>(initial.ram);
  const after = new Map<number, number>(final.ram);
  const byte = (offset) => before.get((initial.pc + offset) & 0xffff) ?? 0;
  const pushed = (at) => ((after.get(at & 0xffff) << 8) | after.get((at + 1) & 0xffff)) - initial.pc;
  const prefixes = byte(0) === 0x10 || byte(0) === 0x11 ? 1 : 0;
  if (/^(JSR|L?BSR)/.test(text)) return pushed(final.s) & 0xffff;
  if (/^X/.test(text) || /^SWI/.test(text)) return pushed(initial.s - 2) & 0xffff;
  if (/^L?B/.test(text)) {
    const offset = text[0] === "L" ? (byte(prefixes + 1) << 8) | byte(prefixes + 2) : (byte(1) << 24) >> 24;
    const moved = (final.pc - initial.pc) & 0xffff;
    return moved === prefixes + (text[0] === "L" ? 3 : 2) ? moved : (moved - offset) & 0xffff;
  }
  if (/^RT/.test(text)) return bytesFetched({ initial, cycles: cycles.slice(0, 2) }, () => true) - 1;
  if (!text.startsWith("JMP"))
    return Math.min(...vectors.map((one) => (one.final.pc - one.initial.pc) & 0xffff || 9), 2);
  // JMP is as long as the TST one opcode before it, whose length its own vectors prove.
  return disassemble6809((address) => (address === 0 ? byte(0) - 1 : byte(address)), 0).bytes.length;
}

for (const { folder, disassemble, jumps, lengthOf } of CPUS) {
  const path = join(VECTORS, folder);
  describeWith([path], `the ${folder} disassembler`, () => {
    test("gives every opcode the length, and every jump the target, that the vectors do", () => {
      const wrong = new Set();
      for (const file of readdirSync(path)) {
        const vectors = JSON.parse(gunzipSync(readBytes(join(path, file))).toString()).slice(0, 40);
        for (const vector of vectors) {
          const { initial, final } = vector;
          const memory = new Map<number, number>(initial.ram);
          const { bytes, text, target } = disassemble((address) => memory.get(address) ?? 0, initial.pc);
          const moved = (final.pc - initial.pc) & 0xffff;
          const isJump = jumps.test(text) && moved !== bytes.length;
          const length = isJump ? lengthOf(vectors, text, vector) : moved;
          const goesStraightThere = isJump && target !== undefined && !/[([]/.test(text);
          if (bytes.length !== length || (goesStraightThere && target !== final.pc)) wrong.add(`${file} ${text}`);
        }
      }
      expect([...wrong].slice(0, 20)).toEqual([]);
    });
  });
}

const NAMES = join(VECTORS, "6809-opcodes.json");
describeWith([NAMES], "the 6809 disassembler's names", () => {
  test("mark as undocumented just what the vectors do", () => {
    for (const [opcode, { status }] of Object.entries(JSON.parse(readText(NAMES)).opcodes)) {
      if (status !== "normal" && status !== "undocumented") continue;
      const bytes = opcode.match(/[\da-f]{2}/gi).map((byte) => parseInt(byte, 16));
      const { isUndocumented } = disassemble6809((address) => bytes[address] ?? 0, 0);
      expect(isUndocumented, opcode).toBe(status === "undocumented");
    }
  });
});
