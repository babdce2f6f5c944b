// What Microsoft's BASICs for the 6502 and the 6809 have in common.
import type { Machine } from "../machine.ts";
import { realOf } from "../operator/stored-variable.ts";
import { bytesAt } from "./target-parts.ts";
import type { Interpreter, StoredFrame } from "./target.ts";

/** A line's link and number. */
const LINE_HEADER = 4;
const HIGHEST_LINE = 63_999;
const DIRECT_COMMAND = 0xff00;
/** A name's two bytes and a value's five. */
const VARIABLE_SIZE = 7;
/** Where things lie in the stack's entries, counting from the byte that marks them. */
const GOSUB = { line: 1, text: 3, size: 7 };
const FOR = { variable: 1, step: 3, stepSign: 8, limit: 9, line: 14, size: 18 };

export interface MicrosoftRom {
  word(address: number): number;
  /** The addresses of the pointers to the program, the variables and the arrays. */
  readonly pointers: readonly [number, number, number];
  readonly marks: { readonly gosub: number; readonly loop: number };
  stackSpan(): readonly [start: number, end: number];
}

type Shared = "programSpan" | "lineAt" | "storedName" | "frames" | "lineOpening" | "namePattern" | "firstSubscript";

export function microsoftBasic(
  machine: Machine,
  rom: MicrosoftRom,
): Pick<Interpreter, Shared | "isColumnMajor" | "hasDefaultValues"> {
  const { word, pointers } = rom;
  return {
    lineOpening: /^[ :]*$/,
    namePattern: /[A-Z][A-Z\d]*[$%]?/,
    firstSubscript: 0,
    isColumnMajor: true,
    hasDefaultValues: true,
    programSpan: () => [word(pointers[0]), word(pointers[1])],
    lineAt(header) {
      const next = word(header);
      const start = header + LINE_HEADER;
      return next > start ? { number: word(header + 2), start, end: next - 1, next } : undefined;
    },
    storedName: (name) => name.toUpperCase().replace(/^(\w\w?)\w*/, "$1"),
    frames: () => readStack(machine, rom),
  };
}

/** BASIC's entries lie on the CPU's stack among whatever else is there, and are known by their marks and contents. */
function readStack(machine: Machine, rom: MicrosoftRom): StoredFrame[] {
  const [start, end] = rom.stackSpan();
  const frames: StoredFrame[] = [];
  for (let at = start; at < end;) {
    const frame = gosubAt(machine, rom, at) ?? loopAt(machine, rom, at);
    if (frame !== undefined) frames.push(frame);
    at += frame === undefined ? 1 : frame.kind === "FOR" ? FOR.size : GOSUB.size;
  }
  return frames;
}

function gosubAt(machine: Machine, { word, pointers, marks }: MicrosoftRom, at: number): StoredFrame | undefined {
  if (machine.peek(at) !== marks.gosub) return undefined;
  const [line, text] = [word(at + GOSUB.line), word(at + GOSUB.text)];
  const isInProgram = line <= HIGHEST_LINE && text > word(pointers[0]) && text < word(pointers[1]);
  const isCommand = line >= DIRECT_COMMAND && text < word(pointers[0]);
  return isInProgram || isCommand ? { kind: "GOSUB", from: { line } } : undefined;
}

function loopAt(machine: Machine, { word, pointers, marks }: MicrosoftRom, at: number): StoredFrame | undefined {
  if (machine.peek(at) !== marks.loop) return undefined;
  const [address, variables] = [word(at + FOR.variable), word(pointers[1])];
  if (address < variables || address >= word(pointers[2]) || (address - variables) % VARIABLE_SIZE !== 2) return;
  const size = Math.abs(realOf(bytesAt(machine, at + FOR.step, 5)));
  const step = machine.peek(at + FOR.stepSign) & 0x80 ? -size : size;
  const limit = realOf(bytesAt(machine, at + FOR.limit, 5));
  return { kind: "FOR", from: { line: word(at + FOR.line) }, loop: { address, limit, step } };
}
