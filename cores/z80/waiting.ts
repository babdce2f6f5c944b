// Short cuts for a Z80 that is only waiting: in a HALT, or in a loop that counts until a port changes.
import { offsetOf } from "../bus.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { CARRY, DEC_FLAGS, INC_FLAGS, PARITY, SIGN, ZERO } from "./flags.ts";
import type { Z80 } from "./z80.ts";

const HALT_TICKS = 4;
const IN_A = 0xdb;
/** IN A,(n) fetches its two bytes before its port cycle. */
const IN_FETCH_TICKS = 7;
const LONGEST_LOOP = 16;
const NOT_PLAIN = -1;

/** What an opcode may do in a waiting loop. None of these touches memory, or reads a flag other than Z and C. */
const [BARRED, JUMPS_OR_LOADS, CALCULATES, ROTATES, COUNTS] = [0, 1, 2, 3, 4];
const ROLES = new Uint8Array(0x100);
/** A bit for the register, B to L, that each one reads. */
const READS = new Uint8Array(0x100);
const [L_CODE, A_CODE] = [5, 7];

// NOP and LD A,n; then JR, JP and RET, on Z and on C.
for (const opcode of [0x00, 0x3e, 0x18, 0x20, 0x28, 0x30, 0x38, 0xc3, 0xc2, 0xca, 0xd2, 0xda, 0xc0, 0xc8, 0xd0, 0xd8]) {
  ROLES[opcode] = JUMPS_OR_LOADS;
}
for (let field = 0; field < 8; field++) {
  ROLES[0xc6 + 8 * field] = CALCULATES;
  if (field < 4) ROLES[0x07 + 8 * field] = ROTATES;
  if (field <= L_CODE) ROLES[0x04 + 8 * field] = ROLES[0x05 + 8 * field] = COUNTS;
}
// LD A,r, and the arithmetic on A and r.
for (let opcode = 0x78; opcode < 0xc0; opcode++) {
  const code = opcode & 7;
  if (code <= L_CODE || code === A_CODE) ROLES[opcode] = opcode < 0x80 ? JUMPS_OR_LOADS : CALCULATES;
  READS[opcode] = 1 << code;
}

/** Passes every turn of a HALT up to the deadline. */
export function passHalt(cpu: Z80): void {
  const { clock } = cpu;
  if (plainByte(cpu, cpu.pc) === NOT_PLAIN) return;
  const turns = clock.cyclesToRun(clock.now, clock.deadline, HALT_TICKS);
  clock.now += turns * HALT_TICKS;
  cpu.refreshCount = (cpu.refreshCount + turns) & 0x7f;
  cpu.q = 0;
}

/** Whoever watches the ports must find the registers as each read leaves them, and so gets no short cut. */
export function isAboutToPoll(cpu: Z80, { marks, onPort }: Watchpoints): boolean {
  return plainByte(cpu, cpu.pc) === IN_A && marks[cpu.pc] === 0 && onPort === undefined && !cpu.halted;
}

/**
 * Runs an IN A,(n), and watches what follows. If that comes back to the IN having changed nothing but a counter, and
 * the port gives the same again, the next turn will go the same way. From then on only the port cycles are made.
 */
export function runPollingLoop(cpu: Z80, { marks }: Watchpoints): void {
  const { clock, pc: input } = cpu;
  cpu.step();
  const { a: value, f: flags, memptr, refreshCount, sp } = cpu;
  const started = clock.now;
  let counting = 0;
  let registersRead = 0;
  /** The flags that come from the counter. */
  let countedFlags = 0;
  let opcode = NOT_PLAIN;
  for (let length = 0; length < LONGEST_LOOP; length++) {
    opcode = plainByte(cpu, cpu.pc);
    if (opcode === NOT_PLAIN || marks[cpu.pc] !== 0 || cpu.sp !== sp || !mayRun(cpu, 0)) return;
    if (cpu.pc === input) break;
    const role = ROLES[opcode];
    if (role === BARRED || (role === COUNTS && counting !== 0)) return;
    if (role === COUNTS) counting = opcode;
    if (role !== JUMPS_OR_LOADS)
      countedFlags = role === COUNTS ? ~CARRY : role === ROTATES ? countedFlags & (SIGN | ZERO | PARITY) : 0;
    registersRead |= READS[opcode];
    cpu.step();
  }
  if (cpu.pc !== input || opcode !== IN_A || counting === 0 || registersRead & (1 << (counting >> 3))) return;
  const turnTicks = clock.now - started;
  const port = (memptr - 1) & 0xffff;
  cpu.step();
  if (cpu.memptr !== memptr || (cpu.f ^ flags) & (ZERO | CARRY)) return;

  const fetches = cpu.refreshCount - refreshCount;
  const step = counting & 1 ? -1 : 1;
  const flagsOf = counting & 1 ? DEC_FLAGS : INC_FLAGS;
  let count = addToRegister(cpu, counting >> 3, 0);
  while (cpu.a === value && count !== 0 && ((count + step) & 0xff) !== 0 && mayRun(cpu, turnTicks)) {
    count = addToRegister(cpu, counting >> 3, step);
    cpu.f = (cpu.f & ~countedFlags) | (flagsOf[count] & countedFlags);
    cpu.refreshCount = (cpu.refreshCount + fetches) & 0x7f;
    clock.now += turnTicks + IN_FETCH_TICKS;
    cpu.a = cpu.readPort(port);
  }
}

/** Whether an instruction that starts `ticks` from now would be run. */
function mayRun(cpu: Z80, ticks: number): boolean {
  return cpu.clock.now + ticks < cpu.clock.deadline && cpu.isUndisturbed;
}

/** The byte at an address, if it and the two after it are memory that is neither contended nor watched. */
function plainByte({ bus }: Z80, address: number): number {
  const page = bus.fastPages[address >> 8];
  return page < 0 || bus.fastPages[((address + 2) >> 8) & 0xff] < 0 ? NOT_PLAIN : bus.memory[offsetOf(page, address)];
}

/** To B, C, D, E, H or L, by its code. It must not carry. Returns the sum. */
function addToRegister(cpu: Z80, code: number, step: number): number {
  const shift = code & 1 ? 0 : 8;
  const change = step << shift;
  return ((code < 2 ? (cpu.bc += change) : code < 4 ? (cpu.de += change) : (cpu.hl += change)) >> shift) & 0xff;
}
