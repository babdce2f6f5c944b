// The Z80's fast loop, of which forms.ts says more.
import { BOARD, NO_STALLS, OFFSET, offsetOf, PAGE_SIZE, WRITES } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { type Form, NO_PAGE, rehearsal, setForm, type Surroundings } from "../forms.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { CARRY, DEC_FLAGS, HALF, HVC, INC_FLAGS, PARITY, SIGN, SUBTRACT, SZXY, SZXYP, XY, ZERO } from "./flags.ts";
import type { Z80 } from "./z80.ts";

// prettier-ignore
const UNKNOWN = 0, PREFIX = 1, NOP = 2, MOVE = 3, LOAD_A = 4, STORE_A = 5, MOVE_PAIR = 6, TRANSFER_PAIR = 7, PUSH = 8,
  POP = 9, EXCHANGE = 10, EXCHANGE_STACK = 11, EXX = 12, ADD = 13, SUB = 14, AND = 15, XOR = 16, OR = 17, CP = 18,
  INC = 19, DEC = 20, STEP_PAIR = 21, ADD_PAIR = 22, CARRY_PAIR = 23, CPL = 24, SET_CARRY = 25, SHIFT = 26, BIT = 27,
  RES = 28, SET = 29, JR = 30, DJNZ = 31, JP = 32, JP_HL = 33, CALL = 34, RET = 35;

// While the loop runs the registers lie in one small array, so that an instruction can name them by number. With
// them lie N, the bytes after the opcode, and M, the bytes that it reads from memory or will write there.
// prettier-ignore
const Pair = { None: 0, BC: 1, DE: 2, HL: 3, SP: 4, AF: 5, N: 6, M: 7, AlternateBC: 8, AlternateDE: 9, AlternateHL: 10,
  AlternateAF: 11, IX: 12, IY: 13 } as const;
// prettier-ignore
const Byte = { C: 2, B: 3, E: 4, D: 5, L: 6, H: 7, F: 10, A: 11, N: 12, AfterN: 13, M: 14 } as const;
const PAIRS = new Uint16Array(new ArrayBuffer(32));
const BYTES = new Uint8Array(PAIRS.buffer);
/** The registers that no instruction names. */
const HIDDEN = { pc: 0, memptr: 0, refreshCount: 0, q: 0 };

/** The opcodes that follow each prefix have a page of their own. The last is for conditions that are not met. */
const [AFTER_CB, AFTER_ED, AFTER_DD, AFTER_FD, AFTER_DDCB, AFTER_FDCB] = [0x100, 0x200, 0x300, 0x400, 0x500, 0x600];
const NOT_TAKEN = 0x700;
const OPCODES = 0x800;

const column = (): Int16Array => new Int16Array(OPCODES);
const FORMS = {
  op: column(),
  to: column(),
  from: column(),
  /** Whatever else the operation needs: a step, a mask, an address or a prefix's page. */
  constant: column(),
  /** The pair that points at M, and what is added to it. After DD or FD, so is the first byte of N. */
  pointer: column(),
  displacement: column(),
  /** 1 if M is a word, and 1 if it is written back. */
  wide: column(),
  stored: column(),
  /** The flag that it tests, and what that must be. */
  tested: column(),
  wanted: column(),
  /** $FF if it sets the flags. */
  setsFlags: column(),
  /** Non-zero unless it is one byte, and works on registers alone. */
  hasOperands: column(),
  length: column(),
  fetches: column(),
  ticks: column(),
};
type Details = Form<typeof FORMS>;

/** Each opcode's cycles, and then a zero. A cycle is its length, and a flag for the address that is on the bus. */
const MOST_CYCLES = 12;
const CYCLES = new Uint8Array(OPCODES * MOST_CYCLES);
const [PROGRAM, DATA, LENGTH] = [0x10, 0x20, 0x0f];

/**
 * `timing` lists the cycles and their lengths. F fetches an opcode, P an operand, and W waits with PC on the bus. D is
 * at M's address, and I at the refresh address, which is known not to be contended.
 */
function define(opcode: number, op: number, timing: string, details: Details = {}): void {
  let [fetches, length, ticks] = [0, 0, 0];
  timing.split(" ").forEach((cycle, index) => {
    const kind = cycle[0];
    if (kind === "F") fetches++;
    if (kind === "F" || kind === "P") length++;
    ticks += Number(cycle[1]);
    CYCLES[opcode * MOST_CYCLES + index] = Number(cycle[1]) | (kind === "I" ? 0 : kind === "D" ? DATA : PROGRAM);
  });
  const setsFlags = op >= ADD && op <= BIT && op !== STEP_PAIR ? 0xff : 0;
  const hasOperands = Number(op === PREFIX || length > 1 || details.pointer !== undefined);
  setForm(FORMS, opcode, { op, hasOperands, setsFlags, fetches, length, ticks });
  setForm(FORMS, opcode, details);
}

// The Z80 names its operands in fields of three bits, or two.
const REGISTERS = [Byte.B, Byte.C, Byte.D, Byte.E, Byte.H, Byte.L, Byte.M, Byte.A];
/** The second of each pair takes the carry in. */
const ARITHMETIC = [ADD, ADD, SUB, SUB, AND, XOR, OR, CP];
const CONDITIONS = [ZERO, ZERO, CARRY, CARRY, PARITY, PARITY, SIGN, SIGN];
/** Which bit RLC, RRC, RL, RR, SLA, SRA, SLL and SRL shift in. Bit 8 is the carry, and bit 9 is always set. */
const SHIFTED_IN = [0x80, 0x01, 0x100, 0x100, 0, 0x80, 0x200, 0];
const RIGHTWARDS = 0x08;
const WAIT_5 = "W1 W1 W1 W1 W1";

/** The instructions on one operand. `fetch` is the cycles that find it, and `place` says where it is in memory. */
function defineByteOperand(page: number, code: number, fetch: string, place: Details): void {
  const operand = REGISTERS[code];
  const inMemory = operand === Byte.M;
  const access = inMemory ? `${fetch} D3` : fetch;
  const modify = { ...place, to: operand, from: operand, stored: Number(inMemory) };
  define(page + 0x04 + 8 * code, INC, inMemory ? `${access} D1 D3` : fetch, modify);
  define(page + 0x05 + 8 * code, DEC, inMemory ? `${access} D1 D3` : fetch, modify);
  REGISTERS.forEach((other, field) => {
    define(page + 0x80 + 8 * field + code, ARITHMETIC[field], access, {
      ...place,
      from: operand,
      constant: field & CARRY,
    });
    if (other === Byte.M) return;
    define(page + 0x40 + 8 * field + code, MOVE, access, { ...place, to: other, from: operand });
    if (inMemory) define(page + 0x70 + field, MOVE, access, { ...modify, from: other });
  });
}

function defineBitOperand(page: number, code: number, fetch: string, place: Details): void {
  const operand = REGISTERS[code];
  const inMemory = operand === Byte.M;
  const [test, modify] = inMemory ? [`${fetch} D3 D1`, `${fetch} D3 D1 D3`] : [fetch, fetch];
  const changed = { ...place, to: operand, from: operand, stored: Number(inMemory) };
  SHIFTED_IN.forEach((constant, field) => {
    const opcode = page + 8 * field + code;
    define(opcode, SHIFT, modify, { ...changed, constant });
    define(opcode + 0x40, BIT, test, { ...place, from: operand, constant: 1 << field });
    define(opcode + 0x80, RES, modify, { ...changed, constant: 1 << field });
    define(opcode + 0xc0, SET, modify, { ...changed, constant: 1 << field });
  });
}

const M_CODE = REGISTERS.indexOf(Byte.M);
const PUSHED = { pointer: Pair.SP, displacement: -2, wide: 1, stored: 1 };
const POPPED = { pointer: Pair.SP, wide: 1 };
const LOADED = { pointer: Pair.N, wide: 1, from: Pair.M };
const SAVED = { pointer: Pair.N, wide: 1, stored: 1, to: Pair.M };

REGISTERS.forEach((register, code) => {
  const place = code === M_CODE ? { pointer: Pair.HL } : {};
  const immediate = { ...place, to: register, from: Byte.N, stored: Number(code === M_CODE) };
  defineByteOperand(0, code, "F4", place);
  defineBitOperand(AFTER_CB, code, "F4 F4", place);
  define(0x06 + 8 * code, MOVE, code === M_CODE ? "F4 P3 D3" : "F4 P3", immediate);
  define(0xc6 + 8 * code, ARITHMETIC[code], "F4 P3", { from: Byte.N, constant: code & CARRY });
  define(0xc7 + 8 * code, CALL, "F4 I1 D3 D3", { ...PUSHED, constant: 8 * code });
});
for (const [prefix, page, bitPage, pointer] of [
  [0xdd, AFTER_DD, AFTER_DDCB, Pair.IX],
  [0xfd, AFTER_FD, AFTER_FDCB, Pair.IY],
]) {
  define(prefix, PREFIX, "F4", { constant: page });
  define(page + 0xcb, PREFIX, "F4", { constant: bitPage });
  defineByteOperand(page, M_CODE, `F4 F4 P3 ${WAIT_5}`, { pointer });
  defineBitOperand(bitPage, M_CODE, "F4 F4 P3 P3 W1 W1", { pointer });
  define(page + 0x36, MOVE, "F4 F4 P3 P3 W1 W1 D3", { pointer, to: Byte.M, from: Byte.AfterN, stored: 1 });
}
[Pair.BC, Pair.DE, Pair.HL, Pair.SP].forEach((pair, field) => {
  const row = 0x10 * field;
  const stacked = pair === Pair.SP ? Pair.AF : pair;
  define(row + 0x01, MOVE_PAIR, "F4 P3 P3", { to: pair, from: Pair.N });
  define(row + 0x03, STEP_PAIR, "F4 I2", { to: pair, constant: 1 });
  define(row + 0x0b, STEP_PAIR, "F4 I2", { to: pair, constant: -1 });
  define(row + 0x09, ADD_PAIR, "F4 I7", { from: pair });
  define(row + 0xc1, POP, "F4 D3 D3", { ...POPPED, to: stacked });
  define(row + 0xc5, PUSH, "F4 I1 D3 D3", { ...PUSHED, from: stacked });
  define(AFTER_ED + row + 0x43, TRANSFER_PAIR, "F4 F4 P3 P3 D3 D3", { ...SAVED, from: pair });
  define(AFTER_ED + row + 0x4b, TRANSFER_PAIR, "F4 F4 P3 P3 D3 D3", { ...LOADED, to: pair });
  define(AFTER_ED + row + 0x42, CARRY_PAIR, "F4 F4 I7", { from: pair, constant: SUBTRACT });
  define(AFTER_ED + row + 0x4a, CARRY_PAIR, "F4 F4 I7", { from: pair });
  // RLCA, RRCA, RLA and RRA.
  define(0x07 + 8 * field, SHIFT, "F4", { to: Byte.A, from: Byte.A, constant: SHIFTED_IN[field] });
});
CONDITIONS.forEach((tested, field) => {
  const defineIf = (opcode: number, op: number, taken: string, notTaken: string, details?: Details): void => {
    define(opcode + 8 * field, op, taken, { ...details, tested, wanted: field & 1 ? tested : 0 });
    define(NOT_TAKEN + opcode + 8 * field, NOP, notTaken);
  };
  defineIf(0xc0, RET, "F4 I1 D3 D3", "F4 I1", POPPED);
  defineIf(0xc2, JP, "F4 P3 P3", "F4 P3 P3");
  defineIf(0xc4, CALL, "F4 P3 P3 W1 D3 D3", "F4 P3 P3", PUSHED);
  if (field < 4) defineIf(0x20, JR, `F4 P3 ${WAIT_5}`, "F4 P3");
});
// prettier-ignore
for (const [opcode, op, timing, details] of [
  /* NOP        */ [0x00, NOP, "F4"],
  /* LD (BC),A  */ [0x02, STORE_A, "F4 D3", { pointer: Pair.BC, stored: 1 }],
  /* EX AF,AF'  */ [0x08, EXCHANGE, "F4", { to: Pair.AF, from: Pair.AlternateAF }],
  /* LD A,(BC)  */ [0x0a, LOAD_A, "F4 D3", { pointer: Pair.BC }],
  /* DJNZ e     */ [0x10, DJNZ, `F4 I1 P3 ${WAIT_5}`],
  /*            */ [NOT_TAKEN + 0x10, NOP, "F4 I1 P3"],
  /* LD (DE),A  */ [0x12, STORE_A, "F4 D3", { pointer: Pair.DE, stored: 1 }],
  /* JR e       */ [0x18, JR, `F4 P3 ${WAIT_5}`],
  /* LD A,(DE)  */ [0x1a, LOAD_A, "F4 D3", { pointer: Pair.DE }],
  /* LD (nn),HL */ [0x22, TRANSFER_PAIR, "F4 P3 P3 D3 D3", { ...SAVED, from: Pair.HL }],
  /* LD HL,(nn) */ [0x2a, TRANSFER_PAIR, "F4 P3 P3 D3 D3", { ...LOADED, to: Pair.HL }],
  /* CPL        */ [0x2f, CPL, "F4"],
  /* LD (nn),A  */ [0x32, STORE_A, "F4 P3 P3 D3", { pointer: Pair.N, stored: 1 }],
  /* SCF        */ [0x37, SET_CARRY, "F4"],
  /* LD A,(nn)  */ [0x3a, LOAD_A, "F4 P3 P3 D3", { pointer: Pair.N }],
  /* CCF        */ [0x3f, SET_CARRY, "F4", { constant: CARRY }],
  /* JP nn      */ [0xc3, JP, "F4 P3 P3"],
  /* RET        */ [0xc9, RET, "F4 D3 D3", POPPED],
  /* prefix     */ [0xcb, PREFIX, "F4", { constant: AFTER_CB }],
  /* CALL nn    */ [0xcd, CALL, "F4 P3 P3 W1 D3 D3", PUSHED],
  /* EXX        */ [0xd9, EXX, "F4"],
  /* EX (SP),HL */ [0xe3, EXCHANGE_STACK, "F4 D3 D3 D1 D3 D3 D1 D1", { ...POPPED, stored: 1 }],
  /* JP (HL)    */ [0xe9, JP_HL, "F4"],
  /* EX DE,HL   */ [0xeb, EXCHANGE, "F4", { to: Pair.DE, from: Pair.HL }],
  /* prefix     */ [0xed, PREFIX, "F4", { constant: AFTER_ED }],
  /* LD SP,HL   */ [0xf9, MOVE_PAIR, "F4 I2", { to: Pair.SP, from: Pair.HL }],
] as const) define(opcode, op, timing, details);

/** A delay loop is DEC r and JR NZ back to it. */
const [JR_NZ, DELAY_OFFSET, DELAY_TICKS] = [0x20, -3, 16];

// prettier-ignore
const TABLES = {
  pairs: PAIRS, bytes: BYTES, cycles: CYCLES, szxy: SZXY, szxyp: SZXYP, hvc: HVC, incFlags: INC_FLAGS, decFlags: DEC_FLAGS,
};

/** Whether the loop knows the instruction at PC, which must be in memory. */
export function canRunFast({ bus, pc }: Z80): boolean {
  const at = offsetOf(bus.fastPages[pc >> 8], pc);
  const opcode = bus.memory[at];
  const isPrefixed = FORMS.op[opcode] === PREFIX && (pc & 0xff) !== 0xff;
  return FORMS.op[isPrefixed ? FORMS.constant[opcode] + bus.memory[at + 1] : opcode] !== UNKNOWN;
}

/** Runs towards the clock's deadline, and stops before a marked address. No interrupt may be due. */
export function runFast(cpu: Z80, { marks, markedPages }: Watchpoints): void {
  const { bus, clock } = cpu;
  const contention = bus.board.contention?.();
  const origin = contention === undefined ? clock.now : contention.from;
  const start = (clock.now - origin) | 0;
  const end = clock.cyclesToRun(origin, contention === undefined ? NEVER : contention.until, 1);
  const stalls = contention === undefined ? NO_STALLS : contention.stalls;
  takeRegisters(cpu);
  const now = loop({ memory: bus.memory, pages: bus.fastPages, marks, markedPages }, stalls, start, end);
  if (now === start) return;
  clock.now = origin + now;
  returnRegisters(cpu);
}

const [LD_B, DJNZ_E, DEC_A] = [0x06, 0x10, 0x3d];
const REHEARSED = [
  [],
  [],
  [],
  [0xcb],
  [0xed],
  [0xfd],
  [0xfd, 0xcb, 0],
  [LD_B, 1, DJNZ_E],
  [DEC_A, JR_NZ, DELAY_OFFSET],
];
const REHEARSED_STALLS = new Uint8Array(0x100);

export const rehearse = rehearsal(REHEARSED, (pc, surroundings) => {
  HIDDEN.pc = pc;
  PAIRS.fill(pc >> 1, Pair.BC, Pair.N);
  loop(surroundings, REHEARSED_STALLS, 0, surroundings.memory[pc] === DEC_A ? 4 * DELAY_TICKS : 8);
});

/** Times are in T-states from the start of `stalls`. Returns the time at which it stopped. */
function loop(
  { memory, pages, marks, markedPages }: Surroundings,
  stalls: Uint8Array,
  now: number,
  end: number,
): number {
  let { pc, memptr, refreshCount } = HIDDEN;
  /** The opcode of the last instruction. */
  let last = -1;
  const { op, to, from, constant, pointer, displacement, hasOperands, wide, stored } = FORMS;
  const { tested, wanted, setsFlags, length, fetches, ticks } = FORMS;
  const { pairs, bytes, cycles, szxy, szxyp, hvc, incFlags, decFlags } = TABLES;
  let program = BOARD;
  let programPage = NO_PAGE;

  instructions: while (now < end) {
    if ((pc ^ programPage) > 0xfc) {
      program = pages[pc >> 8];
      if (program === BOARD || marks[pc] !== 0) break;
      if ((pc & 0xff) > 0xfc && (pc > 0xff00 || pages[(pc >> 8) + 1] !== program + PAGE_SIZE)) break;
      programPage = markedPages[pc >> 8] === 0 ? pc & 0xff00 : NO_PAGE;
    }
    const at = (program & OFFSET) | (pc & 0xff);
    let opcode = memory[at];
    let n = 0;
    let address = 0;
    let target = -1;
    /** PROGRAM and DATA, where they are contended. Such a page's entry is negative, so its sign makes a mask. */
    let contended = (program >> 31) & PROGRAM;

    if (hasOperands[opcode] !== 0) {
      let operand = (at + 1) | 0;
      if (op[opcode] === PREFIX) {
        opcode = (constant[opcode] + memory[operand]) | 0;
        operand = (at + 2) | 0;
        if (op[opcode] === PREFIX) opcode = (constant[opcode] + memory[at + 3]) | 0;
      }
      n = pairs[Pair.N] = memory[operand] | (memory[(operand + 1) | 0] << 8);
      if (pointer[opcode] !== Pair.None) {
        address = (pairs[pointer[opcode]] + displacement[opcode]) & 0xffff;
        if (opcode >= AFTER_DD) address = (address + ((n << 24) >> 24)) & 0xffff;
        const page = pages[address >> 8];
        if (page === BOARD || (address & 0xff) + wide[opcode] > 0xff) break;
        if (stored[opcode] !== 0) {
          target = pages[WRITES + (address >> 8)];
          if (target === BOARD) break;
          target = (target & OFFSET) | (address & 0xff);
        }
        const source = (page & OFFSET) | (address & 0xff);
        pairs[Pair.M] = memory[source] | (memory[(source + wide[opcode]) | 0] << 8);
        if (opcode >= AFTER_DD) memptr = address;
        contended |= (page >> 31) & DATA;
      }
    }

    let next = (pc + length[opcode]) & 0xffff;
    const a = bytes[Byte.A];
    const f = bytes[Byte.F];
    let value: number;
    let result: number;
    switch (op[opcode]) {
      case UNKNOWN:
        break instructions;
      case NOP:
        break;
      case MOVE:
        bytes[to[opcode]] = bytes[from[opcode]];
        break;
      case LOAD_A:
        bytes[Byte.A] = bytes[Byte.M];
        memptr = (address + 1) & 0xffff;
        break;
      case STORE_A:
        bytes[Byte.M] = a;
        memptr = (a << 8) | ((address + 1) & 0xff);
        break;
      case MOVE_PAIR:
        pairs[to[opcode]] = pairs[from[opcode]];
        break;
      case TRANSFER_PAIR:
        pairs[to[opcode]] = pairs[from[opcode]];
        memptr = (address + 1) & 0xffff;
        break;
      case PUSH:
        pairs[Pair.M] = pairs[from[opcode]];
        pairs[Pair.SP] = address;
        break;
      case POP:
        pairs[to[opcode]] = pairs[Pair.M];
        pairs[Pair.SP] = address + 2;
        break;
      case EXCHANGE:
        result = pairs[to[opcode]];
        pairs[to[opcode]] = pairs[from[opcode]];
        pairs[from[opcode]] = result;
        break;
      case EXCHANGE_STACK:
        memptr = pairs[Pair.M];
        pairs[Pair.M] = pairs[Pair.HL];
        pairs[Pair.HL] = memptr;
        break;
      case EXX:
        for (let pair = 0; pair < 3; pair++) {
          result = pairs[Pair.BC + pair];
          pairs[Pair.BC + pair] = pairs[Pair.AlternateBC + pair];
          pairs[Pair.AlternateBC + pair] = result;
        }
        break;
      case ADD:
        value = bytes[from[opcode]];
        bytes[Byte.A] = result = a + value + (f & constant[opcode]);
        bytes[Byte.F] = szxy[result & 0xff] | hvc[a ^ value ^ result];
        break;
      case SUB:
        value = bytes[from[opcode]];
        bytes[Byte.A] = result = a - value - (f & constant[opcode]);
        bytes[Byte.F] = szxy[result & 0xff] | hvc[(a ^ value ^ result) & 0x1ff] | SUBTRACT;
        break;
      case AND:
        bytes[Byte.F] = szxyp[(bytes[Byte.A] = a & bytes[from[opcode]])] | HALF;
        break;
      case XOR:
        bytes[Byte.F] = szxyp[(bytes[Byte.A] = a ^ bytes[from[opcode]])];
        break;
      case OR:
        bytes[Byte.F] = szxyp[(bytes[Byte.A] = a | bytes[from[opcode]])];
        break;
      case CP:
        value = bytes[from[opcode]];
        result = a - value;
        bytes[Byte.F] = (szxy[result & 0xff] & ~XY) | (value & XY) | hvc[(a ^ value ^ result) & 0x1ff] | SUBTRACT;
        break;
      case INC:
        bytes[Byte.F] = (f & CARRY) | incFlags[(bytes[to[opcode]] = (bytes[from[opcode]] + 1) & 0xff)];
        break;
      case DEC:
        bytes[Byte.F] = (f & CARRY) | decFlags[(bytes[to[opcode]] = (bytes[from[opcode]] - 1) & 0xff)];
        break;
      case STEP_PAIR:
        pairs[to[opcode]] += constant[opcode];
        break;
      case ADD_PAIR: {
        const hl = pairs[Pair.HL];
        const addend = pairs[from[opcode]];
        pairs[Pair.HL] = result = hl + addend;
        const carries = hvc[(hl ^ addend ^ result) >> 8] & (HALF | CARRY);
        bytes[Byte.F] = (f & (SIGN | ZERO | PARITY)) | ((result >> 8) & XY) | carries;
        memptr = (hl + 1) & 0xffff;
        break;
      }
      case CARRY_PAIR: {
        const hl = pairs[Pair.HL];
        value = pairs[from[opcode]];
        pairs[Pair.HL] = result = constant[opcode] === SUBTRACT ? hl - value - (f & CARRY) : hl + value + (f & CARRY);
        const signAndZero = (result & 0xffff) === 0 ? ZERO : (result >> 8) & (SIGN | XY);
        bytes[Byte.F] = signAndZero | hvc[((hl ^ value ^ result) >> 8) & 0x1ff] | constant[opcode];
        memptr = (hl + 1) & 0xffff;
        break;
      }
      case CPL:
        bytes[Byte.A] = ~a;
        bytes[Byte.F] = (f & ~XY) | (~a & XY) | HALF | SUBTRACT;
        break;
      case SET_CARRY:
        value = last < 0 ? HIDDEN.q : f & setsFlags[last];
        bytes[Byte.F] = (f & (SIGN | ZERO | PARITY)) | (((value ^ f) | a) & XY) | (f & constant[opcode] ? HALF : CARRY);
        break;
      case SHIFT: {
        value = bytes[from[opcode]];
        const shiftedIn = (value | ((f & CARRY) << 8) | 0x200) & constant[opcode] ? 1 : 0;
        // The bit that is shifted out goes to bit 8. The one-byte rotates leave S, Z and P alone.
        result = opcode & RIGHTWARDS ? ((value & 1) << 8) | (shiftedIn << 7) | (value >> 1) : (value << 1) | shiftedIn;
        const kept = opcode < AFTER_CB ? SIGN | ZERO | PARITY : 0;
        bytes[to[opcode]] = result;
        bytes[Byte.F] = (f & kept) | (szxyp[result & 0xff] & ~kept) | (result >> 8);
        break;
      }
      case BIT:
        value = bytes[from[opcode]];
        result = from[opcode] === Byte.M ? memptr >> 8 : value;
        bytes[Byte.F] = (f & CARRY) | HALF | (szxyp[value & constant[opcode]] & ~XY) | (result & XY);
        break;
      case RES:
        bytes[to[opcode]] &= ~constant[opcode];
        break;
      case SET:
        bytes[to[opcode]] |= constant[opcode];
        break;
      case JR: {
        if ((f & tested[opcode]) !== wanted[opcode]) {
          opcode |= NOT_TAKEN;
          break;
        }
        const offset = (n << 24) >> 24;
        next = memptr = (next + offset) & 0xffff;
        if (offset !== DELAY_OFFSET || opcode !== JR_NZ || contended !== 0 || (pc & 0xff) === 0) break;
        // All but the last turn of a delay loop are passed over. That one sets the flags.
        const body = memory[at - 1];
        const count = bytes[to[body]];
        const room = ((end - now) / DELAY_TICKS) | 0;
        const turns = (count < room ? count : room) - 1;
        if (op[body] !== DEC || pointer[body] !== Pair.None || marks[next] !== 0 || turns <= 0) break;
        bytes[to[body]] = count - turns;
        now += turns * DELAY_TICKS;
        refreshCount += 2 * turns;
        break;
      }
      case DJNZ:
        if ((bytes[Byte.B] = (bytes[Byte.B] - 1) & 0xff) === 0) opcode |= NOT_TAKEN;
        else next = memptr = (next + ((n << 24) >> 24)) & 0xffff;
        break;
      case JP:
        memptr = n;
        if ((f & tested[opcode]) === wanted[opcode]) next = n;
        break;
      case JP_HL:
        next = pairs[Pair.HL];
        break;
      case CALL:
        memptr = length[opcode] === 1 ? constant[opcode] : n;
        if ((f & tested[opcode]) !== wanted[opcode]) {
          opcode |= NOT_TAKEN;
          target = -1;
        } else {
          pairs[Pair.M] = next;
          pairs[Pair.SP] = address;
          next = memptr;
        }
        break;
      case RET:
        if ((f & tested[opcode]) !== wanted[opcode]) opcode |= NOT_TAKEN;
        else {
          next = memptr = pairs[Pair.M];
          pairs[Pair.SP] = address + 2;
        }
        break;
    }

    if (target >= 0) {
      memory[(target + wide[opcode]) | 0] = bytes[Byte.M + 1];
      memory[target] = bytes[Byte.M];
    }
    pc = next;
    last = opcode;
    refreshCount = (refreshCount + fetches[opcode]) | 0;
    if (contended === 0) now = (now + ticks[opcode]) | 0;
    else {
      for (let index = opcode * MOST_CYCLES, cycle = cycles[index]; cycle !== 0; cycle = cycles[++index]) {
        now = (now + (cycle & contended ? stalls[now] : 0) + (cycle & LENGTH)) | 0;
      }
    }
  }

  HIDDEN.pc = pc;
  HIDDEN.memptr = memptr;
  HIDDEN.refreshCount = refreshCount & 0x7f;
  if (last >= 0) HIDDEN.q = bytes[Byte.F] & setsFlags[last];
  return now;
}

function takeRegisters(cpu: Z80): void {
  HIDDEN.pc = cpu.pc;
  HIDDEN.memptr = cpu.memptr;
  HIDDEN.refreshCount = cpu.refreshCount;
  HIDDEN.q = cpu.q;
  PAIRS[Pair.AF] = cpu.af;
  PAIRS[Pair.BC] = cpu.bc;
  PAIRS[Pair.DE] = cpu.de;
  PAIRS[Pair.HL] = cpu.hl;
  PAIRS[Pair.SP] = cpu.sp;
  PAIRS[Pair.IX] = cpu.ix;
  PAIRS[Pair.IY] = cpu.iy;
  PAIRS[Pair.AlternateAF] = cpu.alternateAf;
  PAIRS[Pair.AlternateBC] = cpu.alternateBc;
  PAIRS[Pair.AlternateDE] = cpu.alternateDe;
  PAIRS[Pair.AlternateHL] = cpu.alternateHl;
}

function returnRegisters(cpu: Z80): void {
  cpu.pc = HIDDEN.pc;
  cpu.memptr = HIDDEN.memptr;
  cpu.refreshCount = HIDDEN.refreshCount;
  cpu.q = HIDDEN.q;
  cpu.af = PAIRS[Pair.AF];
  cpu.bc = PAIRS[Pair.BC];
  cpu.de = PAIRS[Pair.DE];
  cpu.hl = PAIRS[Pair.HL];
  cpu.sp = PAIRS[Pair.SP];
  cpu.alternateAf = PAIRS[Pair.AlternateAF];
  cpu.alternateBc = PAIRS[Pair.AlternateBC];
  cpu.alternateDe = PAIRS[Pair.AlternateDE];
  cpu.alternateHl = PAIRS[Pair.AlternateHL];
}
