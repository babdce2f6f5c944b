// Constants that are too big for where they stand.

import type { Mention } from "../basic/syntax/cursor.ts";
import { findingAt, type Finding } from "./finding.ts";
import type { ParsedProgram, Step } from "./parsed-program.ts";

const UNDIMENSIONED_TOP = 10;
export const HIGHEST_BYTE = 255;
const HIGHEST_ADDRESS = 65535;

function checkPoke({ keyword, operands, line }: Step): Finding[] {
  if (keyword !== "POKE") return [];
  return operands.flatMap((operand) => {
    const [what, highest] = operand.isLater ? ["a byte", HIGHEST_BYTE] : ["an address", HIGHEST_ADDRESS];
    const { value = 0 } = operand;
    return value >= highest + 1
      ? findingAt(line, operand, "error", `${value} is too big: ${what} goes up to ${highest}`)
      : [];
  });
}

function whatIsOutOfRange({ token, subscripts }: Mention, dimensions: Mention["subscripts"]): string | undefined {
  if (subscripts.length !== dimensions.length) {
    return `the array ${token.text} is dimensioned with ${dimensions.length} subscripts, and has ${subscripts.length} here`.replace(
      "with 1 subscripts",
      "with 1 subscript",
    );
  }
  const top = dimensions.find((size = Infinity, index) => Math.floor(subscripts[index] ?? 0) > Math.ceil(size));
  return top === undefined ? undefined : `the array ${token.text} is dimensioned only up to ${top}`;
}

function checkSubscripts(program: ParsedProgram): Finding[] {
  const arraysIn = ({ mentions }: Step): Mention[] => mentions.filter(({ subscripts }) => subscripts.length > 0);
  const made = new Map<string, Mention[]>();
  for (const mention of program.steps.flatMap(({ mentions }) => mentions).filter(({ role }) => role === "dimension")) {
    made.set(program.keyOf(mention), [...(made.get(program.keyOf(mention)) ?? []), mention]);
  }
  const makesItsOwn = program.dialect.grammar.habits.has("dimensions arrays") && program.unread.length === 0;
  const told = new Set<string>();
  return program.writtenSteps.flatMap((step) =>
    arraysIn(step).flatMap((mention) => {
      const { token, subscripts, role } = mention;
      const key = program.keyOf(mention);
      const shapes = made.get(key)?.filter((each) => each.subscripts.length > 0);
      if (role === "dimension" || told.has(key) || step.fault) return [];
      const isTooHigh =
        !shapes && makesItsOwn && subscripts.some((subscript = 0) => subscript >= UNDIMENSIONED_TOP + 1);
      const message = isTooHigh
        ? `the array ${token.text} is never dimensioned, so its subscripts stop at ${UNDIMENSIONED_TOP}`
        : shapes?.length === 1 && whatIsOutOfRange(mention, shapes[0].subscripts);
      if (!message) return [];
      if (isTooHigh) told.add(key);
      return findingAt(step.line, token, isTooHigh ? "error" : "warning", message);
    }),
  );
}

export function checkRanges(program: ParsedProgram): Finding[] {
  return [...program.writtenSteps.flatMap(checkPoke), ...checkSubscripts(program)];
}
