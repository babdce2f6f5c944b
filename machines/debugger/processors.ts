import { disassemble6809 } from "../../cores/mc6809/disassembler.ts";
import type { Mc6809 } from "../../cores/mc6809/mc6809.ts";
import { disassemble6502 } from "../../cores/mos6502/disassembler.ts";
import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import { disassembleZ80 } from "../../cores/z80/disassembler.ts";
import type { Z80 } from "../../cores/z80/z80.ts";
import type { Processor, Register } from "./target.ts";

const ADDRESS_SPACE = 0x10000;
const STACK_PAGE = 0x100;

function register<Field extends string>(cpu: Record<NoInfer<Field>, number>, field: Field, bits: number): Register {
  return { bits, get: () => cpu[field], set: (value) => void (cpu[field] = value) };
}

function registers<Field extends string>(
  cpu: Record<NoInfer<Field>, number>,
  fields: readonly Field[],
  bits: number,
): Record<string, Register> {
  return Object.fromEntries(fields.map((field) => [field, register(cpu, field, bits)]));
}

export function z80Processor(cpu: Z80): Processor {
  return {
    name: "Z80",
    disassemble: disassembleZ80,
    registers: {
      pc: {
        bits: 16,
        get: () => cpu.pc,
        set(value) {
          cpu.pc = value;
          cpu.halted = false;
        },
      },
      ...registers(cpu, ["sp", "af", "bc", "de", "hl", "ix", "iy"], 16),
      ...registers(cpu, ["a", "f", "b", "c", "d", "e", "h", "l", "i", "r"], 8),
      "af'": register(cpu, "alternateAf", 16),
      "bc'": register(cpu, "alternateBc", 16),
      "de'": register(cpu, "alternateDe", 16),
      "hl'": register(cpu, "alternateHl", 16),
      im: { bits: 2, get: () => cpu.interruptMode, set: (value) => void (cpu.interruptMode = Math.min(value, 2)) },
      iff: { bits: 1, get: () => Number(cpu.iff1), set: (value) => void (cpu.iff1 = cpu.iff2 = value === 1) },
    },
    mainRegisters: ["pc", "sp", "ix", "iy", "af", "bc", "de", "hl", "af'", "bc'", "de'", "hl'", "i", "r", "im", "iff"],
    flags: { register: "f", letters: "SZ5H3PNC" },
    hasPorts: true,
    pc: () => cpu.pc,
    stackTop: () => cpu.sp,
    stackEnd: ADDRESS_SPACE,
    isBigEndian: false,
  };
}

export function mos6502Processor(cpu: Mos6502): Processor {
  return {
    name: "6502",
    disassemble: disassemble6502,
    registers: { pc: register(cpu, "pc", 16), ...registers(cpu, ["a", "x", "y", "s", "p"], 8) },
    mainRegisters: ["pc", "a", "x", "y", "s", "p"],
    flags: { register: "p", letters: "NV--DIZC" },
    hasPorts: false,
    pc: () => cpu.pc,
    stackTop: () => STACK_PAGE + cpu.s + 1,
    stackEnd: 2 * STACK_PAGE,
    isBigEndian: false,
  };
}

export function mc6809Processor(cpu: Mc6809): Processor {
  return {
    name: "6809",
    disassemble: disassemble6809,
    registers: { ...registers(cpu, ["pc", "d", "x", "y", "u", "s"], 16), ...registers(cpu, ["a", "b", "dp", "cc"], 8) },
    mainRegisters: ["pc", "s", "u", "x", "y", "a", "b", "dp", "cc"],
    flags: { register: "cc", letters: "EFHINZVC" },
    hasPorts: false,
    pc: () => cpu.pc,
    stackTop: () => cpu.s,
    stackEnd: ADDRESS_SPACE,
    isBigEndian: true,
  };
}
