// Jumps, the stack and interrupts.
import { implied, pointerAt } from "./addressing.ts";
import { BREAK } from "./flags.ts";
import type { Mos6502 } from "./mos6502.ts";

export const STACK_PAGE = 0x100;
/** A jammed CPU reads this for ever. */
export const JAM_ADDRESS = 0xffff;
/** As a time of polling: before any line was asserted. */
export const NO_POLL = -1;

const NMI_VECTOR = 0xfffa;
const RESET_VECTOR = 0xfffc;
export const IRQ_VECTOR = 0xfffe;

export function jmp(cpu: Mos6502, address: number): void {
  cpu.pc = address;
}

export function branch(cpu: Mos6502, taken: boolean): void {
  const offset = (cpu.fetch() << 24) >> 24;
  if (!taken) return;
  const { pc, pollAt } = cpu;
  cpu.read(pc);
  cpu.pc = (pc + offset) & 0xffff;
  if ((cpu.pc ^ pc) & 0xff00) cpu.read((pc & 0xff00) | (cpu.pc & 0xff));
  // A branch within the page does not poll again before its extra cycle.
  else cpu.pollAt = pollAt;
}

/** The target's high byte is fetched last, so the address pushed is that byte's. */
export function jsr(cpu: Mos6502): void {
  const low = cpu.fetch();
  cpu.read(STACK_PAGE | cpu.s);
  pushPc(cpu);
  cpu.pc = low | (cpu.read(cpu.pc) << 8);
}

export function rts(cpu: Mos6502): void {
  cpu.pc = firstPull(cpu) | (cpu.pull() << 8);
  cpu.fetch();
}

/** Unlike PLP, it restores the I flag in time for its own poll. */
export function rti(cpu: Mos6502): void {
  plp(cpu);
  cpu.maskedAtPoll = cpu.interruptDisable;
  cpu.pc = cpu.pull() | (cpu.pull() << 8);
}

export function pha(cpu: Mos6502): void {
  implied(cpu);
  cpu.push(cpu.a);
}

export function php(cpu: Mos6502): void {
  implied(cpu);
  cpu.push(cpu.p | BREAK);
}

export function pla(cpu: Mos6502): void {
  cpu.a = cpu.nz = firstPull(cpu);
}

export function plp(cpu: Mos6502): void {
  cpu.p = firstPull(cpu);
}

export function brk(cpu: Mos6502): void {
  cpu.fetch();
  enterHandler(cpu, cpu.p | BREAK);
}

/** IRQ and NMI are a BRK forced in place of the opcode just fetched, with PC held still. */
export function interrupt(cpu: Mos6502): void {
  const { pc } = cpu;
  cpu.read(pc);
  cpu.read(pc);
  enterHandler(cpu, cpu.p);
  cpu.watchpoints.interrupted(pc);
}

/** An interrupt whose pushes are turned into reads. */
export function reset(cpu: Mos6502): void {
  cpu.jammed = false;
  cpu.read(cpu.pc);
  cpu.read(cpu.pc);
  for (let push = 0; push < 3; push++) {
    cpu.read(STACK_PAGE | cpu.s);
    cpu.s = (cpu.s - 1) & 0xff;
  }
  cpu.nmi.takeEdge(cpu.clock.now);
  startHandler(cpu, pointerAt(cpu, RESET_VECTOR));
}

export function jam(cpu: Mos6502): void {
  implied(cpu);
  cpu.read(JAM_ADDRESS);
  cpu.read(JAM_ADDRESS - 1);
  cpu.read(JAM_ADDRESS - 1);
  cpu.jammed = true;
}

/** The vector is chosen only after PC has been pushed, so an NMI that has come by then takes over a BRK or an IRQ. */
function enterHandler(cpu: Mos6502, status: number): void {
  pushPc(cpu);
  cpu.clock.ringDueAlarms();
  const vector = cpu.nmi.takeEdge(cpu.clock.now - 1) ? NMI_VECTOR : IRQ_VECTOR;
  cpu.push(status);
  startHandler(cpu, pointerAt(cpu, vector));
}

/** There is no poll, so a handler's first instruction always runs. */
export function startHandler(cpu: Mos6502, address: number): void {
  cpu.pc = address;
  cpu.interruptDisable = cpu.maskedAtPoll = true;
  cpu.pollAt = NO_POLL;
}

function pushPc(cpu: Mos6502): void {
  cpu.push(cpu.pc >> 8);
  cpu.push(cpu.pc & 0xff);
}

/** The stack pointer takes a cycle to move before the first byte is pulled. */
function firstPull(cpu: Mos6502): number {
  implied(cpu);
  cpu.read(STACK_PAGE | cpu.s);
  return cpu.pull();
}
