// A short cut for a Z80 that counts until a port changes, as every tape loader does.
import type { Watchpoints } from "../watchpoints.ts";
import { CARRY, DEC_FLAGS, INC_FLAGS, PARITY, SIGN, ZERO } from "./flags.ts";
import { NOT_PLAIN, plainByte } from "./repeats.ts";
import type { Z80 } from "./z80.ts";

const IN_A = 0xdb;
/** IN A,(n) fetches its two bytes before its port cycle. */
const IN_FETCH_TICKS = 7;
/** In instructions, and in bytes either side of the IN. */
const LONGEST_LOOP = 16;
const LONGEST_INSTRUCTION = 3;

/** What an opcode may do in a waiting loop. None of these touches memory, or reads a flag other than Z and C. */
const [BARRED, JUMPS_OR_LOADS, CALCULATES, ROTATES, COUNTS] = [0, 1, 2, 3, 4];
const ROLES = new Uint8Array(0x100);
/** A bit for the register, B to L, that each one reads. */
const READS = new Uint8Array(0x100);
const [B_CODE, L_CODE, A_CODE] = [0, 5, 7];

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

/** One turn of a loop, from just after its IN A,(n) to the same place, that changes nothing but a counter. */
interface Turn {
  /** What must be the same for a turn to go this way. PC is after the IN, and MEMPTR stands for the port. */
  readonly pc: number;
  readonly memptr: number;
  readonly codeStart: number;
  /** In words of four bytes. */
  readonly code: Int32Array;
  /** The edition of the marks in which it had none. */
  readonly marksEdition: number;
  readonly registersRead: number;
  readonly registerValues: number;
  /** The flags at its end, and those of them that come from the counter. Z and C were the same at its start. */
  readonly flags: number;
  readonly countedFlags: number;
  readonly counter: number;
  readonly step: number;
  readonly fetches: number;
  /** Up to the IN. */
  readonly ticks: number;
}

/** It learns a loop by running a turn of it. From then on only the port cycles are made, and the board may pass those. */
export class PollingLoops {
  /** By what the port gave. */
  private readonly turns = new Array<Turn | undefined>(0x100).fill(undefined);

  /** False unless an IN A,(n) is next. Whoever watches the ports must see each read's registers, and gets no short cut. */
  run(cpu: Z80, watchpoints: Watchpoints): boolean {
    const { marks, onPort } = watchpoints;
    if (plainByte(cpu, cpu.pc) !== IN_A || marks[cpu.pc] !== 0 || onPort !== undefined) return false;
    cpu.execute();
    if (!cpu.isUndisturbed) return true;
    const { a: value } = cpu;
    const turn = this.turns[value];
    if (turn?.marksEdition === watchpoints.edition && holds(turn, cpu)) repeat(turn, cpu);
    else this.turns[value] = learn(cpu, watchpoints) ?? turn;
    return true;
  }
}

/** Runs on until the CPU is back at the IN, or does something that no waiting loop does. */
function learn(cpu: Z80, { edition, marks }: Watchpoints): Turn | undefined {
  const { clock, f, memptr, pc, refreshCount, sp } = cpu;
  const input = pc - 2;
  const started = clock.now;
  let [first, last] = [input, input];
  let [counting, registersRead, countedFlags] = [0, 0, 0];
  for (let length = 0; cpu.pc !== input; length++) {
    const opcode = plainByte(cpu, cpu.pc);
    if (opcode === NOT_PLAIN || marks[cpu.pc] !== 0 || clock.now >= clock.deadline) return undefined;
    const role = ROLES[opcode];
    const hasStrayed = length === LONGEST_LOOP || Math.abs(cpu.pc - input) > LONGEST_LOOP;
    if (role === BARRED || (role === COUNTS && counting !== 0) || hasStrayed) return undefined;
    if (role === COUNTS) [counting, countedFlags] = [opcode, ~CARRY];
    else if (role === ROTATES) countedFlags &= SIGN | ZERO | PARITY;
    else if (role === CALCULATES) countedFlags = 0;
    registersRead |= READS[opcode];
    [first, last] = [Math.min(first, cpu.pc), Math.max(last, cpu.pc)];
    cpu.execute();
    if (cpu.sp !== sp) return undefined;
  }
  const counter = counting >> 3;
  const isSamePort = ((cpu.a << 8) | plainByte(cpu, input + 1)) === ((memptr - 1) & 0xffff);
  if (counting === 0 || registersRead & (1 << counter) || !isSamePort || (cpu.f ^ f) & (ZERO | CARRY)) return undefined;
  // A turn on which the counter runs out may go another way than the rest.
  if (addToRegister(cpu, counter, 0) === 0) return undefined;
  const words = Math.ceil((last + LONGEST_INSTRUCTION - first) / 4);
  const offset = offsetOfRun(cpu, first, 4 * words);
  if (offset === NOT_PLAIN) return undefined;
  const code = Int32Array.from({ length: words }, (_, word) => cpu.bus.view.getInt32(offset + 4 * word, true));
  return {
    pc,
    memptr,
    codeStart: first,
    code,
    marksEdition: edition,
    registersRead,
    registerValues: valuesOf(cpu, registersRead),
    flags: cpu.f,
    countedFlags,
    counter,
    step: counting & 1 ? -1 : 1,
    fetches: cpu.refreshCount + 1 - refreshCount,
    ticks: (clock.now - started) | 0,
  };
}

function holds(turn: Turn, cpu: Z80): boolean {
  const { code, codeStart } = turn;
  if (cpu.pc !== turn.pc || cpu.memptr !== turn.memptr || (cpu.f ^ turn.flags) & (ZERO | CARRY)) return false;
  const offset = offsetOfRun(cpu, codeStart, 4 * code.length);
  if (offset === NOT_PLAIN) return false;
  for (let word = 0; word < code.length; word++) {
    if (cpu.bus.view.getInt32(offset + 4 * word, true) !== code[word]) return false;
  }
  return valuesOf(cpu, turn.registersRead) === turn.registerValues;
}

/** Where less than a page of addresses lie, if they are plain memory in one piece. */
function offsetOfRun({ bus }: Z80, start: number, length: number): number {
  const last = start + length - 1;
  const page = bus.fastPages[start >> 8];
  if (page < 0 || last > 0xffff) return NOT_PLAIN;
  return bus.fastPages[last >> 8] - (last & 0xff00) === page - (start & 0xff00) ? page | (start & 0xff) : NOT_PLAIN;
}

/** Makes turns until the port changes, the counter is about to run out or the deadline comes. */
function repeat(turn: Turn, cpu: Z80): void {
  const { a: value, clock } = cpu;
  const { counter, step, ticks } = turn;
  const port = (turn.memptr - 1) & 0xffff;
  const gap = ticks + IN_FETCH_TICKS;
  while (cpu.a === value && cpu.isUndisturbed) {
    const count = addToRegister(cpu, counter, 0);
    const turnsLeft = count === 0 ? 0 : step > 0 ? 0xff - count : count - 1;
    const passed = cpu.ports.passSteadyReads?.(port, gap, turnsLeft, counter === B_CODE ? step : 0) ?? 0;
    if (passed > 0) countTurns(turn, cpu, passed);
    if (passed === turnsLeft || clock.now + ticks >= clock.deadline) return;
    countTurns(turn, cpu, 1);
    clock.now += gap;
    cpu.a = cpu.readPort(port);
  }
}

function countTurns({ counter, countedFlags, fetches, flags, step }: Turn, cpu: Z80, turns: number): void {
  const count = addToRegister(cpu, counter, turns * step);
  cpu.f = (flags & ~countedFlags) | ((step > 0 ? INC_FLAGS : DEC_FLAGS)[count] & countedFlags);
  cpu.refreshCount = (cpu.refreshCount + turns * fetches) & 0x7f;
}

/** Those of B to L that have their bits set, as one number. */
function valuesOf(cpu: Z80, registers: number): number {
  let values = 0;
  for (let code = B_CODE; code <= L_CODE && registers >> code !== 0; code++) {
    if (registers & (1 << code)) values = 0x100 * values + addToRegister(cpu, code, 0);
  }
  return values;
}

/** To B, C, D, E, H or L, by its code. It must not carry. Returns the sum. */
function addToRegister(cpu: Z80, code: number, step: number): number {
  const shift = code & 1 ? 0 : 8;
  const change = step << shift;
  return ((code < 2 ? (cpu.bc += change) : code < 4 ? (cpu.de += change) : (cpu.hl += change)) >> shift) & 0xff;
}
