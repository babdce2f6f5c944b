// While the fast loop runs, the Z80's registers lie in one small array, so that an opcode's fields can index them.
import type { Registers } from "./registers.ts";

const BUFFER = new ArrayBuffer(32);
/** A pair's low byte comes first, so a register's place is its code with bit 0 flipped. F is where (HL) would be. */
export const BYTES = new Uint8Array(BUFFER);
export const PAIRS = new Uint16Array(BUFFER);

export const Byte = { C: 0, B: 1, E: 2, D: 3, L: 4, H: 5, A: 6, F: 7 } as const;
/** Each alternate is four places after its pair. */
export const Pair = { BC: 0, DE: 1, HL: 2, FA: 3, SP: 8, IX: 9, IY: 10, MEMPTR: 11, Q: 12, R: 13, PC: 14 } as const;
export const ALTERNATE = 4;

const swapBytes = (word: number): number => ((word & 0xff) << 8) | (word >> 8);

export function takeRegisters(cpu: Registers): void {
  const pairs = PAIRS;
  pairs[Pair.BC] = cpu.bc;
  pairs[Pair.DE] = cpu.de;
  pairs[Pair.HL] = cpu.hl;
  pairs[Pair.FA] = (cpu.f << 8) | cpu.a;
  pairs[ALTERNATE + Pair.BC] = cpu.alternateBc;
  pairs[ALTERNATE + Pair.DE] = cpu.alternateDe;
  pairs[ALTERNATE + Pair.HL] = cpu.alternateHl;
  pairs[ALTERNATE + Pair.FA] = swapBytes(cpu.alternateAf);
  pairs[Pair.SP] = cpu.sp;
  pairs[Pair.IX] = cpu.ix;
  pairs[Pair.IY] = cpu.iy;
  pairs[Pair.MEMPTR] = cpu.memptr;
  pairs[Pair.Q] = cpu.q;
  pairs[Pair.R] = cpu.refreshCount;
  pairs[Pair.PC] = cpu.pc;
}

export function returnRegisters(cpu: Registers): void {
  const pairs = PAIRS;
  cpu.bc = pairs[Pair.BC];
  cpu.de = pairs[Pair.DE];
  cpu.hl = pairs[Pair.HL];
  cpu.a = pairs[Pair.FA] & 0xff;
  cpu.f = pairs[Pair.FA] >> 8;
  cpu.alternateBc = pairs[ALTERNATE + Pair.BC];
  cpu.alternateDe = pairs[ALTERNATE + Pair.DE];
  cpu.alternateHl = pairs[ALTERNATE + Pair.HL];
  cpu.alternateAf = swapBytes(pairs[ALTERNATE + Pair.FA]);
  cpu.sp = pairs[Pair.SP];
  cpu.ix = pairs[Pair.IX];
  cpu.iy = pairs[Pair.IY];
  cpu.memptr = pairs[Pair.MEMPTR];
  cpu.q = pairs[Pair.Q];
  cpu.refreshCount = pairs[Pair.R] & 0x7f;
  cpu.pc = pairs[Pair.PC];
}
