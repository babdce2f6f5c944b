// Where the Dragon's BASIC and the CoCo's keep things. Words are big-endian.

export const PROGRAM_START = 0x19;
export const VARIABLES_START = 0x1b;
export const ARRAYS_START = 0x1d;
export const ARRAYS_END = 0x1f;
export const STACK_TOP = 0x21;
export const DATA_POINTER = 0x33;
export const CURRENT_LINE = 0x68;
export const TEXT_POINTER = 0xa6;
export const LINE_BUFFER = 0x2dd;

/** The ROM's routines that the operator watches. A "return" is the address that a call leaves on the stack. */
export interface RomMap {
  /** Where the ROM's first byte lies while it runs. */
  readonly origin: number;
  /** The case lock, in RAM. */
  readonly capitalsOnly: number;
  /** The bytes of RAM that are all $FF if the last scan found no key down. */
  readonly keysLastSeen: readonly number[];
  /** Puts the character in A on the screen. */
  readonly printCharacter: number;
  /** PRINT @ and CLS. */
  readonly cursorJumps: readonly number[];
  /** The spans of ROM from which the prompt, the reports and the editor's echo are printed. */
  readonly unreported: readonly (readonly [from: number, to: number])[];
  readonly scanKeyboard: number;
  /** The scan has debounced and decoded a key. */
  readonly keyDecoded: number;
  /** The scan's return to the check for BREAK between statements. */
  readonly breakCheckReturn: number;
  /** Its return to the loop that flashes the cursor. */
  readonly cursorLoopReturn: number;
  /** Its return to the pause that SHIFT @ starts. */
  readonly pauseReturn: number;
  /** The line editor's return to the prompt. */
  readonly commandReturn: number;
  /** A command has been read, and there is no current line. */
  readonly commandEntered: number;
  /** INPUT has read its line. */
  readonly inputEntered: number;
  readonly findTapeLeader: number;
  /** SOUND, PLAY and TIMER. */
  readonly actions: readonly number[];
  /** Reports the error whose code is in B. */
  readonly reportError: number;
  /** Two letters for each error. Codes go up in twos. */
  readonly errorTables: readonly { readonly firstCode: number; readonly names: number }[];
}

export const DRAGON: RomMap = {
  origin: 0x8000,
  capitalsOnly: 0x149,
  keysLastSeen: [0x151],
  printCharacter: 0xbcab,
  cursorJumps: [0xb793, 0xba79],
  unreported: [
    [0x8344, 0x837a],
    [0xb444, 0xb444],
    [0xb5c6, 0xb621],
    [0xb733, 0xb733],
  ],
  scanKeyboard: 0xbbe5,
  keyDecoded: 0xbc68,
  breakCheckReturn: 0x851e,
  cursorLoopReturn: 0xb540,
  pauseReturn: 0x852e,
  commandReturn: 0x837d,
  commandEntered: 0x8382,
  inputEntered: 0x8769,
  findTapeLeader: 0xbde7,
  actions: [0xba9a, 0xadbd, 0x9d59],
  reportError: 0x8344,
  errorTables: [{ firstCode: 0, names: 0x82a9 }],
};

/** A byte for each of the keyboard's columns. */
const ROLLOVER_TABLE = Array.from({ length: 8 }, (_, column) => 0x152 + column);

/** The Dragon 64's second ROM, which is copied to RAM and runs there. */
export const DRAGON_64K: RomMap = {
  ...DRAGON,
  origin: 0xc000,
  // Its key repeat spoils the record of the rows on every frame.
  keysLastSeen: ROLLOVER_TABLE,
  printCharacter: 0xfbb1,
  cursorJumps: [0xf713, 0xf9f9],
  unreported: [
    [0xc344, 0xc37a],
    [0xf3d5, 0xf3d5],
    [0xf546, 0xf5a1],
    [0xf6b3, 0xf6b3],
  ],
  scanKeyboard: 0xfaeb,
  keyDecoded: 0xfb6e,
  breakCheckReturn: 0xc51e,
  cursorLoopReturn: 0xf4c0,
  pauseReturn: 0xc52e,
  commandReturn: 0xc37d,
  commandEntered: 0xc382,
  inputEntered: 0xc769,
  findTapeLeader: 0xfcec,
  actions: [0xfa1a, 0xedbd, 0xdd59],
  reportError: 0xc344,
  errorTables: [{ firstCode: 0, names: 0xc2a9 }],
};

/** Color BASIC 1.2 and 1.3. Both revisions of Extended BASIC have these routines in the same places. */
export const COCO: RomMap = {
  origin: 0x8000,
  capitalsOnly: 0x11a,
  keysLastSeen: ROLLOVER_TABLE,
  printCharacter: 0xa30a,
  cursorJumps: [0xa561, 0xa92a],
  unreported: [
    [0x80b8, 0x80b8],
    [0x88f4, 0x8908],
    [0xa390, 0xa3eb],
    [0xa4f5, 0xa4f5],
    [0xac46, 0xac7c],
  ],
  scanKeyboard: 0xa1cb,
  keyDecoded: 0xa224,
  breakCheckReturn: 0xadee,
  cursorLoopReturn: 0xa1b7,
  pauseReturn: 0xadfe,
  commandReturn: 0xac7f,
  commandEntered: 0xac84,
  inputEntered: 0xb038,
  findTapeLeader: 0xa77c,
  actions: [0xa94b, 0x9a22, 0x8968],
  reportError: 0xac46,
  errorTables: [
    { firstCode: 0, names: 0xabaf },
    { firstCode: 50, names: 0x890b },
  ],
};

/** By the revisions of the chips that make up one bank of ROM, the lowest first. */
export const ROM_MAPS: Readonly<Record<string, RomMap | undefined>> = {
  "dragon-1.0": DRAGON,
  "dragon64-32k": DRAGON,
  "dragon64-64k": DRAGON_64K,
  "extended-1.1 color-1.3": COCO,
  "extended-1.1 color-1.2": COCO,
  "extended-1.0 color-1.3": COCO,
  "extended-1.0 color-1.2": COCO,
  "extended-1.1 color-1.1": { ...COCO, scanKeyboard: 0xa1c1 },
  "extended-1.0 color-1.1": { ...COCO, scanKeyboard: 0xa1c1 },
  "extended-1.1 color-1.0": { ...COCO, scanKeyboard: 0xa1c1, keyDecoded: 0xa223 },
  "extended-1.0 color-1.0": { ...COCO, scanKeyboard: 0xa1c1, keyDecoded: 0xa223 },
};
