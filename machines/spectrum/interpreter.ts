// Sinclair BASIC, as a debugger sees it.
import { checkRoom, realBytes } from "../debugger/target-parts.ts";
import { type Interpreter, NO_STATEMENT, type RomPoint, type StoredFrame } from "../debugger/target.ts";
import type { StoredVariable } from "../operator/stored-variable.ts";
import type { Spectrum } from "./spectrum.ts";
import * as system from "./system-variables.ts";
import { setWord, word } from "./system-variables.ts";
import { NUMBER_SIZE, numberAt, storedVariables } from "./variables.ts";

/** With HL at a statement's first byte: in the 48K's ROM, and in 128 BASIC, which has a loop of its own. */
const STATEMENT = 0x1b33;
const EDITOR_STATEMENT: Partial<Record<string, number>> = { "sinclair-128-0": 0x17cb, "amstrad-plus2-0": 0x17ea };
const [REPORT, EDITOR_REPORT] = [0x1303, 0x0321];
/** All assignments come here, with DEST at a string's first character or just before a number. */
const [LET, DEST] = [0x2aff, 0x5c4d];
/** Bits of FLAGS. Without the first, BASIC is only checking syntax. */
const [RUNNING, NUMERIC_RESULT] = [0x80, 0x40];
/** Where an error goes while a program runs: MAIN-4, or 128 BASIC's ONERR. */
const ERROR_RETURNS = [REPORT, 0x5b1d];
/** INPUT and the editor each put their own above the last. */
const MOST_ERROR_RETURNS = 4;
const GOSUB_SIZE = 3;
const LINE_HEADER = 4;
const [SPACE, COLON] = [0x20, 0x3a];
/** The ROM keeps this much free below the stack. */
const SPARE_BYTES = 80;

/** `roms` names the banks of a 128K's two. */
export function sinclairBasic(machine: Spectrum, [editor, basic]: readonly string[]): Interpreter | undefined {
  const { cpu, memory } = machine;
  const point = (address: number, bank: string | undefined, read: () => number | undefined): RomPoint => ({
    address,
    read: () => (machine.bankAt(address) === bank ? read() : undefined),
  });
  const statement = (): number | undefined => (memory[system.FLAGS] & RUNNING ? cpu.hl : undefined);
  const statements = [point(STATEMENT, basic, statement), point(REPORT, basic, () => NO_STATEMENT)];
  if (editor !== undefined) {
    const address = EDITOR_STATEMENT[machine.roms[editor].revision ?? ""];
    if (address === undefined) return undefined;
    statements.push(
      point(address, editor, statement),
      point(EDITOR_REPORT, editor, () => NO_STATEMENT),
    );
  }
  return {
    statements,
    assignments: [point(LET, basic, () => word(memory, DEST) + (memory[system.FLAGS] & NUMERIC_RESULT ? 1 : 0))],
    separators: [system.ENTER, COLON],
    // eslint-disable-next-line no-control-regex -- Colour codes and their parameters are passed over.
    lineOpening: /^([ :]|[\x10-\x15].|[\x16\x17]..)*$/s,
    namePattern: /[A-Za-z](?: *[A-Za-z\d])*\$?/,
    firstSubscript: 1,
    isColumnMajor: false,
    hasDefaultValues: false,
    programSpan: () => [word(memory, system.PROG), word(memory, system.VARS)],
    lineAt(header) {
      const start = header + LINE_HEADER;
      const next = Math.min(start + word(memory, header + 2), word(memory, system.VARS));
      return next > start
        ? { number: (memory[header] << 8) | memory[header + 1], start, end: next - 1, next }
        : undefined;
    },
    storedName: (name) => name.toLowerCase(),
    variables: () => storedVariables(memory).map(withoutStringLength),
    write(variable, index, value) {
      const at = variable.address + index * variable.size;
      if (typeof value === "number") memory.set(numberBytes(value), at);
      else if (isDimensioned(memory, variable)) writePadded(memory, at, variable.size, value);
      else resizeString(machine, variable, value);
    },
    frames: () => [...readGosubs(memory), ...readLoops(memory)],
    dataPointer: () => word(memory, system.DATADD),
    readPointer: () => word(memory, system.CH_ADD),
  };
}

/** The last dimension of a string array is no subscript, but the length of each string. */
function withoutStringLength(variable: StoredVariable): StoredVariable {
  return variable.name.endsWith("$") ? { ...variable, bounds: variable.bounds.slice(0, -1) } : variable;
}

function isDimensioned(memory: Uint8Array, { name }: StoredVariable): boolean {
  return storedVariables(memory).some((other) => other.name === name && other.bounds.length > 0);
}

function numberBytes(value: number): number[] {
  if (!Number.isInteger(value) || Math.abs(value) > 0xffff) return realBytes(value);
  return [0, value < 0 ? 0xff : 0, value & 0xff, (value >> 8) & 0xff, 0];
}

function writePadded(memory: Uint8Array, at: number, size: number, codes: readonly number[]): void {
  checkRoom(codes.length, size, size);
  memory.fill(SPACE, at, at + size).set(codes, at);
}

/** As the ROM does, it moves all that lies above, and the pointers to it. */
function resizeString({ cpu, memory }: Spectrum, { address, size }: StoredVariable, codes: readonly number[]): void {
  const [end, top] = [address + size, word(memory, system.STKEND)];
  checkRoom(codes.length, size + cpu.sp - SPARE_BYTES - top, Infinity);
  memory.copyWithin(address + codes.length, end, top).set(codes, address);
  setWord(memory, address - 2, codes.length);
  for (let pointer = system.VARS; pointer <= system.STKEND; pointer += 2) {
    if (word(memory, pointer) >= end) setWord(memory, pointer, (word(memory, pointer) + codes.length - size) & 0xffff);
  }
}

/** They lie between the return address for errors and RAMTOP. */
function readGosubs(memory: Uint8Array): StoredFrame[] {
  let at = word(memory, system.ERR_SP);
  for (let tries = 0; !ERROR_RETURNS.includes(word(memory, at)); tries++) {
    if (tries === MOST_ERROR_RETURNS) return [];
    at = word(memory, at + 2);
  }
  const length = Math.max(0, Math.floor((word(memory, system.RAMTOP) - 1 - (at + 2)) / GOSUB_SIZE));
  return Array.from({ length }, (_, index) => ({
    kind: "GOSUB",
    from: { line: word(memory, at + 2 + index * GOSUB_SIZE) },
  }));
}

/** There is no stack: each FOR variable remembers its own loop. Those that have passed their limits are left out. */
function readLoops(memory: Uint8Array): StoredFrame[] {
  return storedVariables(memory)
    .filter(({ isLoop }) => isLoop)
    .flatMap(({ address }): StoredFrame[] => {
      const [value, limit, step] = [0, 1, 2].map((index) => numberAt(memory, address + index * NUMBER_SIZE));
      const from = { line: word(memory, address + 3 * NUMBER_SIZE) };
      return (step < 0 ? value < limit : value > limit) ? [] : [{ kind: "FOR", from, loop: { address, limit, step } }];
    })
    .reverse();
}
