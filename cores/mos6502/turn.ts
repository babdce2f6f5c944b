// One turn of a loop in which a 6502 only waits, recorded as it runs.
import { type Bus, offsetOf, PAGE_SIZE, WRITES } from "../bus.ts";
import { STACK_PAGE } from "./control.ts";
import { ABSOLUTE, BRANCHES, BY_X, BY_Y, FORMS, POINTER, STORES } from "./fast-forms.ts";
import type { Mos6502 } from "./mos6502.ts";

/** The CPU between two of a turn's instructions. */
export interface Step {
  readonly pc: number;
  /** A, X, Y and S, a byte each. */
  readonly registers: number;
  readonly p: number;
  readonly maskedAtPoll: boolean;
  readonly dataBus: number;
  /** Ticks since the turn began, and since the last poll for interrupts. */
  readonly at: number;
  readonly sincePoll: number;
  /** The part of the stack that the turn uses. */
  stack: Uint8Array;
  /** Whether the next instruction reads from the board. */
  usesBoard: boolean;
}

/** Four bytes of memory, a mask for those that a turn reads, and their values. */
interface Input {
  readonly address: number;
  mask: number;
  values: number;
}

/** It changes nothing but the stack, and ends as it began. So it will go the same way while its inputs stay. */
export interface Turn {
  readonly steps: readonly Step[];
  readonly ticks: number;
  /** A mask for a step's registers. It leaves out X or Y if no instruction uses it. */
  readonly registersUsed: number;
  /** Where in the stack's page the steps' bytes start. */
  readonly stackFrom: number;
  readonly inputs: readonly Input[];
  /** Addresses to which it writes what is there already. */
  readonly rewritten: readonly number[];
  /** In twos: an address that the board answers, and the answer. */
  readonly answers: readonly number[];
  /** The edition of the marks in which it met none. */
  readonly marksEdition: number;
}

const LONGEST_TURN = 32;
const [JMP_INDIRECT, RTS] = [0x6c, 0x60];
// prettier-ignore
const WITHOUT_OPERAND = new Set([
  /* Branches and jumps */ ...BRANCHES, 0x20, 0x4c, RTS,
  /* The stack and flags */ 0x48, 0x68, 0x08, 0x28, 0x18, 0x38, 0x58, 0x78, 0xb8,
  /* Immediates */ 0xa9, 0xa2, 0xa0, 0x09, 0x29, 0x49, 0xc9, 0xe0, 0xc0,
  /* Registers */ 0xaa, 0xa8, 0x8a, 0x98, 0x0a, 0x4a, 0x2a, 0x6a, 0xea,
]);

/** Of the instructions above, and of those with an operand as they are in zero page. */
const USE_X = new Set([0xa2, 0xe0, 0xaa, 0x8a, 0xa6, 0x86, 0xe4]);
const USE_Y = new Set([0xa0, 0xc0, 0xa8, 0x98, 0xa4, 0x84, 0xc4]);
const [X_BITS, Y_BITS] = [0xff00, 0xff0000];

export function registersOf({ a, x, y, s }: Mos6502): number {
  return a | (x << 8) | (y << 16) | (s << 24);
}

/** Runs on until the CPU has been twice round a loop, or is about to do what no waiting loop does. */
export function recordTurn(cpu: Mos6502, bus: Bus): Turn | undefined {
  // The first time round leaves the stack as every later one will.
  if (!new Recording(cpu, bus).goRound()) return undefined;
  const recording = new Recording(cpu, bus);
  return recording.goRound() ? recording.finish() : undefined;
}

class Recording {
  private readonly cpu: Mos6502;
  private readonly bus: Bus;
  private readonly started: number;
  private readonly steps: Step[] = [];
  private readonly inputs = new Map<number, Input>();
  private readonly rewritten: number[] = [];
  private readonly answers: number[] = [];
  private registersUsed = ~(X_BITS | Y_BITS);

  constructor(cpu: Mos6502, bus: Bus) {
    this.cpu = cpu;
    this.bus = bus;
    this.started = bus.clock.now;
  }

  /** True if the CPU comes back to the same place in the same stack. */
  goRound(): boolean {
    const { cpu } = this;
    const { pc, s } = cpu;
    while (this.steps.length < LONGEST_TURN && this.runInstruction()) if (cpu.pc === pc && cpu.s === s) return true;
    return false;
  }

  finish(): Turn | undefined {
    const { steps, rewritten, answers } = this;
    const [first, end] = [steps[0], this.stepNow()];
    const depths = steps.map(({ registers }) => registers >>> 24);
    const [stackFrom, stackEnd] = [Math.min(...depths) + 1, Math.max(...depths) + 1];
    const isSame = first.registers === end.registers && first.p === end.p && first.dataBus === end.dataBus;
    const wraps = stackEnd - stackFrom > 2 * LONGEST_TURN;
    if (!isSame || wraps || first.stack.some((byte, at) => byte !== end.stack[at])) return undefined;
    for (const step of steps) step.stack = step.stack.subarray(stackFrom, stackEnd);
    return {
      steps,
      ticks: end.at,
      registersUsed: this.registersUsed,
      stackFrom,
      inputs: [...this.inputs.values()],
      rewritten,
      answers,
      marksEdition: this.cpu.watchpoints.edition,
    };
  }

  /** False if no waiting loop could hold the instruction at PC, which may have been run. */
  private runInstruction(): boolean {
    const { bus, cpu } = this;
    const { pc } = cpu;
    if (bus.clock.now >= bus.clock.deadline || !cpu.linesAreIdle() || cpu.watchpoints.marks[pc] !== 0) return false;
    const [opcode, low, high] = [this.read(pc), this.read(pc + 1), this.read(pc + 2)];
    if (opcode === undefined || low === undefined || high === undefined) return false;
    const mode = FORMS.modes[opcode];
    if (mode === 0 ? opcode !== JMP_INDIRECT && !WITHOUT_OPERAND.has(opcode) : mode & (BY_X | BY_Y | POINTER)) {
      return false;
    }
    const step = this.stepNow();
    const operation = FORMS.zeroPageOpcodes[opcode] || opcode;
    this.steps.push(step);
    this.registersUsed |= (USE_X.has(operation) ? X_BITS : 0) | (USE_Y.has(operation) ? Y_BITS : 0);
    const address = mode & ABSOLUTE || opcode === JMP_INDIRECT ? low | (high << 8) : low;
    const before = mode !== 0 || opcode === JMP_INDIRECT ? this.read(address) : 0;
    cpu.step();

    if (opcode === RTS) return this.read(cpu.pc - 1) !== undefined;
    if (opcode === JMP_INDIRECT) return before !== undefined && low < 0xff && this.read(address + 1) !== undefined;
    // A branch that leaves its page reads a stray address.
    if (mode === 0) return !BRANCHES.includes(opcode) || (cpu.pc ^ (pc + 2)) < PAGE_SIZE;
    if (mode & STORES) {
      this.rewritten.push(address);
      return cpu.dataBus === before && isPlainRam(bus, address);
    }
    if (before !== undefined) return true;
    step.usesBoard = true;
    this.answers.push(address, cpu.dataBus);
    return !bus.readsMemoryAt(address) && (bus.board.answersUntil?.(address, cpu.dataBus) ?? 0) > 0;
  }

  /** Notes an input. Undefined unless it is plain memory, and clear of the stack. */
  private read(address: number): number | undefined {
    const { bus } = this;
    if (address < 0 || address > 0xffff || (address & 0xff00) === STACK_PAGE || !bus.readsPlainlyAt(address)) return;
    const value = bus.memory[offsetOf(bus.fastPages[address >> 8], address)];
    const input = this.inputs.get(address & ~3) ?? { address: address & ~3, mask: 0, values: 0 };
    input.mask |= 0xff << (8 * (address & 3));
    input.values |= value << (8 * (address & 3));
    this.inputs.set(input.address, input);
    return value;
  }

  private stepNow(): Step {
    const { bus, cpu } = this;
    const { pc, p, maskedAtPoll, dataBus } = cpu;
    const stack = bus.fastPages[STACK_PAGE >> 8];
    return {
      pc,
      registers: registersOf(cpu),
      p,
      maskedAtPoll,
      dataBus,
      at: (bus.clock.now - this.started) | 0,
      sincePoll: (bus.clock.now - cpu.pollAt) | 0,
      stack: bus.memory.slice(stack, stack + PAGE_SIZE),
      usesBoard: false,
    };
  }
}

export function isPlainRam({ fastPages }: Bus, address: number): boolean {
  return fastPages[WRITES + (address >> 8)] === fastPages[address >> 8];
}
