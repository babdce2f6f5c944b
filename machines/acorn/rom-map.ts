// Where things are in each revision of Acorn's operating system, the MOS, and of BBC BASIC.

/** The entry points that every MOS has. */
export const OSWORD = 0xfff1;
export const OSBYTE = 0xfff4;
/** Points at the number of the last error, which its message and a zero follow. */
export const ERROR_POINTER = 0xfd;
/** Eight bytes for each character, from the space on. */
export const FONT = 0xc000;

export interface MosCode {
  /** The VDU driver, with a character in A. */
  readonly vdu: number;
  /** In the loop that reads a character, just after it has found none. The caller's Y is on top of the stack. */
  readonly noKeyYet: number;
  /** The keyboard's timer routine is about to act on the key that is down. */
  readonly takeKey: number;
  /** About to print "Searching". */
  readonly search: number;
  /** The JSR that waits for a key after "RECORD then RETURN". */
  readonly recordCall: number;
}

export interface MosVariables {
  /** Non-zero while the VDU driver is collecting a control code's parameters. */
  readonly vduQueue: number;
  /** Bit 4 is clear for caps lock, and bit 5 for shift lock. */
  readonly keyboardStatus: number;
  /** Bit 6 is set if the wait for a key has a time limit. */
  readonly waitIsTimed: number;
  /** The low and high bytes of what is left of it, in centiseconds. */
  readonly waitLeft: readonly [number, number];
  /** Where the cursor is drawn in RAM: a flag whose bit 7 hides it, a pointer to its cell, and the bytes that it covers. */
  readonly drawnCursor?: { readonly hidden: number; readonly cell: number; readonly covered: number };
}

/** They are the same in all the BBC Micro's releases from 1.00 on. */
export const USUAL_VARIABLES: MosVariables = {
  vduQueue: 0x026a,
  keyboardStatus: 0x025a,
  waitIsTimed: 0xe6,
  waitLeft: [0x02b1, 0x02b2],
};

export const MOS_REVISIONS: Partial<Record<string, { code: MosCode; variables: MosVariables }>> = {
  "mos-1.20": {
    code: { vdu: 0xc4c0, noKeyYet: 0xdef2, takeKey: 0xef5c, search: 0xf641, recordCall: 0xf960 },
    variables: USUAL_VARIABLES,
  },
  "mos-0.10": {
    code: { vdu: 0xc531, noKeyYet: 0xdfce, takeKey: 0xeed7, search: 0xf6c6, recordCall: 0xf9a1 },
    variables: {
      vduQueue: 0x0366,
      keyboardStatus: 0xd8,
      waitIsTimed: 0xe2,
      waitLeft: [0xe5, 0xe4],
    },
  },
  "electron-mos-1.00": {
    code: { vdu: 0xc433, noKeyYet: 0xdc7d, takeKey: 0xeb3d, search: 0xf59b, recordCall: 0xf8bf },
    variables: {
      ...USUAL_VARIABLES,
      waitLeft: [0x02b0, 0x02b1],
      drawnCursor: { hidden: 0x034b, cell: 0xd6, covered: 0x080c },
    },
  },
};

export interface BasicCode {
  /** The JSR that prints the prompt and reads a command. */
  readonly promptCall: number;
  /** The JSR to the MOS's line editor, for a command or for INPUT. */
  readonly readLineCall: number;
  /** After an error: its line has been found, and the handler that will run has been chosen. */
  readonly handleError: number;
  /** About to print "Bad program", which no handler can trap. */
  readonly badProgram: number;
  /** About to print STOP's report, where STOP does not go by way of an error. */
  readonly reportStop?: number;
}

export const BASIC_REVISIONS: Partial<Record<string, BasicCode>> = {
  "basic-1": { promptCall: 0x8aab, readLineCall: 0xbc3a, handleError: 0xb438, badProgram: 0xbeb7, reportStop: 0x8a5f },
  "basic-2": { promptCall: 0x8b08, readLineCall: 0xbc1d, handleError: 0xb413, badProgram: 0xbe9e },
};

/** BASIC's workspace, in both revisions. All but the page numbers are words. */
export const LOMEM = 0x00;
export const VARTOP = 0x02;
export const HIMEM = 0x06;
export const ERROR_LINE = 0x08;
export const TEXT_POINTER = 0x0b;
export const TOP = 0x12;
export const ERROR_HANDLER = 0x16;
export const PAGE_NUMBER = 0x18;
/** A% to Z% follow @% here, at four times their letter's number. */
export const RESIDENT_INTEGERS = 0x0400;
/** The other variables are in lists by first character, whose heads are at twice its code from here. */
export const VARIABLE_LISTS = 0x0400;
export const COMMAND_BUFFER = 0x0700;
export const RAM_END = 0x8000;
