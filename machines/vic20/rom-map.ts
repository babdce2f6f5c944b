/** Where BASIC and the kernal keep things, under Commodore's names. Words are stored low byte first. */
export const RAM = {
  /** The address that POKE or WAIT is working on. */
  LINNUM: 0x14,
  /** The starts of the program, its variables and its arrays, and the end of those. */
  TXTTAB: 0x2b,
  VARTAB: 0x2d,
  ARYTAB: 0x2f,
  STREND: 0x31,
  /** The bottom and the top of the strings. */
  FRETOP: 0x33,
  MEMSIZ: 0x37,
  /** The line being run. Its high byte is $FF for a direct command. */
  CURLIN: 0x39,
  /** The statement being run. */
  OLDTXT: 0x3d,
  /** Bit 7 is set outside programs, to allow the kernal's messages. */
  MSGFLG: 0x9d,
  /** The end of the last file loaded. */
  EAL: 0xae,
  /** How many keys are queued. */
  NDX: 0xc6,
  /** Not 0 while characters are printed reversed. */
  RVS: 0xc7,
  /** The start of the cursor's line on the screen, and its place within that. */
  PNT: 0xd1,
  PNTR: 0xd3,
  /** Not 0 after an odd number of quotes have been typed, whether or not they are still there. */
  QTSW: 0xd4,
  /** The last place in the cursor's line. */
  LNMX: 0xd5,
  /** How many places INST has opened that are still to be filled. */
  INSRT: 0xd8,
} as const;

/** Places in the kernal. Those called "return" are addresses as JSR pushes them. */
export interface KernalMap {
  readonly coldStart: number;
  /** Prints the opening message. A cartridge that extends BASIC calls it from a cold start of its own. */
  readonly banner: number;
  readonly irqEntry: number;
  /** The loop in which the screen editor waits for a key. */
  readonly keyWait: readonly [from: number, to: number];
  /** GETIN, once it has chosen the keyboard. */
  readonly keyPoll: number;
  readonly keyQueued: number;
  readonly screenOutput: number;
  /** From the screen editor's echo of a key, and of RETURN. */
  readonly echoReturns: readonly number[];
  /** The loop that waits for a key on the Datassette, and the routine that enters it asking for RECORD. */
  readonly deckWait: number;
  readonly askForRecord: number;
  /** LOAD has finished a direct command. */
  readonly loaded: number;
}

export interface BasicMap {
  /** X holds the error's number, which indexes the table of messages from 1. */
  readonly error: number;
  readonly errorMessages: number;
  /** Where it starts to print BREAK, and READY. */
  readonly report: number;
  readonly ready: number;
  /** From the main loop's call for a line. */
  readonly commandReturn: number;
  readonly directCommand: number;
  readonly clockRead: number;
  readonly poke: number;
  readonly waitLoop: readonly [from: number, to: number];
}

/** The PAL and NTSC kernals differ in their constants, not in where their routines lie. */
const KERNAL: KernalMap = {
  coldStart: 0xe378,
  banner: 0xe404,
  irqEntry: 0xff72,
  keyWait: [0xe5e8, 0xe5ef],
  keyPoll: 0xf1f9,
  keyQueued: 0xebd4,
  screenOutput: 0xe742,
  echoReturns: [0xe5e7, 0xe6a5],
  deckWait: 0xf8a1,
  askForRecord: 0xf8b7,
  loaded: 0xe1ab,
};

export const KERNAL_MAPS: Readonly<Record<string, KernalMap | undefined>> = {
  "901486-07": KERNAL,
  "901486-06": KERNAL,
};

export const BASIC_MAPS: Readonly<Record<string, BasicMap | undefined>> = {
  "901486-01": {
    error: 0xc43a,
    errorMessages: 0xc328,
    report: 0xc469,
    ready: 0xc474,
    commandReturn: 0xc485,
    directCommand: 0xc496,
    clockRead: 0xcf84,
    poke: 0xd82a,
    waitLoop: [0xd840, 0xd846],
  },
};
