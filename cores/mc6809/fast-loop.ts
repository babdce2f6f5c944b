// The 6809's fast loop, of which forms.ts says more.
import { BOARD, offsetOf, PAGE_SIZE, WRITES } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { type Form, NO_PAGE, rehearsal, setForm, type Surroundings } from "../forms.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { CARRY, HALF_CARRY, NEGATIVE, OVERFLOW, ZERO } from "./flags.ts";
import type { Mc6809 } from "./mc6809.ts";

// prettier-ignore
const UNKNOWN = 0, PREFIX = 1, MOVE = 2, ADD = 3, SUB = 4, AND = 5, EOR = 6, OR = 7, COM = 8, SHIFT_RIGHT = 9,
  MOVE16 = 10, ADD16 = 11, SUB16 = 12, LEA = 13, ABX = 14, BRANCH = 15, LONG_BRANCH = 16, JMP = 17, JSR = 18, RTS = 19,
  PSHS = 20, PULS = 21, TFR = 22;
// prettier-ignore
const INHERENT = 0, DIRECT = 1, INDEXED = 2, EXTENDED = 3, RELATIVE = 4, LONG_RELATIVE = 5, STACK = 6;

// While the loop runs the registers lie in one small array, so that an instruction can name them by number. With
// them lie N, the byte after the opcode; M, what it reads from memory or will write there; and some constants.
// prettier-ignore
const Word = { D: 0, X: 1, Y: 2, U: 3, S: 4, N: 5, M: 6, Offset: 7, Zero: 8, One: 9, PC: 10, Nowhere: 11,
  CC: 12 } as const;
// prettier-ignore
const Byte = { B: 0, A: 1, N: 11, M: 12, Offset: 15, Zero: 16, One: 18, Nowhere: 22 } as const;
const WORDS = new Uint16Array(new ArrayBuffer(32));
WORDS[Word.One] = 1;

const [AFTER_10, AFTER_11] = [0x100, 0x200];
const column = (): Int16Array => new Int16Array(0x300);
const FORMS = {
  op: column(),
  mode: column(),
  /** With its prefix, but with nothing that an indexed postbyte or a taken long branch adds. */
  length: column(),
  cycles: column(),
  to: column(),
  left: column(),
  right: column(),
  /** The flags that an operation on bytes sets. */
  flags: column(),
  /** 1 if its address is read, 1 if it is written, and 1 if what is there is a word. */
  reads: column(),
  stores: column(),
  wide: column(),
  /**
   * The flag that is added in, or that LEA sets. For a shift, the bit that comes in, of which bit 8 is the carry. For a
   * branch, a bit for each state of N, Z, V and C in which it is taken. For a prefix, its page.
   */
  constant: column(),
};
type Details = Form<typeof FORMS>;

function define(opcode: number, op: number, mode: number, length: number, cycles: number, details?: Details): void {
  const prefix = opcode < AFTER_10 ? 0 : 1;
  setForm(FORMS, opcode, { op, mode, length: prefix + length, cycles: prefix + cycles, ...details });
}

/** `cycles` follow the finding of the address. */
function defineInMemory([direct, indexed, extended]: number[], op: number, cycles: number, details: Details): void {
  define(direct, op, DIRECT, 2, 3 + cycles, { ...details, reads: 1 });
  define(indexed, op, INDEXED, 2, 2 + cycles, { ...details, reads: 1 });
  define(extended, op, EXTENDED, 3, 4 + cycles, { ...details, reads: 1 });
}

const rowsAfter = (immediate: number): number[] => [immediate + 0x10, immediate + 0x20, immediate + 0x30];
const NZV = NEGATIVE | ZERO | OVERFLOW;
const NZVC = NZV | CARRY;
const NZC = NEGATIVE | ZERO | CARRY;

// prettier-ignore
for (const [low, op, details] of [
  /* NEG */ [0x0, SUB, { flags: NZVC, left: Byte.Zero }],
  /* COM */ [0x3, COM, { flags: NZVC }],
  /* LSR */ [0x4, SHIFT_RIGHT, { flags: NZC }],
  /* ROR */ [0x6, SHIFT_RIGHT, { flags: NZC, constant: 0x100 }],
  /* ASR */ [0x7, SHIFT_RIGHT, { flags: NZC, constant: 0x80 }],
  /* ASL */ [0x8, ADD, { flags: NZVC }],
  /* ROL */ [0x9, ADD, { flags: NZVC, constant: CARRY }],
  /* DEC */ [0xa, SUB, { flags: NZV, right: Byte.One }],
  /* INC */ [0xc, ADD, { flags: NZV, right: Byte.One }],
  /* TST */ [0xd, MOVE, { flags: NZV, stores: 0 }],
  /* CLR */ [0xf, MOVE, { flags: NZVC, right: Byte.Zero }],
] as const) {
  const on = (byte: number): Details => ({ to: byte, left: byte, right: byte, stores: Number(byte === Byte.M), ...details });
  define(0x40 + low, op, INHERENT, 1, 2, on(Byte.A));
  define(0x50 + low, op, INHERENT, 1, 2, on(Byte.B));
  defineInMemory([low, 0x60 + low, 0x70 + low], op, 3, on(Byte.M));
}
// prettier-ignore
for (const [row, left] of [[0x80, Byte.A], [0xc0, Byte.B]]) {
  for (const [low, op, details] of [
    /* SUB */ [0x0, SUB, { flags: NZVC }],
    /* CMP */ [0x1, SUB, { flags: NZVC, to: Byte.Nowhere }],
    /* SBC */ [0x2, SUB, { flags: NZVC, constant: CARRY }],
    /* AND */ [0x4, AND, { flags: NZV }],
    /* BIT */ [0x5, AND, { flags: NZV, to: Byte.Nowhere }],
    /* LD  */ [0x6, MOVE, { flags: NZV }],
    /* EOR */ [0x8, EOR, { flags: NZV }],
    /* ADC */ [0x9, ADD, { flags: NZVC | HALF_CARRY, constant: CARRY }],
    /* OR  */ [0xa, OR, { flags: NZV }],
    /* ADD */ [0xb, ADD, { flags: NZVC | HALF_CARRY }],
  ] as const) {
    define(row + low, op, INHERENT, 2, 2, { to: left, left, right: Byte.N, ...details });
    defineInMemory(rowsAfter(row + low), op, 1, { to: left, left, right: Byte.M, ...details });
  }
  /* ST */ defineInMemory(rowsAfter(row + 0x7), MOVE, 1, { flags: NZV, to: Byte.M, right: left, stores: 1 });
}
// prettier-ignore
for (const [opcode, op, left, to = left] of [
  /* SUBD */ [0x83, SUB16, Word.D],
  /* ADDD */ [0xc3, ADD16, Word.D],
  /* CMPD */ [AFTER_10 + 0x83, SUB16, Word.D, Word.Nowhere],
  /* CMPX */ [0x8c, SUB16, Word.X, Word.Nowhere],
  /* CMPY */ [AFTER_10 + 0x8c, SUB16, Word.Y, Word.Nowhere],
  /* CMPU */ [AFTER_11 + 0x83, SUB16, Word.U, Word.Nowhere],
  /* LDD  */ [0xcc, MOVE16, Word.D],
  /* LDX  */ [0x8e, MOVE16, Word.X],
  /* LDY  */ [AFTER_10 + 0x8e, MOVE16, Word.Y],
  /* LDU  */ [0xce, MOVE16, Word.U],
]) {
  const cycles = op === MOVE16 ? 2 : 3;
  // An immediate word is an extended address that is not read.
  define(opcode, op, EXTENDED, 3, 1 + cycles, { to, left, right: Word.M });
  defineInMemory(rowsAfter(opcode), op, cycles, { to, left, right: Word.M, wide: 1 });
  // Each load is followed by its store.
  if (op === MOVE16) defineInMemory(rowsAfter(opcode + 1), op, cycles, { to: Word.M, right: left, wide: 1, stores: 1 });
}

const isLess = (flags: number): number => ((flags >> 3) ^ (flags >> 1)) & 1;
/** BRN, BLS, BCS, BEQ, BVS, BMI, BLT and BLE. Each follows its opposite. */
const CONDITIONS: readonly ((flags: number) => number)[] = [
  () => 0,
  (flags) => flags & (CARRY | ZERO),
  (flags) => flags & CARRY,
  (flags) => flags & ZERO,
  (flags) => flags & OVERFLOW,
  (flags) => flags & NEGATIVE,
  isLess,
  (flags) => isLess(flags) | (flags & ZERO),
];
for (let low = 0; low < 0x10; low++) {
  let constant = 0;
  for (let flags = 0; flags < 0x10; flags++)
    if (Math.sign(CONDITIONS[low >> 1](flags)) === (low & 1)) constant |= 1 << flags;
  define(0x20 + low, BRANCH, INHERENT, 2, 3, { constant });
  define(AFTER_10 + 0x20 + low, LONG_BRANCH, LONG_RELATIVE, 3, 4, { constant });
}

// A jump is treated as reading its target. The loop so leaves plain memory only after a dead cycle, and need not
// keep track of the data bus.
defineInMemory([0x0e, 0x6e, 0x7e], JMP, 0, {});
defineInMemory(rowsAfter(0x8d), JSR, 4, {});
// prettier-ignore
for (const [opcode, op, mode, length, cycles, details] of [
  /* prefix */ [0x10, PREFIX, INHERENT, 1, 1, { constant: AFTER_10 }],
  /* prefix */ [0x11, PREFIX, INHERENT, 1, 1, { constant: AFTER_11 }],
  /* LBRA   */ [0x16, JMP, LONG_RELATIVE, 3, 5, { reads: 1 }],
  /* LBSR   */ [0x17, JSR, LONG_RELATIVE, 3, 9, { reads: 1 }],
  /* TFR    */ [0x1f, TFR, INHERENT, 2, 6],
  /* LEAX   */ [0x30, LEA, INDEXED, 2, 3, { constant: ZERO, to: Word.X }],
  /* LEAY   */ [0x31, LEA, INDEXED, 2, 3, { constant: ZERO, to: Word.Y }],
  /* LEAS   */ [0x32, LEA, INDEXED, 2, 3, { to: Word.S }],
  /* LEAU   */ [0x33, LEA, INDEXED, 2, 3, { to: Word.U }],
  /* PSHS   */ [0x34, PSHS, INHERENT, 2, 5],
  /* PULS   */ [0x35, PULS, INHERENT, 2, 5],
  /* RTS    */ [0x39, RTS, STACK, 1, 5, { reads: 1, wide: 1 }],
  /* ABX    */ [0x3a, ABX, INHERENT, 1, 3],
  /* BSR    */ [0x8d, JSR, RELATIVE, 2, 7, { reads: 1 }],
] as const) define(opcode, op, mode, length, cycles, details);

/** By its postbyte, an indexed address is the sum of a register, an offset, a signed byte and a word. */
const INDEXING = {
  offset: column(),
  byte: column(),
  word: column(),
  /** What is added to the register afterwards. */
  step: column(),
  extraLength: column(),
  /** 0 for the indirect modes and those from PC, which are left out. */
  extraCycles: column(),
};
// prettier-ignore
const LONG_FORMS: Readonly<Record<number, Form<typeof INDEXING>>> = {
  /* ,R+   */ 0x0: { extraCycles: 3, step: 1 },
  /* ,R++  */ 0x1: { extraCycles: 4, step: 2 },
  /* ,-R   */ 0x2: { extraCycles: 3, step: -1, offset: -1 },
  /* ,--R  */ 0x3: { extraCycles: 4, step: -2, offset: -2 },
  /* ,R    */ 0x4: { extraCycles: 1 },
  /* B,R   */ 0x5: { extraCycles: 2, byte: Byte.B },
  /* A,R   */ 0x6: { extraCycles: 2, byte: Byte.A },
  /* n8,R  */ 0x8: { extraCycles: 2, byte: Byte.Offset, extraLength: 1 },
  /* n16,R */ 0x9: { extraCycles: 5, word: Word.Offset, extraLength: 2 },
  /* D,R   */ 0xb: { extraCycles: 5, word: Word.D },
};

/** Postbytes of TFR. Its codes for D, X, Y, U and S are their places among the words. */
const [A_TO_B, B_TO_A] = [0x89, 0x98];
/** The loop leaves out a push or pull of CC or DP. */
const CC_OR_DP = 0x09;
const PULLS_PC = 0x80;
/** For each postbyte of a push or pull, a count and then which bytes it stacks, from the lowest address up. */
const STACKED_ROW = 0x10;
const STACKED = new Uint8Array(0x100 * STACKED_ROW);
const STACKABLE = [
  [],
  [Byte.A],
  [Byte.B],
  [],
  ...[Word.X, Word.Y, Word.U, Word.PC].map((word) => [2 * word + 1, 2 * word]),
];

for (let postbyte = 0; postbyte < 0x100; postbyte++) {
  const details = postbyte & 0x80 ? LONG_FORMS[postbyte & 0x1f] : { extraCycles: 2, offset: (postbyte << 27) >> 27 };
  setForm(INDEXING, postbyte, { byte: Byte.Zero, word: Word.Zero, ...details });
  const stacked = STACKABLE.filter((_, bit) => (postbyte >> bit) & 1).flat();
  STACKED.set([stacked.length, ...stacked], postbyte * STACKED_ROW);
}

const TABLES = {
  words: WORDS,
  bytes: new Uint8Array(WORDS.buffer),
  stacked: STACKED,
  /** N and Z, by the result. */
  nz: Uint8Array.from({ length: 0x100 }, (_, value) => (value === 0 ? ZERO : (value >> 4) & NEGATIVE)),
  /** H, V and C, by the carry or borrow into each of nine bits. */
  hvc: Uint8Array.from(
    { length: 0x200 },
    (_, carries) => ((carries << 1) & HALF_CARRY) | (((carries >> 6) ^ (carries >> 7)) & OVERFLOW) | (carries >> 8),
  ),
};
/** Carries that set C and clear V. */
const CARRY_ALONE = 0x180;

/**
 * Runs towards the clock's deadline, and stops before a marked address. No interrupt may be due, and dead cycles must
 * be plain. False if it ran nothing.
 */
export function runFast(cpu: Mc6809, { marks, markedPages }: Watchpoints): boolean {
  const { clock, accessTicks, memory, fastPages: pages } = cpu.bus;
  if (FORMS.op[memory[offsetOf(pages[cpu.pc >> 8], cpu.pc)]] === UNKNOWN) return false;
  WORDS[Word.D] = cpu.d;
  WORDS[Word.X] = cpu.x;
  WORDS[Word.Y] = cpu.y;
  WORDS[Word.U] = cpu.u;
  WORDS[Word.S] = cpu.s;
  WORDS[Word.PC] = cpu.pc;
  WORDS[Word.CC] = cpu.cc;
  const end = clock.cyclesToRun(clock.now, NEVER, accessTicks);
  const cycles = loop({ memory, pages, marks, markedPages }, cpu.dp << 8, end);
  clock.now += cycles * accessTicks;
  cpu.d = WORDS[Word.D];
  cpu.x = WORDS[Word.X];
  cpu.y = WORDS[Word.Y];
  cpu.u = WORDS[Word.U];
  cpu.s = WORDS[Word.S];
  cpu.pc = WORDS[Word.PC];
  cpu.cc = WORDS[Word.CC];
  return cycles > 0;
}

/** Every opcode, and then every postbyte of TFR, PSHS, PULS and an indexed LDA. */
export const rehearse = rehearsal([[], [], [], [0x10], [0x1f], [0x34], [0x35], [0xa6]], (pc, surroundings) => {
  WORDS.fill(pc >> 1, Word.D, Word.N);
  WORDS[Word.PC] = pc;
  loop(surroundings, 0, 1);
});

/** Returns how many cycles it ran for. */
function loop({ memory, pages, marks, markedPages }: Surroundings, directPage: number, end: number): number {
  const { op, mode, length, cycles: cyclesOf, to, left, right, flags, reads, stores, wide, constant } = FORMS;
  const { offset, byte, word, step, extraLength, extraCycles } = INDEXING;
  const { words, bytes, stacked, nz, hvc } = TABLES;
  let pc = words[Word.PC];
  let cc = words[Word.CC];
  let now = 0;
  let program = BOARD;
  let programPage = NO_PAGE;

  instructions: while (now < end) {
    // Even the bytes that the longest instruction looks ahead at must be in the page, or in one that follows on.
    if ((pc ^ programPage) > 0xfa) {
      program = pages[pc >> 8];
      if (program < 0 || marks[pc] !== 0) break;
      if ((pc & 0xff) > 0xfa && (pc > 0xff00 || pages[(pc >> 8) + 1] !== program + PAGE_SIZE)) break;
      programPage = markedPages[pc >> 8] === 0 ? pc & 0xff00 : NO_PAGE;
    }
    let at = program | (pc & 0xff);
    let opcode = memory[at];
    if (op[opcode] === PREFIX) opcode = (constant[opcode] + memory[++at]) | 0;
    const postbyte = (bytes[Byte.N] = memory[(at + 1) | 0]);
    let next = (pc + length[opcode]) | 0;
    let cycles = cyclesOf[opcode];
    let address = 0;
    let target = 0;

    if (mode[opcode] !== INHERENT) {
      const register = Word.X + ((postbyte >> 5) & 3);
      let stepped = 0;
      if (mode[opcode] === DIRECT) address = directPage | postbyte;
      else if (mode[opcode] === INDEXED) {
        if (extraCycles[postbyte] === 0) break;
        if (extraLength[postbyte] !== 0) words[Word.Offset] = (memory[at + 2] << 8) | memory[at + 3];
        const added = offset[postbyte] + ((bytes[byte[postbyte]] << 24) >> 24) + words[word[postbyte]];
        address = (words[register] + added) & 0xffff;
        stepped = step[postbyte];
        next = (next + extraLength[postbyte]) | 0;
        cycles = (cycles + extraCycles[postbyte]) | 0;
      } else if (mode[opcode] === STACK) address = words[Word.S];
      else if (mode[opcode] === RELATIVE) address = (next + ((postbyte << 24) >> 24)) & 0xffff;
      else {
        address = words[Word.M] = (postbyte << 8) | memory[(at + 2) | 0];
        if (mode[opcode] === LONG_RELATIVE) address = (next + address) & 0xffff;
      }

      if (reads[opcode] !== 0) {
        const page = pages[address >> 8];
        if (page < 0 || (address & 0xff) + wide[opcode] > 0xff) break;
        const source = page | (address & 0xff);
        words[Word.M] = (memory[source] << 8) | memory[(source + wide[opcode]) | 0];
      }
      if (stores[opcode] !== 0) {
        target = pages[WRITES + (address >> 8)] | (address & 0xff);
        if (target < 0) break;
      }
      if (stepped !== 0) {
        // A call may yet find that it cannot push.
        if (op[opcode] === JSR) break;
        words[register] += stepped;
      }
    }

    if (flags[opcode] !== 0) {
      const one = bytes[left[opcode]];
      const other = bytes[right[opcode]];
      let result = other;
      let carries = 0;
      // prettier-ignore
      switch (op[opcode]) {
        case MOVE: break;
        case ADD:  result = one + other + (cc & constant[opcode]); carries = one ^ other ^ result; break;
        case SUB:  result = one - other - (cc & constant[opcode]); carries = one ^ other ^ result; break;
        case AND:  result = one & other; break;
        case EOR:  result = one ^ other; break;
        case OR:   result = one | other; break;
        case COM:  result = ~one; carries = CARRY_ALONE; break;
        case SHIFT_RIGHT:
          result = (one >> 1) | ((one | (cc << 8)) & constant[opcode] ? 0x80 : 0);
          carries = one << 8;
          break;
      }
      bytes[to[opcode]] = result;
      cc ^= (cc ^ (nz[result & 0xff] | hvc[carries & 0x1ff])) & flags[opcode];
    } else {
      const s = words[Word.S];
      switch (op[opcode]) {
        case UNKNOWN:
          break instructions;
        case MOVE16: {
          const value = (words[to[opcode]] = words[right[opcode]]);
          cc = (cc & ~NZV) | (value === 0 ? ZERO : (value >> 12) & NEGATIVE);
          break;
        }
        case ADD16:
        case SUB16: {
          const one = words[left[opcode]];
          const other = words[right[opcode]];
          const total = (words[to[opcode]] = op[opcode] === ADD16 ? one + other : one - other);
          const signAndZero = (total & 0xffff) === 0 ? ZERO : (total >> 12) & NEGATIVE;
          cc = (cc & ~NZVC) | signAndZero | (hvc[((one ^ other ^ total) >> 8) & 0x1ff] & NZVC);
          break;
        }
        case LEA:
          words[to[opcode]] = address;
          cc = address === 0 ? cc | constant[opcode] : cc & ~constant[opcode];
          break;
        case TFR:
          if (postbyte >> 4 <= Word.S && (postbyte & 0x0f) <= Word.S) words[postbyte & 0x0f] = words[postbyte >> 4];
          else if (postbyte === A_TO_B) bytes[Byte.B] = bytes[Byte.A];
          else if (postbyte === B_TO_A) bytes[Byte.A] = bytes[Byte.B];
          else break instructions;
          break;
        case ABX:
          words[Word.X] += bytes[Byte.B];
          break;
        case BRANCH:
          if ((constant[opcode] >> (cc & NZVC)) & 1) next = (next + ((postbyte << 24) >> 24)) & 0xffff;
          break;
        case LONG_BRANCH:
          if (((constant[opcode] >> (cc & NZVC)) & 1) === 0) break;
          next = address;
          cycles++;
          break;
        case JMP:
          next = address;
          break;
        case JSR:
          target = pages[WRITES + (s >> 8)] | (s & 0xff);
          if (target < 0 || (s & 0xff) < 2) break instructions;
          memory[target - 1] = next;
          memory[target - 2] = next >> 8;
          words[Word.S] = s - 2;
          next = address;
          break;
        case RTS:
          next = words[Word.M];
          words[Word.S] = s + 2;
          break;
        case PSHS: {
          const row = postbyte * STACKED_ROW;
          const count = stacked[row];
          target = pages[WRITES + (s >> 8)] | (s & 0xff);
          if ((target | pages[s >> 8]) < 0 || (s & 0xff) < count || postbyte & CC_OR_DP) break instructions;
          words[Word.PC] = next;
          words[Word.S] = s - count;
          for (let index = count; index > 0; index--) memory[--target] = bytes[stacked[row + index]];
          cycles += count;
          break;
        }
        case PULS: {
          const row = postbyte * STACKED_ROW;
          const count = stacked[row];
          let source = pages[s >> 8] | (s & 0xff);
          if (source < 0 || (s & 0xff) + count > 0xff || postbyte & CC_OR_DP) break instructions;
          if (postbyte & PULLS_PC && pages[memory[source + count - 2]] === BOARD) break instructions;
          words[Word.PC] = next;
          words[Word.S] = s + count;
          for (let index = 1; index <= count; index++) bytes[stacked[row + index]] = memory[source++];
          next = words[Word.PC];
          cycles += count;
          break;
        }
      }
    }

    if (stores[opcode] !== 0) {
      memory[target] = bytes[Byte.M + 1];
      memory[(target + wide[opcode]) | 0] = bytes[Byte.M];
    }
    pc = next;
    now = (now + cycles) | 0;
  }

  words[Word.PC] = pc;
  words[Word.CC] = cc;
  return now;
}
