import { type Command, InvalidArgumentError } from "commander";
import type { Breakpoint } from "../../machines/debugger/breakpoints.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { collect, countUpTo, wholeNumberUpTo } from "./arguments.ts";

export interface DebugOptions {
  readonly breakLine?: readonly number[];
  readonly breakVariable?: readonly string[];
  readonly break?: readonly string[];
  readonly breakRead?: readonly string[];
  readonly breakWrite?: readonly string[];
  readonly breakPort?: readonly string[];
  readonly if?: string;
  readonly hits?: number;
  readonly back?: number;
  readonly lastSet?: string;
  readonly lastWrite?: string;
}

const HIGHEST_LINE = 0xffff;
const MOST_TIMES = 1e9;

export function addDebugOptions(run: Command): Command {
  const addLine = (text: string, earlier: number[] = []): number[] => [...earlier, wholeNumberUpTo(HIGHEST_LINE)(text)];
  return run
    .optionsGroup("Debugging:")
    .option("--break-line <n>", "stop before that BASIC line runs", addLine)
    .option("--break-variable <name>", "stop after the statement that changes it: A, S$, H(3) or H()", collect)
    .option("--break <address>", "stop before that instruction: 32768, 0x8000, ram3:0xC000 or OSWRCH", collect)
    .option("--break-read <address>", "stop after a read there", collect)
    .option("--break-write <address>", "stop after a write there", collect)
    .option("--break-port <port>", "stop after the Z80 has used that port", collect)
    .option("--if <condition>", 'stop only if it holds: I>3 AND N$<>"", or for an address HL=0x4000', notBlank)
    .option("--hits <n>", "stop the Nth time, not the first", countUpTo(MOST_TIMES))
    .option("--back <n>", "then go back N statements; 1 is the start of the last one begun", countUpTo(MOST_TIMES))
    .option("--last-set <name>", "then go back to the statement that last set that variable")
    .option("--last-write <address>", "then go back to the instruction that last wrote there");
}

function notBlank(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give a condition, such as I>3.");
  return text;
}

export function breakpointsOf(options: DebugOptions): Breakpoint[] {
  const { breakLine = [], breakVariable = [], if: condition } = options;
  const at = (kind: "instruction" | "read" | "write" | "port", addresses: readonly string[] = []): Breakpoint[] =>
    addresses.map((address) => ({ kind, address, condition }));
  const breakpoints = [
    ...breakLine.map((line): Breakpoint => ({ kind: "line", line, condition })),
    ...breakVariable.map((name): Breakpoint => ({ kind: "variable", name, condition })),
    ...at("instruction", options.break),
    ...at("read", options.breakRead),
    ...at("write", options.breakWrite),
    ...at("port", options.breakPort),
  ];
  const stray = (["if", "hits"] as const).find((name) => options[name] !== undefined);
  if (breakpoints.length > 0 || stray === undefined) return breakpoints;
  throw new InputError(`--${stray} goes with a breakpoint; add --break-line, --break-variable or --break`);
}

export function isDebugging(options: DebugOptions): boolean {
  return breakpointsOf(options).length > 0 || (options.back ?? options.lastSet ?? options.lastWrite) !== undefined;
}
