import { readLines } from "../../tapes/basic/line-store.ts";
import { COMMODORE_STORE } from "../../tapes/basic/microsoft/commodore.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { textOf } from "../../tapes/common/bytes.ts";
import type { MachineOptions } from "../machine.ts";
import { BLOCK_5, COLOUR_RAM, contains, INTERNAL_RAM } from "./memory.ts";
import { EXPANSIONS, type Span } from "./ram-cartridges.ts";
import { RAM_AT_A000 } from "./specs.ts";
import { ARRAY_HEADER, VALUE_SIZES } from "./variables.ts";

const [, MAIN_RAM] = INTERNAL_RAM;
const NAMES = Object.keys(EXPANSIONS);
/** Some tools save a byte or two beyond the end of a program. */
const STRAY_BYTES = 2;
const SCREEN_SIZE = 0x200;
/** For simple variables, strings, and arrays whose size the listing does not show. */
const WORKING_SPACE = 512;
/** The tokens of REM and DIM are $8F and $86. */
const NOT_STATEMENTS = /"[^"]*"?|\x8f[^]*| /g;
const DIM_STATEMENT = /\x86[^:]*/g;

/** The RAM that BASIC is given. The kernal puts the screen at whichever end of the built-in RAM keeps it in one piece. */
export function basicSpan(expansion: Span): Span {
  if (expansion.start === MAIN_RAM.end) return { start: MAIN_RAM.start + SCREEN_SIZE + 1, end: expansion.end };
  const start = expansion.end === MAIN_RAM.start ? expansion.start : MAIN_RAM.start;
  return { start: start + 1, end: MAIN_RAM.end - SCREEN_SIZE };
}

/**
 * An expansion moves BASIC, and from 8K the screen too, so the biggest is not the safest. This picks the smallest on
 * which the first file runs, and which has RAM wherever the machine code on the tape loads.
 */
export function chooseExpansion(files: readonly TapeFile[]): { options: MachineOptions; note: string } {
  const first = files.find(({ kind }) => kind === "basic" || kind === "code");
  const code = files.filter(({ kind }) => kind === "code");
  const suiting = first === undefined ? NAMES : suitedTo(first);
  const found = suiting.find((name) => code.every((file) => hasRamFor(name, file))) ?? suiting.at(0);
  const expansion = found ?? NAMES[NAMES.length - 1];
  const fitted = expansion === "none" ? "no" : `the ${expansion.toUpperCase()}`;
  const doubt = found === undefined ? " Even so, it may not have the RAM that the program needs." : "";
  const needsBlock5 = code.some(({ loadAddress = 0 }) => contains(BLOCK_5, loadAddress));
  return {
    options: needsBlock5 ? { expansion, [RAM_AT_A000]: "on" } : { expansion },
    note: `The VIC-20 has ${fitted} RAM expansion fitted for this program${needsBlock5 ? ", and RAM at $A000" : ""}.${doubt}`,
  };
}

/** The expansions with which a file can run, smallest first. */
function suitedTo(file: TapeFile): string[] {
  if (file.kind === "code") return NAMES.filter((name) => hasRamFor(name, file));
  const spanOf = (name: string): Span => basicSpan(EXPANSIONS[name]);
  const home = NAMES.filter((name) => spanOf(name).start === file.loadAddress);
  // Plain BASIC can move up to a bigger machine. Machine code or graphics that were saved behind it cannot.
  const isTied = home.length > 0 && (file.programLength ?? file.data.length) + STRAY_BYTES < file.data.length;
  if (isTied) return home.filter((name) => hasRamFor(name, file));
  const candidates = NAMES.slice(home.length > 0 ? NAMES.indexOf(home[0]) : 0);
  const needed = file.data.length + arraySpace(statementsOf(file)) + WORKING_SPACE;
  return candidates.filter((name) => spanOf(name).start + needed <= spanOf(name).end);
}

function hasRamFor(name: string, { loadAddress = 0, data }: TapeFile): boolean {
  const fitted = [...INTERNAL_RAM, COLOUR_RAM, EXPANSIONS[name], ...(contains(BLOCK_5, loadAddress) ? [BLOCK_5] : [])];
  return data.every((_, index) => fitted.some((span) => contains(span, loadAddress + index)));
}

/** The program as it is stored, a character for each byte, without its strings, remarks and spaces. */
function statementsOf({ data, programLength }: TapeFile): string {
  const { lines } = readLines(data.subarray(0, programLength), COMMODORE_STORE);
  return lines.map(({ body }) => textOf(Uint8Array.from(body)).replace(NOT_STATEMENTS, "")).join(":");
}

/** The bytes taken by the arrays whose sizes are written as numbers. */
function arraySpace(statements: string): number {
  let bytes = 0;
  for (const [declarations] of statements.matchAll(DIM_STATEMENT)) {
    for (const [, type, bounds] of declarations.matchAll(/([$%]?)\(([\d,]+)\)/g)) {
      const sizes = bounds.split(",").map((bound) => Number(bound) + 1);
      bytes += ARRAY_HEADER + 2 * sizes.length + sizes.reduce((product, size) => product * size, VALUE_SIZES[type]);
    }
  }
  return bytes;
}
