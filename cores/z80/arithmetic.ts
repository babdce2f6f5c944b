import {
  CARRY,
  DEC_FLAGS,
  HALF,
  HVC,
  INC_FLAGS,
  OVERFLOW,
  PARITY,
  SIGN,
  SUBTRACT,
  SZXY,
  SZXYP,
  XY,
  ZERO,
} from "./flags.ts";
import type { Z80 } from "./z80.ts";

function addWith(cpu: Z80, value: number, carry: number): void {
  const sum = cpu.a + value + carry;
  cpu.setFlags(SZXY[sum & 0xff] | HVC[cpu.a ^ value ^ sum]);
  cpu.a = sum & 0xff;
}

function difference(cpu: Z80, value: number, borrow: number): number {
  const result = cpu.a - value - borrow;
  cpu.setFlags(SZXY[result & 0xff] | HVC[(cpu.a ^ value ^ result) & 0x1ff] | SUBTRACT);
  return result & 0xff;
}

export function add(cpu: Z80, value: number): void {
  addWith(cpu, value, 0);
}

export function adc(cpu: Z80, value: number): void {
  addWith(cpu, value, cpu.f & CARRY);
}

export function sub(cpu: Z80, value: number): void {
  cpu.a = difference(cpu, value, 0);
}

export function sbc(cpu: Z80, value: number): void {
  cpu.a = difference(cpu, value, cpu.f & CARRY);
}

export function cp(cpu: Z80, value: number): void {
  difference(cpu, value, 0);
  cpu.setFlags((cpu.f & ~XY) | (value & XY));
}

export function neg(cpu: Z80): void {
  const value = cpu.a;
  cpu.a = 0;
  sub(cpu, value);
}

export function and(cpu: Z80, value: number): void {
  cpu.setFlags(SZXYP[(cpu.a &= value)] | HALF);
}

export function xor(cpu: Z80, value: number): void {
  cpu.setFlags(SZXYP[(cpu.a ^= value)]);
}

export function or(cpu: Z80, value: number): void {
  cpu.setFlags(SZXYP[(cpu.a |= value)]);
}

export function inc(cpu: Z80, value: number): number {
  const result = (value + 1) & 0xff;
  cpu.setFlags((cpu.f & CARRY) | INC_FLAGS[result]);
  return result;
}

export function dec(cpu: Z80, value: number): number {
  const result = (value - 1) & 0xff;
  cpu.setFlags((cpu.f & CARRY) | DEC_FLAGS[result]);
  return result;
}

export function daa(cpu: Z80): void {
  const { a, f } = cpu;
  const carry = a > 0x99 ? CARRY : f & CARRY;
  const correction = (f & HALF || (a & 0x0f) > 9 ? 0x06 : 0) | (carry ? 0x60 : 0);
  cpu.a = (f & SUBTRACT ? a - correction : a + correction) & 0xff;
  cpu.setFlags(SZXYP[cpu.a] | ((a ^ cpu.a) & HALF) | (f & SUBTRACT) | carry);
}

export function cpl(cpu: Z80): void {
  cpu.a ^= 0xff;
  cpu.setFlags((cpu.f & ~XY) | (cpu.a & XY) | HALF | SUBTRACT);
}

/** X and Y come from A, ORed with their old values unless the last instruction set the flags. */
function setCarry(cpu: Z80, carryAndHalf: number): void {
  cpu.setFlags((cpu.f & (SIGN | ZERO | PARITY)) | (((cpu.previousQ ^ cpu.f) | cpu.a) & XY) | carryAndHalf);
}

export function scf(cpu: Z80): void {
  setCarry(cpu, CARRY);
}

export function ccf(cpu: Z80): void {
  setCarry(cpu, cpu.f & CARRY ? HALF : CARRY);
}

/** INC and DEC of a register pair, which leave the flags alone. */
export function stepPair(cpu: Z80, value: number, by: number): number {
  cpu.idleOnRefresh(2);
  return (value + by) & 0xffff;
}

export function addPair(cpu: Z80, pair: number, value: number): number {
  const sum = pair + value;
  cpu.idleOnRefresh(7);
  cpu.memptr = (pair + 1) & 0xffff;
  const half = ((pair ^ value ^ sum) >> 8) & HALF;
  cpu.setFlags((cpu.f & (SIGN | ZERO | PARITY)) | ((sum >> 8) & XY) | half | (sum >> 16));
  return sum & 0xffff;
}

export function adcHl(cpu: Z80, value: number): void {
  const sum = cpu.hl + value + (cpu.f & CARRY);
  finishHl(cpu, value, sum, (((cpu.hl ^ sum) & (value ^ sum)) >> 13) & OVERFLOW);
}

export function sbcHl(cpu: Z80, value: number): void {
  const result = cpu.hl - value - (cpu.f & CARRY);
  finishHl(cpu, value, result, ((((cpu.hl ^ value) & (cpu.hl ^ result)) >> 13) & OVERFLOW) | SUBTRACT);
}

function finishHl(cpu: Z80, value: number, result: number, flags: number): void {
  const half = ((cpu.hl ^ value ^ result) >> 8) & HALF;
  cpu.idleOnRefresh(7);
  cpu.memptr = (cpu.hl + 1) & 0xffff;
  cpu.hl = result & 0xffff;
  cpu.setFlags(flags | ((result >> 8) & (SIGN | XY)) | (cpu.hl === 0 ? ZERO : 0) | half | ((result >> 16) & CARRY));
}
