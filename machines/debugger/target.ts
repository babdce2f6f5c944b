// What a debugger must be told about a family of machines. Each family's folder has a debugging.ts that tells it.
import type { Disassembler } from "../../cores/disassembly.ts";
import type { StoredVariable } from "../operator/stored-variable.ts";

export interface DebugTarget {
  readonly processor: Processor;
  /** The names that `bankAt` can give. */
  readonly banks: readonly string[];
  readonly entryPoints: readonly EntryPoint[];
  /** Undefined unless the ROM is one that we know. */
  readonly interpreter: Interpreter | undefined;
  beam(): Beam;
}

export interface Register {
  readonly bits: number;
  get(): number;
  set(value: number): void;
}

export interface Processor {
  readonly name: string;
  readonly disassemble: Disassembler;
  /** By small letters. */
  readonly registers: Readonly<Record<string, Register>>;
  /** Those that hold all the rest. */
  readonly mainRegisters: readonly string[];
  /** A letter for each bit of that register, the highest first; "-" for one that is no flag. */
  readonly flags: { readonly register: string; readonly letters: string };
  readonly hasPorts: boolean;
  pc(): number;
  /** The address of the last byte pushed. */
  stackTop(): number;
  /** The first address that is no part of the stack. */
  readonly stackEnd: number;
  readonly isBigEndian: boolean;
}

export interface EntryPoint {
  readonly name: string;
  readonly address: number;
  readonly bank?: string;
}

/** The line since the field began, and the CPU's cycles since that line did. */
export interface Beam {
  readonly line: number;
  readonly cycle: number;
}

/** A place in a ROM. `read` gives an address when the CPU is there, or undefined if this visit does not count. */
export interface RomPoint {
  readonly address: number;
  read(): number | undefined;
}

/** In place of a statement's address: the program or the command has ended. */
export const NO_STATEMENT = -1;

export interface ProgramLine {
  readonly number: number;
  /** The addresses of its text, and of the byte that ends it. */
  readonly start: number;
  readonly end: number;
}

/** An entry of one of BASIC's stacks. The ROM keeps either a line's number or an address within it. */
export interface StoredFrame {
  readonly kind: "GOSUB" | "PROC" | "FN" | "FOR" | "REPEAT";
  readonly from: { readonly line: number } | { readonly address: number };
  /** Of a PROC or an FN. */
  readonly name?: string;
  readonly loop?: { readonly address: number; readonly limit: number; readonly step: number };
}

/** One ROM's BASIC, at work on one machine. Whatever memory holds, reading it must do no harm. */
export interface Interpreter {
  /** Each gives the first byte of a statement that is about to run, or NO_STATEMENT. */
  readonly statements: readonly RomPoint[];
  /** Each gives where a value is about to be stored. */
  readonly assignments: readonly RomPoint[];
  /** The codes at which a statement is over before it has begun. */
  readonly separators: readonly number[];
  /** What may come before a line's first statement, with a character for each byte. */
  readonly lineOpening: RegExp;
  readonly namePattern: RegExp;
  readonly firstSubscript: 0 | 1;
  /** Whether neighbouring elements of an array differ in their first subscript, and not their last. */
  readonly isColumnMajor: boolean;
  /** Whether a variable that has never been set reads as 0 or "". */
  readonly hasDefaultValues: boolean;
  /** From the first line's header to the first address after the program. */
  programSpan(): readonly [start: number, end: number];
  /** The line with its header here, and where the next one's is. */
  lineAt(header: number): (ProgramLine & { readonly next: number }) | undefined;
  /** A variable's name as the ROM would keep it. */
  storedName(name: string): string;
  /** It may leave out those that cannot be `storedName`. */
  variables(storedName?: string): StoredVariable[];
  /** True for one that is there whether or not it has been used. */
  isUnused?(variable: StoredVariable): boolean;
  /** A string comes as codes. Throws an InputError, having changed nothing, if it will not fit. */
  write(variable: StoredVariable, index: number, value: number | readonly number[]): void;
  /** Each stack's innermost entry comes first. */
  frames(): StoredFrame[];
  /** Where READ will look from. */
  dataPointer(): number;
  /** At an assignment by READ, the end of the item. */
  readPointer(): number;
}
