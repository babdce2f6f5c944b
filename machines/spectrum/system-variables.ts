// Where Sinclair BASIC keeps its state. The names are those of the manual.

export const ERR_NR = 0x5c3a;
export const FLAGS = 0x5c3b;
export const CHARS = 0x5c36;
export const ERR_SP = 0x5c3d;
export const MODE = 0x5c41;
export const PPC = 0x5c45;
export const VARS = 0x5c4b;
export const PROG = 0x5c53;
export const DATADD = 0x5c57;
export const E_LINE = 0x5c59;
export const K_CUR = 0x5c5b;
export const CH_ADD = 0x5c5d;
export const WORKSP = 0x5c61;
export const STKBOT = 0x5c63;
export const STKEND = 0x5c65;
export const FLAGS2 = 0x5c6a;
export const FLAGX = 0x5c71;
export const T_ADDR = 0x5c74;
export const FRAMES = 0x5c78;
export const RAMTOP = 0x5cb2;

/** Bits of FLAGS. */
export const LETTER_MODE = 0x08;
export const IN_128_MODE = 0x10;
export const NEW_KEY = 0x20;
/** A bit of FLAGS2. */
export const CAPS_LOCK = 0x08;
/** A bit of FLAGX. */
export const INPUT_MODE = 0x20;
/** Values of MODE. */
export const EXTENDED_MODE = 1;
export const GRAPHICS_MODE = 2;

export const LAST_LINE = 9999;
export const ENTER = 0x0d;
export const END_MARKER = 0x80;

export function word(memory: Uint8Array, address: number): number {
  return memory[address & 0xffff] | (memory[(address + 1) & 0xffff] << 8);
}

export function setWord(memory: Uint8Array, address: number, value: number): void {
  memory.set([value & 0xff, value >> 8], address);
}

const MAIN_4 = 0x1303;

/** While BASIC runs, an error returns to the report routine; the editor and the syntax check put their own there. */
export function isRunning(memory: Uint8Array): boolean {
  return word(memory, word(memory, ERR_SP)) === MAIN_4;
}
