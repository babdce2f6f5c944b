import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import { mos6502Processor } from "../debugger/processors.ts";
import { checkRoom, entryPoints, integerBytes, pokeBytes, realBytes } from "../debugger/target-parts.ts";
import { type DebugTarget, type Interpreter, NO_STATEMENT, type RomPoint } from "../debugger/target.ts";
import type { Machine } from "../machine.ts";
import { BASIC_STACK, readFrames } from "./frames.ts";
import { wordAt } from "./memory.ts";
import { BASIC_REVISIONS, OSBYTE, OSWORD, PAGE_NUMBER, RAM_END, TEXT_POINTER, VARTOP } from "./rom-map.ts";
import { isUnusedResident, storedVariables } from "./variables.ts";

/** Every MOS has these. */
// prettier-ignore
const MOS_ENTRIES = {
  OSRDRM: 0xffb9, OSEVEN: 0xffbf, GSINIT: 0xffc2, GSREAD: 0xffc5, NVRDCH: 0xffc8, NVWRCH: 0xffcb, OSFIND: 0xffce,
  OSGBPB: 0xffd1, OSBPUT: 0xffd4, OSBGET: 0xffd7, OSARGS: 0xffda, OSFILE: 0xffdd, OSRDCH: 0xffe0, OSASCI: 0xffe3,
  OSNEWL: 0xffe7, OSWRCH: 0xffee, OSWORD, OSBYTE, OSCLI: 0xfff7,
};

interface Landmarks {
  /** The interpreter, and the assembler, have a statement's first byte in A and its offset in Y. */
  readonly statements: readonly number[];
  readonly storeNumber: number;
  readonly storeString: number;
  /** The JSR that runs the body of a PROC or an FN. */
  readonly callBody: number;
}

const LANDMARKS: Partial<Record<string, Landmarks>> = {
  "basic-1": { statements: [0x8b1e, 0x84f4], storeNumber: 0xb4e3, storeString: 0x8bd3, callBody: 0xb23a },
  "basic-2": { statements: [0x8bad, 0x850b], storeNumber: 0xb4b7, storeString: 0x8c21, callBody: 0xb20b },
};

/** The expression's pointer and its offset, and where READ will look from. */
const [SECOND_POINTER, SECOND_OFFSET, DATA_POINTER] = [0x19, 0x1b, 0x1c];
const [STRING_DESTINATION, NUMBER_DESTINATION] = [0x2a, 0x37];
const [CARRIAGE_RETURN, COLON, ELSE] = [0x0d, 0x3a, 0x8b];
const LINE_HEADER = 4;
/** Strings leave this much of the gap below BASIC's stack. */
const STACK_MARGIN = 0x40;

export function debugAcorn(machine: Machine, cpu: Mos6502): Omit<DebugTarget, "banks" | "beam"> {
  const revision = machine.roms.basic.revision ?? "";
  const [landmarks, code] = [LANDMARKS[revision], BASIC_REVISIONS[revision]];
  return {
    processor: mos6502Processor(cpu),
    entryPoints: entryPoints(MOS_ENTRIES),
    interpreter: landmarks && code && bbcBasic(machine, cpu, landmarks, code.promptCall),
  };
}

function bbcBasic(machine: Machine, cpu: Mos6502, landmarks: Landmarks, prompt: number): Interpreter {
  const word = (address: number): number => wordAt(machine, address);
  const point = (address: number, read: () => number): RomPoint => ({
    address,
    read: () => (machine.bankAt?.(address) === "basic" ? read() : undefined),
  });
  return {
    statements: [
      ...landmarks.statements.map((address) => point(address, () => (word(TEXT_POINTER) + cpu.y) & 0xffff)),
      point(prompt, () => NO_STATEMENT),
    ],
    assignments: [
      point(landmarks.storeNumber, () => word(NUMBER_DESTINATION)),
      point(landmarks.storeString, () => word(STRING_DESTINATION)),
    ],
    separators: [CARRIAGE_RETURN, COLON, ELSE],
    // A call enters its DEF line after the name and the parameters.
    lineOpening: /^[ :]*(\xdd *[\xf2\xa4][\w`@]+ *(\([^)]*\))?[ :]*)?$/,
    namePattern: /[A-Za-z_`][\w`]*[$%]?/,
    firstSubscript: 0,
    isColumnMajor: false,
    hasDefaultValues: false,
    // A loader may have moved a program without telling TOP.
    programSpan: () => [machine.peek(PAGE_NUMBER) << 8, RAM_END],
    lineAt(header) {
      const [high, length] = [machine.peek(header + 1), machine.peek(header + 3)];
      if (high & 0x80 || length < LINE_HEADER) return undefined;
      const next = header + length;
      return { number: (high << 8) | machine.peek(header + 2), start: header + LINE_HEADER, end: next, next };
    },
    storedName: (name) => name,
    variables: (name) => storedVariables(machine, name?.[0]),
    isUnused: isUnusedResident,
    write({ name, address, size }, index, value) {
      const at = address + index * size;
      if (typeof value !== "number") writeString(machine, at, value);
      else pokeBytes(machine, at, name.endsWith("%") ? integerBytes(value, size) : realBytes(value));
    },
    frames: () => readFrames(machine, cpu, landmarks.callBody),
    dataPointer: () => word(DATA_POINTER),
    readPointer: () => word(SECOND_POINTER) + machine.peek(SECOND_OFFSET),
  };
}

/** A string that outgrows its room is given more at the top of the variables. */
function writeString(machine: Machine, at: number, codes: readonly number[]): void {
  const { length } = codes;
  if (length > machine.peek(at + 2)) {
    const start = wordAt(machine, VARTOP);
    checkRoom(length, wordAt(machine, BASIC_STACK) - STACK_MARGIN - start);
    pokeBytes(machine, at, [start & 0xff, start >> 8, length]);
    pokeBytes(machine, VARTOP, [(start + length) & 0xff, (start + length) >> 8]);
  }
  pokeBytes(machine, wordAt(machine, at), codes);
  machine.poke(at + 3, length);
}
