import { InputError } from "../common/input-error.ts";
import type { MachineId } from "../common/machine-id.ts";
import { DIALECTS } from "../basic/dialects.ts";
import { LINE_END } from "../basic/lines.ts";
import { ListingError } from "../basic/listing-error.ts";
import type { Operand } from "../basic/syntax/cursor.ts";
import { parseListing, type ProgramLine } from "../basic/syntax/program.ts";

export interface RenumberOptions {
  readonly start?: number;
  readonly step?: number;
}

const STEPS = [10, 5, 2, 1];

function refuse({ row }: ProgramLine, index: number, reason: string): never {
  throw new ListingError({ line: row.line, column: row.bodyStart + index + 1 }, reason);
}

/** The numbers in a line that name other lines. Throws where renumbering would break the program. */
function references(line: ProgramLine): Operand[] {
  if (line.fault) refuse(line, line.fault.token?.from ?? line.body.length, `${line.fault.reason}; mend it first`);
  const operands = line.statements.flatMap((statement) => statement.operands);
  const found = operands.filter(({ isLineNumber }) => isLineNumber);
  const computed = found.find(({ from, to }) => !/^[\d ]+$/.test(line.body.slice(from, to)));
  if (computed) refuse(line, computed.from, "this jump is worked out as the program runs, so it cannot be renumbered");
  return found;
}

/**
 * Gives the lines new numbers, and every jump with them. Jumps past the last line, such as a master program's calls
 * to its subroutines, stay as they are, and the new numbers stay clear of them. Throws an InputError rather than
 * change what the program does.
 */
export function renumber(listing: string, machine: MachineId, options: RenumberOptions = {}): string {
  const dialect = DIALECTS[machine];
  const lines = parseListing(listing, dialect);
  const numbers = [...new Set(lines.map(({ number }) => number))].sort((a, b) => a - b);
  const jumps = new Map(lines.map((line) => [line, references(line)]));
  const last = numbers.at(-1) ?? 0;
  const outside = [...jumps.values()].flat().flatMap(({ value = 0 }) => (value > last ? value : []));
  // Subroutines that are called at 1100 may begin at 1000.
  const floors = outside.map((target) => Math.max(last + 1, target - (target % 1000)));
  const highest = Math.min(dialect.highestLineNumber, ...floors.map((floor) => floor - 1));

  const { start = 10 } = options;
  const fits = (step: number): boolean => start + (numbers.length - 1) * step <= highest;
  const step = options.step ?? STEPS.find(fits) ?? 1;
  if (!Number.isInteger(start) || !Number.isInteger(step) || start < 0 || step < 1) {
    throw new InputError("renumbering needs a whole first number and a whole step of 1 or more");
  }
  if (!fits(step)) throw new InputError(`these lines must end by ${highest}; start lower, or take a smaller step`);

  const rows = listing.split(LINE_END);
  for (const [line, operands] of jumps) {
    let { body } = line;
    for (const { from, to, value = 0 } of operands.toSorted((a, b) => b.from - a.from)) {
      const index = numbers.findIndex((number) => number >= value);
      if (index < 0) continue;
      if (numbers[index] !== value && !dialect.grammar.habits.has("jumps to next line")) {
        refuse(line, from, `there is no line ${value}; mend this jump first`);
      }
      body = `${body.slice(0, from)}${start + index * step}${body.slice(to)}`;
    }
    const { row } = line;
    rows[row.line - 1] = `${row.text.slice(0, row.start)}${start + numbers.indexOf(line.number) * step}${body}`;
  }
  return rows.join("\n");
}
