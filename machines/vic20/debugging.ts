import { microsoftBasic } from "../debugger/microsoft.ts";
import { mos6502Processor } from "../debugger/processors.ts";
import { checkRoom, entryPoints, integerBytes, pokeBytes, realBytes, savedNumbers } from "../debugger/target-parts.ts";
import { type DebugTarget, type Interpreter, NO_STATEMENT } from "../debugger/target.ts";
import { BASIC_MAPS, type BasicMap, KERNAL_MAPS, RAM } from "./rom-map.ts";
import { storedVariables } from "./variables.ts";
import type { Vic20 } from "./vic20.ts";

// prettier-ignore
const KERNAL_ENTRIES = {
  RESTOR: 0xff8a, VECTOR: 0xff8d, SETMSG: 0xff90, SECOND: 0xff93, TKSA: 0xff96, MEMTOP: 0xff99, MEMBOT: 0xff9c,
  SCNKEY: 0xff9f, SETTMO: 0xffa2, ACPTR: 0xffa5, CIOUT: 0xffa8, UNTLK: 0xffab, UNLSN: 0xffae, LISTEN: 0xffb1,
  TALK: 0xffb4, READST: 0xffb7, SETLFS: 0xffba, SETNAM: 0xffbd, OPEN: 0xffc0, CLOSE: 0xffc3, CHKIN: 0xffc6,
  CHKOUT: 0xffc9, CLRCHN: 0xffcc, CHRIN: 0xffcf, CHROUT: 0xffd2, LOAD: 0xffd5, SAVE: 0xffd8, SETTIM: 0xffdb,
  RDTIM: 0xffde, STOP: 0xffe1, GETIN: 0xffe4, CLALL: 0xffe7, UDTIM: 0xffea, SCREEN: 0xffed, PLOT: 0xfff0,
  IOBASE: 0xfff3, CLSR: 0xe55f, IRQ: 0xeabf, START: 0xfd22,
};

// prettier-ignore
const BASIC_ENTRIES = {
  CHRGET: 0x0073, CHRGOT: 0x0079, ERROR: 0xc437, READY: 0xc474, NEWSTT: 0xc7ae, STROUT: 0xcb1e, FRMNUM: 0xcd8a,
  FRMEVL: 0xcd9e, CHKCOM: 0xcefd, PTRGET: 0xd08b, GIVAYF: 0xd391, GETBYT: 0xd79e, GETADR: 0xd7f7, LINPRT: 0xddcd,
};

/** Just before the vector by which a cartridge adds keywords; and IF's short cut to the statement after THEN. */
const [NEXT_STATEMENT, AFTER_THEN] = [0xc7e1, 0xc948];
/** About to store a number, and a string. */
const STORES = [0xc9c2, 0xc9da];
/** The DATA pointer, the variable that is being set, and the text pointer. */
const [DATPTR, FORPNT, TXTPTR] = [0x41, 0x49, 0x7a];
const [SPACE, COLON] = [0x20, 0x3a];

export function debugVic20(machine: Vic20): DebugTarget {
  const { cpu, roms } = machine;
  const map = BASIC_MAPS[roms.basic.revision ?? ""];
  const knowsKernal = (roms.kernal.revision ?? "") in KERNAL_MAPS;
  return {
    processor: mos6502Processor(cpu),
    banks: [],
    entryPoints: entryPoints({ ...(knowsKernal && KERNAL_ENTRIES), ...(map && BASIC_ENTRIES) }),
    interpreter: map && commodoreBasic(machine, map),
    beam() {
      const { line, cycle } = savedNumbers(machine, "vic");
      return { line, cycle };
    },
  };
}

function commodoreBasic(machine: Vic20, map: BasicMap): Interpreter {
  const { basic, cpu } = machine;
  const word = (address: number): number => basic.word(address);
  const pastSpaces = (address: number): number =>
    address < 0xffff && machine.peek(address) === SPACE ? pastSpaces(address + 1) : address;
  return {
    ...microsoftBasic(machine, {
      word,
      pointers: [RAM.TXTTAB, RAM.VARTAB, RAM.ARYTAB],
      marks: { gosub: 0x8d, loop: 0x81 },
      stackSpan: () => [0x101 + cpu.s, 0x200],
    }),
    statements: [
      { address: NEXT_STATEMENT, read: () => pastSpaces((word(TXTPTR) + 1) & 0xffff) },
      { address: AFTER_THEN, read: () => word(TXTPTR) },
      { address: map.ready, read: () => NO_STATEMENT },
    ],
    assignments: STORES.map((address) => ({ address, read: () => word(FORPNT) })),
    separators: [0, COLON],
    variables: () => storedVariables(basic),
    write({ name, address, size }, index, value) {
      const at = address + index * size;
      if (typeof value === "number") {
        return pokeBytes(machine, at, name.endsWith("%") ? integerBytes(value, size).reverse() : realBytes(value));
      }
      checkRoom(value.length, word(RAM.FRETOP) - word(RAM.STREND));
      const start = word(RAM.FRETOP) - value.length;
      pokeBytes(machine, start, value);
      pokeBytes(machine, RAM.FRETOP, [start & 0xff, start >> 8]);
      pokeBytes(machine, at, [value.length, start & 0xff, start >> 8]);
    },
    dataPointer: () => word(DATPTR),
    readPointer: () => word(TXTPTR),
  };
}
