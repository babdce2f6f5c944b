// What the 6502's fast loop knows of each opcode: where its operand is, and which cycles it takes.

/** The flags of an addressing mode. */
export const BY_X = 0x01;
export const BY_Y = 0x02;
export const ZERO_PAGE = 0x04;
export const ABSOLUTE = 0x08;
export const POINTER = 0x10;
export const STORES = 0x20;
export const MODIFIES = 0x40;

/** A form is an opcode, with these added for how it went. A branch can take two extra cycles. */
const EXTRA_CYCLE = 0x100;
export const OPERAND_CONTENDED = 0x400;
export const PROGRAM_CONTENDED = 0x800;
export const LOW_PAGES_CONTENDED = 0x1000;

export const FORMS = {
  /** 0 unless it has an operand in memory. */
  modes: new Uint8Array(0x100),
  /** The opcode that does the same to a byte in zero page. */
  zeroPageOpcodes: new Uint8Array(0x100),
  /** With no extra one. */
  cycles: new Uint8Array(0x100),
  /** Each form's cycles, as `durationsFor` wants them. */
  patterns: new Uint8Array(2 * LOW_PAGES_CONTENDED),
};

/** A letter for each cycle: a read of the Program, a use of Zero page or the stack, a Read or a Write elsewhere. */
type Cycles = string;

const CONTENDED_BY: Readonly<Record<string, number>> = {
  P: PROGRAM_CONTENDED,
  Z: LOW_PAGES_CONTENDED,
  R: OPERAND_CONTENDED,
  W: OPERAND_CONTENDED,
};

const CYCLES = new Map<number, Cycles>();

function define(opcode: number, cycles: Cycles): void {
  if (opcode < EXTRA_CYCLE) FORMS.cycles[opcode] = cycles.length;
  CYCLES.set(opcode, cycles);
}

// prettier-ignore
const COLUMNS: readonly (readonly [number, Cycles])[] = [
  [ZERO_PAGE, "PP"], [ZERO_PAGE | BY_X, "PPZ"], [ZERO_PAGE | BY_Y, "PPZ"],
  [ABSOLUTE, "PPP"], [ABSOLUTE | BY_X, "PPP"], [ABSOLUTE | BY_Y, "PPP"],
  [ZERO_PAGE | BY_X | POINTER, "PPZZZ"], [POINTER | BY_Y, "PPZZ"],
];
const ____ = undefined;
// prettier-ignore
const WITH_OPERAND: readonly (readonly [Cycles, number, ...(number | undefined)[]])[] = [
  //                zp    zp,X  zp,Y  abs   abs,X abs,Y (zp,X) (zp),Y
  /* LDA */ ["R",   0xa5, 0xb5, ____, 0xad, 0xbd, 0xb9, 0xa1, 0xb1],
  /* LDX */ ["R",   0xa6, ____, 0xb6, 0xae, ____, 0xbe],
  /* LDY */ ["R",   0xa4, 0xb4, ____, 0xac, 0xbc],
  /* STA */ ["W",   0x85, 0x95, ____, 0x8d, 0x9d, 0x99, 0x81, 0x91],
  /* STX */ ["W",   0x86, ____, 0x96, 0x8e],
  /* STY */ ["W",   0x84, 0x94, ____, 0x8c],
  /* ORA */ ["R",   0x05, 0x15, ____, 0x0d, 0x1d, 0x19, 0x01, 0x11],
  /* AND */ ["R",   0x25, 0x35, ____, 0x2d, 0x3d, 0x39, 0x21, 0x31],
  /* EOR */ ["R",   0x45, 0x55, ____, 0x4d, 0x5d, 0x59, 0x41, 0x51],
  /* ADC */ ["R",   0x65, 0x75, ____, 0x6d, 0x7d, 0x79, 0x61, 0x71],
  /* SBC */ ["R",   0xe5, 0xf5, ____, 0xed, 0xfd, 0xf9, 0xe1, 0xf1],
  /* CMP */ ["R",   0xc5, 0xd5, ____, 0xcd, 0xdd, 0xd9, 0xc1, 0xd1],
  /* CPX */ ["R",   0xe4, ____, ____, 0xec],
  /* CPY */ ["R",   0xc4, ____, ____, 0xcc],
  /* BIT */ ["R",   0x24, ____, ____, 0x2c],
  /* ASL */ ["RWW", 0x06, 0x16, ____, 0x0e, 0x1e],
  /* LSR */ ["RWW", 0x46, 0x56, ____, 0x4e, 0x5e],
  /* ROL */ ["RWW", 0x26, 0x36, ____, 0x2e, 0x3e],
  /* ROR */ ["RWW", 0x66, 0x76, ____, 0x6e, 0x7e],
  /* INC */ ["RWW", 0xe6, 0xf6, ____, 0xee, 0xfe],
  /* DEC */ ["RWW", 0xc6, 0xd6, ____, 0xce, 0xde],
];
export const BRANCHES = [0x10, 0x30, 0x50, 0x70, 0x90, 0xb0, 0xd0, 0xf0];
const OTHERS: readonly (readonly [Cycles, ...number[]])[] = [
  /* PHA, PHP */ ["PPZ", 0x48, 0x08],
  /* PLA, PLP */ ["PPZZ", 0x68, 0x28],
  /* JMP abs  */ ["PPP", 0x4c],
  /* JMP ind  */ ["PPPRR", 0x6c],
  /* JSR      */ ["PPZZZP", 0x20],
  /* RTS      */ ["PPZZZR", 0x60],
  /* RTI      */ ["PPZZZZ", 0x40],
];

// All the rest that the loop knows are implied or immediate.
for (let opcode = 0; opcode < 0x100; opcode++) define(opcode, "PP");
for (const [cycles, ...opcodes] of OTHERS) for (const opcode of opcodes) define(opcode, cycles);
for (const opcode of BRANCHES) {
  define(opcode + EXTRA_CYCLE, "PPP");
  define(opcode + 2 * EXTRA_CYCLE, "PPPP");
}
for (const [access, ...opcodes] of WITH_OPERAND) {
  COLUMNS.forEach(([mode, addressing], column) => {
    const opcode = opcodes[column];
    if (opcode === undefined) return;
    const isInZeroPage = (mode & (ZERO_PAGE | POINTER)) === ZERO_PAGE;
    FORMS.modes[opcode] = mode | (access === "R" ? 0 : access === "W" ? STORES : STORES | MODIFIES);
    FORMS.zeroPageOpcodes[opcode] = opcodes[0];
    define(opcode, addressing + (isInZeroPage ? "Z".repeat(access.length) : access));
    if (!isInZeroPage) define(opcode + EXTRA_CYCLE, `${addressing}R${access}`);
  });
}

/** Fills in `patterns`, which only a machine with contention needs. */
export function preparePatterns(): void {
  if (FORMS.patterns[0] !== 0) return;
  for (const [opcode, cycles] of CYCLES) {
    const flags = [...cycles].map((letter) => CONTENDED_BY[letter]);
    for (let form = opcode; form < FORMS.patterns.length; form += OPERAND_CONTENDED) {
      FORMS.patterns[form] = flags.reduceRight((pattern, flag) => 2 * pattern + (form & flag ? 1 : 0), 1);
    }
  }
}
