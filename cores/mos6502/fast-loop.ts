// The 6502's fast loop, of which forms.ts says more.
import { BOARD, type Bus, NO_STALLS, OFFSET, PAGE_SIZE, WRITES } from "../bus.ts";
import { NO_PAGE, rehearsal, setForm, type Surroundings } from "../forms.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { durationsFor } from "./durations.ts";
import { ALWAYS_SET, BREAK, CARRY, DECIMAL, INTERRUPT_DISABLE, NEGATIVE, OVERFLOW, ZERO } from "./flags.ts";
import type { Mos6502 } from "./mos6502.ts";

// prettier-ignore
const NO_MODE = 0, IMPLIED = 1, IMMEDIATE = 2, ZERO_PAGE = 3, ZERO_PAGE_X = 4, ZERO_PAGE_Y = 5, ABSOLUTE = 6,
  ABSOLUTE_X = 7, ABSOLUTE_Y = 8, INDIRECT_X = 9, INDIRECT_Y = 10;
// prettier-ignore
const LDA = 0, LDX = 1, LDY = 2, STA = 3, STX = 4, STY = 5, ORA = 6, AND = 7, EOR = 8, ADC = 9, SBC = 10, CMP = 11,
  CPX = 12, CPY = 13, BIT = 14, ASL = 15, LSR = 16, ROL = 17, ROR = 18, INC = 19, DEC = 20, ASL_A = 21, LSR_A = 22,
  ROL_A = 23, ROR_A = 24, TAX = 25, TAY = 26, TXA = 27, TYA = 28, TSX = 29, TXS = 30, INX = 31, INY = 32, DEX = 33,
  DEY = 34, CLC = 35, SEC = 36, NOP = 37, BPL = 38, BMI = 39, BVC = 40, BVS = 41, BCC = 42, BCS = 43, BNE = 44,
  BEQ = 45, JMP = 46, JSR = 47, RTS = 48, PHA = 49, PLA = 50, PHP = 51, PLP = 52, RTI = 53, SEI = 54, CLI = 55,
  CLV = 56, JMP_INDIRECT = 57;

/** A letter for each cycle: a read of the Program, a use of Zero page or the stack, a Read or a Write of the operand. */
type Cycles = string;

// prettier-ignore
const COLUMNS: readonly (readonly [number, Cycles])[] = [
  [IMMEDIATE, "PP"], [ZERO_PAGE, "PP"], [ZERO_PAGE_X, "PPZ"], [ZERO_PAGE_Y, "PPZ"],
  [ABSOLUTE, "PPP"], [ABSOLUTE_X, "PPP"], [ABSOLUTE_Y, "PPP"],
  [INDIRECT_X, "PPZZZ"], [INDIRECT_Y, "PPZZ"],
];
const ____ = undefined;
// prettier-ignore
const WITH_OPERAND: readonly (readonly [number, Cycles, ...(number | undefined)[]])[] = [
  //              #     zp    zp,X  zp,Y  abs   abs,X abs,Y (zp,X) (zp),Y
  [LDA, "R",   0xa9, 0xa5, 0xb5, ____, 0xad, 0xbd, 0xb9, 0xa1, 0xb1],
  [LDX, "R",   0xa2, 0xa6, ____, 0xb6, 0xae, ____, 0xbe],
  [LDY, "R",   0xa0, 0xa4, 0xb4, ____, 0xac, 0xbc],
  [STA, "W",   ____, 0x85, 0x95, ____, 0x8d, 0x9d, 0x99, 0x81, 0x91],
  [STX, "W",   ____, 0x86, ____, 0x96, 0x8e],
  [STY, "W",   ____, 0x84, 0x94, ____, 0x8c],
  [ORA, "R",   0x09, 0x05, 0x15, ____, 0x0d, 0x1d, 0x19, 0x01, 0x11],
  [AND, "R",   0x29, 0x25, 0x35, ____, 0x2d, 0x3d, 0x39, 0x21, 0x31],
  [EOR, "R",   0x49, 0x45, 0x55, ____, 0x4d, 0x5d, 0x59, 0x41, 0x51],
  [ADC, "R",   0x69, 0x65, 0x75, ____, 0x6d, 0x7d, 0x79, 0x61, 0x71],
  [SBC, "R",   0xe9, 0xe5, 0xf5, ____, 0xed, 0xfd, 0xf9, 0xe1, 0xf1],
  [CMP, "R",   0xc9, 0xc5, 0xd5, ____, 0xcd, 0xdd, 0xd9, 0xc1, 0xd1],
  [CPX, "R",   0xe0, 0xe4, ____, ____, 0xec],
  [CPY, "R",   0xc0, 0xc4, ____, ____, 0xcc],
  [BIT, "R",   ____, 0x24, ____, ____, 0x2c],
  [ASL, "RWW", ____, 0x06, 0x16, ____, 0x0e, 0x1e],
  [LSR, "RWW", ____, 0x46, 0x56, ____, 0x4e, 0x5e],
  [ROL, "RWW", ____, 0x26, 0x36, ____, 0x2e, 0x3e],
  [ROR, "RWW", ____, 0x66, 0x76, ____, 0x6e, 0x7e],
  [INC, "RWW", ____, 0xe6, 0xf6, ____, 0xee, 0xfe],
  [DEC, "RWW", ____, 0xc6, 0xd6, ____, 0xce, 0xde],
];
// prettier-ignore
const OTHERS: readonly (readonly [number, Cycles, Readonly<Record<number, number>>])[] = [
  [IMPLIED, "PP", {
    0x0a: ASL_A, 0x4a: LSR_A, 0x2a: ROL_A, 0x6a: ROR_A, 0x18: CLC, 0x38: SEC, 0xea: NOP,
    0x78: SEI, 0x58: CLI, 0xb8: CLV, /* CLD, since the loop never runs in decimal mode */ 0xd8: NOP,
    0xaa: TAX, 0xa8: TAY, 0x8a: TXA, 0x98: TYA, 0xba: TSX, 0x9a: TXS,
    0xe8: INX, 0xc8: INY, 0xca: DEX, 0x88: DEY,
  }],
  [IMMEDIATE, "PP", {
    0x10: BPL, 0x30: BMI, 0x50: BVC, 0x70: BVS, 0x90: BCC, 0xb0: BCS, 0xd0: BNE, 0xf0: BEQ,
  }],
  [ABSOLUTE, "PPP", { 0x4c: JMP }],
  [ABSOLUTE, "PPPRR", { 0x6c: JMP_INDIRECT }],
  [IMPLIED, "PPZZZZ", { 0x40: RTI }],
  [ABSOLUTE, "PPZZZP", { 0x20: JSR }],
  [IMPLIED, "PPZZZP", { 0x60: RTS }],
  [IMPLIED, "PPZ", { 0x48: PHA, 0x08: PHP }],
  [IMPLIED, "PPZZ", { 0x68: PLA, 0x28: PLP }],
];

const column = (): Int16Array => new Int16Array(0x100);
const FORMS = {
  op: column(),
  mode: column(),
  cycles: column(),
  /** 1 if it has an operand that may lie in any page, and 1 if it writes to that. */
  addressed: column(),
  stores: column(),
  /** A bit for each of its first cycles at PC, and for each in the lowest two pages. The first cycle is bit 0. */
  programCycles: column(),
  zeroPageCycles: column(),
};

function define(opcode: number, op: number, mode: number, cycles: Cycles): void {
  const bitsOf = (run: RegExp): number => {
    const { index = 0, 0: found = "" } = run.exec(cycles) ?? {};
    return ((1 << found.length) - 1) << index;
  };
  const [addressed, stores] = [/[RW]/, /W/].map((letters) => Number(letters.test(cycles)));
  const [programCycles, zeroPageCycles] = [/P+/, /Z+/].map(bitsOf);
  setForm(FORMS, opcode, { op, mode, cycles: cycles.length, addressed, stores, programCycles, zeroPageCycles });
}

for (const [op, access, ...opcodes] of WITH_OPERAND) {
  COLUMNS.forEach(([mode, cycles], column) => {
    const opcode = opcodes[column];
    const operand = mode === IMMEDIATE ? "" : mode < ABSOLUTE ? "Z".repeat(access.length) : access;
    if (opcode !== undefined) define(opcode, op, mode, cycles + operand);
  });
}
for (const [mode, cycles, ops] of OTHERS) {
  for (const [opcode, op] of Object.entries(ops)) define(Number(opcode), op, mode, cycles);
}

export function mayStoreAnywhere(opcode: number): boolean {
  return FORMS.stores[opcode] !== 0;
}

/** Whether zero page and the stack are memory, one after the other, for reads and writes alike. */
export function hasPlainLowPages({ fastPages: pages }: Bus): boolean {
  const zeroPage = pages[0];
  const stack = pages[1];
  return (
    zeroPage !== BOARD && stack === zeroPage + PAGE_SIZE && pages[WRITES] === zeroPage && pages[WRITES + 1] === stack
  );
}

/** The CPU's registers, on their way into the loop and out again. */
// prettier-ignore
const REGISTERS = {
  a: 0, x: 0, y: 0, s: 0, pc: 0, nz: 0, carry: 0, dataBus: 0, overflow: false, interruptDisable: false, maskedAtPoll: false,
};
/** What else the loop is told, and tells: the I flag if IRQ is asserted, and the cycle of the last poll. */
const INTERRUPTS = { mustStayMasked: 0, polledAt: 0 };

/** Runs towards the clock's deadline or `until`, and stops before a marked address. No interrupt may be due. */
export function runFast(cpu: Mos6502, bus: Bus, { marks, markedPages }: Watchpoints, until: number): void {
  const contention = bus.board.contention?.();
  if (cpu.decimal || !hasPlainLowPages(bus)) return;
  const { clock, memory, fastPages: pages, accessTicks } = bus;
  const durations = contention === undefined ? NO_STALLS : durationsFor(contention.stalls);
  const from = contention === undefined ? clock.now : contention.from;
  const start = ((clock.now - from) / accessTicks) | 0;
  const end = clock.cyclesToRun(
    from,
    contention === undefined ? until : Math.min(until, contention.until),
    accessTicks,
  );
  REGISTERS.a = cpu.a;
  REGISTERS.x = cpu.x;
  REGISTERS.y = cpu.y;
  REGISTERS.s = cpu.s;
  REGISTERS.pc = cpu.pc;
  REGISTERS.nz = cpu.nz;
  REGISTERS.carry = cpu.carry;
  REGISTERS.dataBus = cpu.dataBus;
  REGISTERS.overflow = cpu.overflow;
  REGISTERS.interruptDisable = cpu.interruptDisable;
  REGISTERS.maskedAtPoll = cpu.maskedAtPoll;
  INTERRUPTS.mustStayMasked = clock.now >= cpu.irq.quietFrom ? 0 : INTERRUPT_DISABLE;
  const now = loop({ memory, pages, marks, markedPages }, durations, start, end);
  if (now === start) return;
  clock.now = from + now * accessTicks;
  cpu.pollAt = from + INTERRUPTS.polledAt * accessTicks;
  cpu.a = REGISTERS.a;
  cpu.x = REGISTERS.x;
  cpu.y = REGISTERS.y;
  cpu.s = REGISTERS.s;
  cpu.pc = REGISTERS.pc;
  cpu.nz = REGISTERS.nz;
  cpu.carry = REGISTERS.carry;
  cpu.dataBus = REGISTERS.dataBus;
  cpu.overflow = REGISTERS.overflow;
  cpu.interruptDisable = REGISTERS.interruptDisable;
  cpu.maskedAtPoll = REGISTERS.maskedAtPoll;
}

const REHEARSED_STALLS = Uint8Array.of(0, 1);

export const rehearse = rehearsal([[], [], [], [], []], (pc, surroundings) => {
  REGISTERS.pc = pc;
  REGISTERS.x = REGISTERS.y = pc & 0xff;
  loop(surroundings, pc & 2 ? NO_STALLS : durationsFor(REHEARSED_STALLS), 0, 1);
});

/** Times are in cycles from the start of `durations`, if there are any. Returns the time at which it stopped. */
function loop(surroundings: Surroundings, durations: Uint8Array, start: number, end: number): number {
  const { memory, pages, marks, markedPages } = surroundings;
  const { op, mode, cycles: cyclesOf, addressed, stores, programCycles, zeroPageCycles } = FORMS;
  const { mustStayMasked } = INTERRUPTS;
  const cpu = REGISTERS;
  let { a, x, y, s, pc, nz, carry, dataBus } = cpu;
  const zeroPageEntry = pages[0];
  const zeroPage = zeroPageEntry & OFFSET;
  const stack = zeroPage + PAGE_SIZE;
  const lastPlace = Math.max(0, (durations.length >> 8) - 1);
  let now = start;
  /** When the last instruction began, which of its cycles were contended, and how many came before its poll. */
  let began = start;
  let contended = 0;
  let polled = 0;
  let overflow = cpu.overflow ? 0x80 : 0;
  /** When the last instruction that moves the I flag after its poll began. */
  let maskMovedAt = -1;
  let program = BOARD;
  let programPage = NO_PAGE;

  instructions: while (now < end) {
    if ((pc ^ programPage) > 0xfd) {
      program = pages[pc >> 8];
      if (program === BOARD || marks[pc] !== 0) break;
      if ((pc & 0xff) > 0xfd && (pc > 0xff00 || pages[(pc >> 8) + 1] !== program + PAGE_SIZE)) break;
      programPage = markedPages[pc >> 8] === 0 ? pc & 0xff00 : NO_PAGE;
    }
    const at = (program & OFFSET) | (pc & 0xff);
    const opcode = memory[at];
    let cycles = cyclesOf[opcode];
    let next = (pc + 2) | 0;
    /** The operand, and in the end the last byte to cross the bus. */
    let value = memory[at + 1];
    let address = 0;
    /** Where in `memory` a store goes. */
    let target = 0;
    /** What the address is indexed from, if adding the index may take a cycle. */
    let base = -1;

    // prettier-ignore
    switch (mode[opcode]) {
      case NO_MODE:   break instructions;
      case IMPLIED:   next = (pc + 1) | 0; break;
      case IMMEDIATE: break;
      case ZERO_PAGE:  target = zeroPage | value; value = memory[target]; break;
      case ZERO_PAGE_X: target = zeroPage | ((value + x) & 0xff); value = memory[target]; break;
      case ZERO_PAGE_Y: target = zeroPage | ((value + y) & 0xff); value = memory[target]; break;
      case ABSOLUTE:  address = value | (memory[at + 2] << 8); next = (pc + 3) & 0xffff; break;
      case ABSOLUTE_X: base = value | (memory[at + 2] << 8); address = base + x; next = (pc + 3) & 0xffff; break;
      case ABSOLUTE_Y: base = value | (memory[at + 2] << 8); address = base + y; next = (pc + 3) & 0xffff; break;
      case INDIRECT_X:
        address = memory[zeroPage | ((value + x) & 0xff)] | (memory[zeroPage | ((value + x + 1) & 0xff)] << 8);
        break;
      case INDIRECT_Y:
        base = memory[zeroPage | value] | (memory[zeroPage | ((value + 1) & 0xff)] << 8);
        address = base + y;
        break;
    }

    /** The entry for the page on which the last cycles fall. */
    let page = program;
    if (addressed[opcode] !== 0) {
      page = pages[(address >> 8) & 0xff];
      if (page === BOARD) break;
      if (base >= 0 && ((address ^ base) > 0xff || stores[opcode] !== 0)) {
        const uncarried = pages[base >> 8];
        if (uncarried === BOARD || (uncarried ^ page) < 0) break;
        cycles++;
      }
      if (stores[opcode] !== 0) {
        target = pages[WRITES + ((address >> 8) & 0xff)];
        if (target === BOARD) break;
        target = (target & OFFSET) | (address & 0xff);
      }
      value = memory[(page & OFFSET) | (address & 0xff)];
    }

    let branches = 0;
    let sum: number;
    // prettier-ignore
    switch (op[opcode]) {
      case LDA:  a = nz = value; break;
      case LDX:  x = nz = value; break;
      case LDY:  y = nz = value; break;
      case STA:  memory[target] = value = a; break;
      case STX:  memory[target] = value = x; break;
      case STY:  memory[target] = value = y; break;
      case ORA:  nz = a |= value; break;
      case AND:  nz = a &= value; break;
      case EOR:  nz = a ^= value; break;
      case CMP:  carry = (a + 0x100 - value) >> 8; nz = (a - value) & 0xff; break;
      case CPX:  carry = (x + 0x100 - value) >> 8; nz = (x - value) & 0xff; break;
      case CPY:  carry = (y + 0x100 - value) >> 8; nz = (y - value) & 0xff; break;
      case BIT:  nz = ((value & 0x80) << 1) | (a & value ? 1 : 0); overflow = value << 1; break;
      case ASL:  carry = value >> 7; memory[target] = value = nz = (value << 1) & 0xff; break;
      case LSR:  carry = value & 1; memory[target] = value = nz = value >> 1; break;
      case ROL:  nz = ((value << 1) | carry) & 0xff; carry = value >> 7; memory[target] = value = nz; break;
      case ROR:  nz = (value >> 1) | (carry << 7); carry = value & 1; memory[target] = value = nz; break;
      case INC:  memory[target] = value = nz = (value + 1) & 0xff; break;
      case DEC:  memory[target] = value = nz = (value - 1) & 0xff; break;
      case ASL_A: carry = a >> 7; a = nz = (a << 1) & 0xff; break;
      case LSR_A: carry = a & 1; a = nz = a >> 1; break;
      case ROL_A: nz = ((a << 1) | carry) & 0xff; carry = a >> 7; a = nz; break;
      case ROR_A: nz = (a >> 1) | (carry << 7); carry = a & 1; a = nz; break;
      case TAX:  x = nz = a; break;
      case TAY:  y = nz = a; break;
      case TXA:  a = nz = x; break;
      case TYA:  a = nz = y; break;
      case TSX:  x = nz = s; break;
      case TXS:  s = x; break;
      case INX:  x = nz = (x + 1) & 0xff; break;
      case INY:  y = nz = (y + 1) & 0xff; break;
      case DEX:  x = nz = (x - 1) & 0xff; break;
      case DEY:  y = nz = (y - 1) & 0xff; break;
      case CLC:  carry = 0; break;
      case SEC:  carry = 1; break;
      case CLV:  overflow = 0; break;
      case NOP:  break;
      case BPL:  if ((nz & 0x180) === 0) branches = 1; break;
      case BMI:  branches = nz & 0x180; break;
      case BVC:  branches = ~overflow & 0x80; break;
      case BVS:  branches = overflow & 0x80; break;
      case BCC:  branches = carry ^ 1; break;
      case BCS:  branches = carry; break;
      case BNE:  branches = nz & 0xff; break;
      case BEQ:  if ((nz & 0xff) === 0) branches = 1; break;
      case JMP:  next = address; value = address >> 8; break;
      case PHA:  memory[stack | s] = value = a; s = (s - 1) & 0xff; break;
      case PLA:  s = (s + 1) & 0xff; a = nz = value = memory[stack | s]; break;
      case ADC:
        sum = a + value + carry;
        overflow = (a ^ sum) & (value ^ sum);
        carry = sum >> 8;
        a = nz = sum & 0xff;
        break;
      case SBC:
        sum = a + (value ^ 0xff) + carry;
        overflow = (a ^ sum) & (a ^ value);
        carry = sum >> 8;
        a = nz = sum & 0xff;
        break;
      case JMP_INDIRECT:
        next = value;
        value = memory[(page & OFFSET) | ((address + 1) & 0xff)];
        next |= value << 8;
        break;
      case SEI:
      case CLI:
        if (op[opcode] === CLI && mustStayMasked !== 0) break instructions;
        maskMovedAt = now;
        cpu.maskedAtPoll = cpu.interruptDisable;
        cpu.interruptDisable = op[opcode] === SEI;
        break;
      case PHP:
        value = ALWAYS_SET | BREAK | ((nz | (nz >> 1)) & NEGATIVE) | ((overflow >> 1) & OVERFLOW) | carry;
        memory[stack | s] = value |= ((nz & 0xff) === 0 ? ZERO : 0) | (cpu.interruptDisable ? INTERRUPT_DISABLE : 0);
        s = (s - 1) & 0xff;
        break;
      case PLP:
      case RTI:
        value = memory[stack | ((s + 1) & 0xff)];
        if ((value & (DECIMAL | mustStayMasked)) !== mustStayMasked) break instructions;
        cpu.maskedAtPoll = cpu.interruptDisable;
        cpu.interruptDisable = (value & INTERRUPT_DISABLE) !== 0;
        nz = ((value & NEGATIVE) << 1) | (~value & ZERO);
        overflow = value << 1;
        carry = value & CARRY;
        s = (s + 1) & 0xff;
        if (op[opcode] === PLP) maskMovedAt = now;
        else {
          value = memory[stack | ((s + 2) & 0xff)];
          next = memory[stack | ((s + 1) & 0xff)] | (value << 8);
          s = (s + 2) & 0xff;
        }
        break;
      case JSR:
        memory[stack | s] = (pc + 2) >> 8;
        memory[stack | ((s - 1) & 0xff)] = pc + 2;
        s = (s - 2) & 0xff;
        value = memory[at + 2];
        next = (address & 0xff) | (value << 8);
        break;
      case RTS:
        address = memory[stack | ((s + 1) & 0xff)] | (memory[stack | ((s + 2) & 0xff)] << 8);
        page = pages[address >> 8];
        if (page === BOARD) break instructions;
        s = (s + 2) & 0xff;
        value = memory[(page & OFFSET) | (address & 0xff)];
        next = (address + 1) & 0xffff;
        break;
    }

    polled = (cycles - 1) | 0;
    if (branches !== 0) {
      const destination = (next + ((value << 24) >> 24)) & 0xffff;
      const crosses = (destination ^ next) > 0xff;
      value = memory[at + 2 + (crosses ? (destination & 0xff) - (next & 0xff) : 0)];
      cycles = crosses ? 4 : 3;
      polled = crosses ? 3 : 1;
      next = destination;
    }
    pc = next;
    dataBus = value;

    began = now;
    if (lastPlace === 0) now = (now + cycles) | 0;
    else {
      // A contended page's entry is negative, so its sign makes a mask.
      const ofProgram = programCycles[opcode];
      const ofZeroPage = zeroPageCycles[opcode];
      const ofPage = ~(ofProgram | ofZeroPage);
      contended = (ofProgram & (program >> 31)) | (ofZeroPage & (zeroPageEntry >> 31)) | (ofPage & (page >> 31));
      now = (now + durations[((now & lastPlace) << 8) | (1 << cycles) | (contended & ((1 << cycles) - 1))]) | 0;
    }
  }

  if (lastPlace !== 0)
    polled = durations[((began & lastPlace) << 8) | (1 << polled) | (contended & ((1 << polled) - 1))];
  INTERRUPTS.polledAt = began + polled;
  if (began !== maskMovedAt) cpu.maskedAtPoll = cpu.interruptDisable;
  cpu.a = a;
  cpu.x = x;
  cpu.y = y;
  cpu.s = s;
  cpu.pc = pc;
  cpu.nz = nz;
  cpu.carry = carry;
  cpu.overflow = (overflow & 0x80) !== 0;
  cpu.dataBus = dataBus;
  return now;
}
