// What the 6809's fast loop knows of the opcodes that it has no case for: an addressing mode, and an operation.
import { CARRY, HALF_CARRY, NEGATIVE, OVERFLOW, ZERO } from "./flags.ts";

// prettier-ignore
export const Op = { Unknown: 0, Move: 1, Add: 2, Sub: 3, And: 4, Eor: 5, Or: 6, Com: 7, ShiftRight: 8, Move16: 9, Add16: 10,
  Sub16: 11, Lea: 12, LongBranch: 13, Jmp: 14, Jsr: 15 } as const;
export const Mode = { Inherent: 0, Direct: 1, Indexed: 2, Extended: 3, Relative: 4, LongRelative: 5 } as const;

// While the loop runs the registers lie in one small array, so that an instruction can name them by number. With
// them lie N, the byte after the opcode; M, what it reads from memory or will write there; and some constants.
// prettier-ignore
export const Word = { D: 0, X: 1, Y: 2, U: 3, S: 4, N: 5, M: 6, Offset: 7, Zero: 8, One: 9, PC: 10, Nowhere: 11,
  CC: 12 } as const;
// prettier-ignore
export const Byte = { B: 0, A: 1, N: 11, M: 12, Offset: 15, Zero: 16, One: 18, Nowhere: 22 } as const;
export const WORDS = new Uint16Array(new ArrayBuffer(32));
WORDS[Word.One] = 1;

const [AFTER_10, AFTER_11] = [0x100, 0x200];
const column = (): Int16Array => new Int16Array(0x300);
export const FORMS = {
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
   * branch, a bit for each state of N, Z, V and C in which it is taken.
   */
  constant: column(),
};
type Columns = Readonly<Record<string, Int16Array>>;
type Row<Table extends Columns> = { readonly [Fact in keyof Table]?: number };
type Details = Row<typeof FORMS>;

function setRow<Table extends Columns>(table: Table, index: number, row: Row<Table>): void {
  for (const fact in row) table[fact][index] = row[fact] ?? 0;
}

function define(opcode: number, op: number, mode: number, length: number, cycles: number, details?: Details): void {
  const prefix = opcode < AFTER_10 ? 0 : 1;
  setRow(FORMS, opcode, { op, mode, length: prefix + length, cycles: prefix + cycles, ...details });
}

/** `cycles` follow the finding of the address. */
function defineInMemory([direct, indexed, extended]: number[], op: number, cycles: number, details: Details): void {
  define(direct, op, Mode.Direct, 2, 3 + cycles, { ...details, reads: 1 });
  define(indexed, op, Mode.Indexed, 2, 2 + cycles, { ...details, reads: 1 });
  define(extended, op, Mode.Extended, 3, 4 + cycles, { ...details, reads: 1 });
}

const rowsAfter = (immediate: number): number[] => [immediate + 0x10, immediate + 0x20, immediate + 0x30];
export const NZV = NEGATIVE | ZERO | OVERFLOW;
export const NZVC = NZV | CARRY;
export const NZC = NEGATIVE | ZERO | CARRY;

// prettier-ignore
for (const [low, op, details] of [
  /* NEG */ [0x0, Op.Sub, { flags: NZVC, left: Byte.Zero }],
  /* COM */ [0x3, Op.Com, { flags: NZVC }],
  /* LSR */ [0x4, Op.ShiftRight, { flags: NZC }],
  /* ROR */ [0x6, Op.ShiftRight, { flags: NZC, constant: 0x100 }],
  /* ASR */ [0x7, Op.ShiftRight, { flags: NZC, constant: 0x80 }],
  /* ASL */ [0x8, Op.Add, { flags: NZVC }],
  /* ROL */ [0x9, Op.Add, { flags: NZVC, constant: CARRY }],
  /* DEC */ [0xa, Op.Sub, { flags: NZV, right: Byte.One }],
  /* INC */ [0xc, Op.Add, { flags: NZV, right: Byte.One }],
  /* TST */ [0xd, Op.Move, { flags: NZV, stores: 0 }],
  /* CLR */ [0xf, Op.Move, { flags: NZVC, right: Byte.Zero }],
] as const) {
  const on = (byte: number): Details => ({ to: byte, left: byte, right: byte, stores: Number(byte === Byte.M), ...details });
  define(0x40 + low, op, Mode.Inherent, 1, 2, on(Byte.A));
  define(0x50 + low, op, Mode.Inherent, 1, 2, on(Byte.B));
  defineInMemory([low, 0x60 + low, 0x70 + low], op, 3, on(Byte.M));
}
// prettier-ignore
for (const [row, left] of [[0x80, Byte.A], [0xc0, Byte.B]]) {
  for (const [low, op, details] of [
    /* SUB */ [0x0, Op.Sub, { flags: NZVC }],
    /* CMP */ [0x1, Op.Sub, { flags: NZVC, to: Byte.Nowhere }],
    /* SBC */ [0x2, Op.Sub, { flags: NZVC, constant: CARRY }],
    /* AND */ [0x4, Op.And, { flags: NZV }],
    /* BIT */ [0x5, Op.And, { flags: NZV, to: Byte.Nowhere }],
    /* LD  */ [0x6, Op.Move, { flags: NZV }],
    /* EOR */ [0x8, Op.Eor, { flags: NZV }],
    /* ADC */ [0x9, Op.Add, { flags: NZVC | HALF_CARRY, constant: CARRY }],
    /* OR  */ [0xa, Op.Or, { flags: NZV }],
    /* ADD */ [0xb, Op.Add, { flags: NZVC | HALF_CARRY }],
  ] as const) {
    define(row + low, op, Mode.Inherent, 2, 2, { to: left, left, right: Byte.N, ...details });
    defineInMemory(rowsAfter(row + low), op, 1, { to: left, left, right: Byte.M, ...details });
  }
  /* ST */ defineInMemory(rowsAfter(row + 0x7), Op.Move, 1, { flags: NZV, to: Byte.M, right: left, stores: 1 });
}
// prettier-ignore
for (const [opcode, op, left, to = left] of [
  /* SUBD */ [0x83, Op.Sub16, Word.D],
  /* ADDD */ [0xc3, Op.Add16, Word.D],
  /* CMPD */ [AFTER_10 + 0x83, Op.Sub16, Word.D, Word.Nowhere],
  /* CMPX */ [0x8c, Op.Sub16, Word.X, Word.Nowhere],
  /* CMPY */ [AFTER_10 + 0x8c, Op.Sub16, Word.Y, Word.Nowhere],
  /* CMPU */ [AFTER_11 + 0x83, Op.Sub16, Word.U, Word.Nowhere],
  /* LDD  */ [0xcc, Op.Move16, Word.D],
  /* LDX  */ [0x8e, Op.Move16, Word.X],
  /* LDY  */ [AFTER_10 + 0x8e, Op.Move16, Word.Y],
  /* LDU  */ [0xce, Op.Move16, Word.U],
]) {
  const cycles = op === Op.Move16 ? 2 : 3;
  // An immediate word is an extended address that is not read.
  define(opcode, op, Mode.Extended, 3, 1 + cycles, { to, left, right: Word.M });
  defineInMemory(rowsAfter(opcode), op, cycles, { to, left, right: Word.M, wide: 1 });
  // Each load is followed by its store.
  if (op === Op.Move16) defineInMemory(rowsAfter(opcode + 1), op, cycles, { to: Word.M, right: left, wide: 1, stores: 1 });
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
  setRow(FORMS, 0x20 + low, { constant });
  define(AFTER_10 + 0x20 + low, Op.LongBranch, Mode.LongRelative, 3, 4, { constant });
}

// A jump is treated as reading its target. The loop so leaves plain memory only after a dead cycle, and need not
// keep track of the data bus.
defineInMemory([0x0e, 0x6e, 0x7e], Op.Jmp, 0, {});
defineInMemory(rowsAfter(0x8d), Op.Jsr, 4, {});
// prettier-ignore
for (const [opcode, op, mode, length, cycles, details] of [
  /* LBRA   */ [0x16, Op.Jmp, Mode.LongRelative, 3, 5, { reads: 1 }],
  /* LBSR   */ [0x17, Op.Jsr, Mode.LongRelative, 3, 9, { reads: 1 }],
  /* LEAX   */ [0x30, Op.Lea, Mode.Indexed, 2, 3, { constant: ZERO, to: Word.X }],
  /* LEAY   */ [0x31, Op.Lea, Mode.Indexed, 2, 3, { constant: ZERO, to: Word.Y }],
  /* LEAS   */ [0x32, Op.Lea, Mode.Indexed, 2, 3, { to: Word.S }],
  /* LEAU   */ [0x33, Op.Lea, Mode.Indexed, 2, 3, { to: Word.U }],
  /* BSR    */ [0x8d, Op.Jsr, Mode.Relative, 2, 7, { reads: 1 }],
] as const) define(opcode, op, mode, length, cycles, details);

/** By its postbyte, an indexed address is the sum of a register, an offset, a signed byte and a word. */
export const INDEXING = {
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
const LONG_FORMS: Readonly<Record<number, Row<typeof INDEXING>>> = {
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

/** For each postbyte of a push or pull, a count and then which bytes it stacks, from the lowest address up. */
export const STACKED_ROW = 0x10;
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
  setRow(INDEXING, postbyte, { byte: Byte.Zero, word: Word.Zero, ...details });
  const stacked = STACKABLE.filter((_, bit) => (postbyte >> bit) & 1).flat();
  STACKED.set([stacked.length, ...stacked], postbyte * STACKED_ROW);
}

export const TABLES = {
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
