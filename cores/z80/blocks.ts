import { CARRY, HALF, PARITY, SIGN, SUBTRACT, SZXY, SZXYP, X, XY, Y, ZERO } from "./flags.ts";
import type { Z80 } from "./z80.ts";

// Each instruction takes the step of its addresses, 1 or -1, and whether it repeats.

/** In LDI and CPI, X is bit 3 of an internal sum and Y is its bit 1. */
export function leakedFlags(sum: number): number {
  return (sum & X) | ((sum << 4) & Y);
}

/** A repeat winds PC back. That passes through the ALU, and leaves PC's bits in X and Y for an interrupt to see. */
function again(cpu: Z80, addressOnBus: number): void {
  cpu.idle(addressOnBus, 5);
  cpu.pc = (cpu.pc - 2) & 0xffff;
  cpu.memptr = (cpu.pc + 1) & 0xffff;
  cpu.setFlags((cpu.f & ~XY) | ((cpu.pc >> 8) & XY));
}

export function blockLoad(cpu: Z80, step: number, repeats: boolean): void {
  const { de, hl } = cpu;
  const value = cpu.read(hl);
  cpu.write(de, value);
  cpu.idle(de, 2);
  cpu.hl = (hl + step) & 0xffff;
  cpu.de = (de + step) & 0xffff;
  cpu.bc = (cpu.bc - 1) & 0xffff;
  cpu.setFlags((cpu.f & (SIGN | ZERO | CARRY)) | leakedFlags(value + cpu.a) | (cpu.bc === 0 ? 0 : PARITY));
  if (repeats && cpu.bc !== 0) again(cpu, de);
}

export function blockCompare(cpu: Z80, step: number, repeats: boolean): void {
  const { hl } = cpu;
  const value = cpu.read(hl);
  const result = (cpu.a - value) & 0xff;
  const half = (cpu.a ^ value ^ result) & HALF;
  cpu.idle(hl, 5);
  cpu.hl = (hl + step) & 0xffff;
  cpu.bc = (cpu.bc - 1) & 0xffff;
  cpu.memptr = (cpu.memptr + step) & 0xffff;
  const flags = (cpu.f & CARRY) | (SZXY[result] & ~XY) | half | SUBTRACT | (cpu.bc === 0 ? 0 : PARITY);
  cpu.setFlags(flags | leakedFlags(result - (half >> 4)));
  if (repeats && cpu.bc !== 0 && result !== 0) again(cpu, hl);
}

export function blockInput(cpu: Z80, step: number, repeats: boolean): void {
  const { hl } = cpu;
  cpu.idleOnRefresh(1);
  const value = cpu.readPort(cpu.bc);
  cpu.write(hl, value);
  cpu.memptr = (cpu.bc + step) & 0xffff;
  cpu.b = (cpu.b - 1) & 0xff;
  cpu.hl = (hl + step) & 0xffff;
  setIoFlags(cpu, value, (cpu.c + step) & 0xff);
  if (repeats && cpu.b !== 0) ioAgain(cpu, hl);
}

export function blockOutput(cpu: Z80, step: number, repeats: boolean): void {
  cpu.idleOnRefresh(1);
  const value = cpu.read(cpu.hl);
  cpu.b = (cpu.b - 1) & 0xff;
  cpu.writePort(cpu.bc, value);
  cpu.memptr = (cpu.bc + step) & 0xffff;
  cpu.hl = (cpu.hl + step) & 0xffff;
  setIoFlags(cpu, value, cpu.l);
  if (repeats && cpu.b !== 0) ioAgain(cpu, cpu.bc);
}

function setIoFlags(cpu: Z80, value: number, addend: number): void {
  const sum = value + addend;
  const parity = SZXYP[(sum & 7) ^ cpu.b] & PARITY;
  cpu.setFlags(SZXY[cpu.b] | ((value >> 6) & SUBTRACT) | (sum > 0xff ? HALF | CARRY : 0) | parity);
}

/** A repeat also passes B through the ALU once more, stepped if there was a carry, which changes H and P. */
function ioAgain(cpu: Z80, addressOnBus: number): void {
  again(cpu, addressOnBus);
  const { b, f } = cpu;
  const stepped = f & CARRY ? b + (f & SUBTRACT ? -1 : 1) : b;
  const oddParity = ~SZXYP[stepped & 7] & PARITY;
  cpu.setFlags(((f & ~HALF) | ((b ^ stepped) & HALF)) ^ oddParity);
}
