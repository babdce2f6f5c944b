import type { Operand } from "../basic/syntax/cursor.ts";
import { ENTRY_POINTS } from "../programs/merge.ts";
import { changeTo, findingAt, type Finding, type Fix } from "./finding.ts";
import type { Flow } from "./flow.ts";
import { jumpsOf, type ParsedProgram, type Step } from "./parsed-program.ts";

/** GOSUB 140 in a master may be GOSUB 1400 with a digit dropped. */
function entryPointLike({ after, value = 0 }: Operand, { isMaster }: ParsedProgram): Fix | undefined {
  return isMaster && after === "GOSUB" && ENTRY_POINTS.has(value * 10) ? changeTo(`${value * 10}`, false) : undefined;
}

function missingLine({ line }: Step, jump: Operand, program: ParsedProgram, flow: Flow): Finding[] {
  const { value = 0 } = jump;
  const entry = flow.entryOf(value);
  const next = program.steps.at(entry)?.line.number;
  const isJump = jump.after.startsWith("GO");
  // A master with a stray jump would not be given its subroutines, so on no machine is that harmless.
  if (!program.dialect.grammar.habits.has("jumps to next line") || program.isMaster || (isJump && next === undefined)) {
    return [findingAt(line.row, jump, "error", `there is no line ${value}`, entryPointLike(jump, program))];
  }
  // GO TO 0 and RESTORE 100 mean "from here on".
  if (!isJump || entry === 0) return [];
  const message = `there is no line ${value}, so this goes to line ${next}`;
  return [findingAt(line.row, jump, "warning", message, changeTo(`${next}`, false))];
}

/** A RETURN in the library belongs to some inner call, unless the master went there by GOTO. */
function returns(step: Step): boolean {
  const leaves = step.keyword === "GOTO" && ENTRY_POINTS.has(jumpsOf(step)[0]?.value ?? 0);
  return step.line.source !== "library" && (step.keyword === "RETURN" || leaves);
}

function strayReturns(program: ParsedProgram, flow: Flow): Finding[] {
  const hasCall = program.lines.some(({ tokens }) => tokens.some(({ text }) => text === "GOSUB"));
  return (hasCall || flow.isIncomplete ? [] : flow.reach(0))
    .filter(({ keyword, line }) => keyword === "RETURN" && line.source === "written")
    .map(({ line, tokens }) => findingAt(line.row, tokens[0], "error", "RETURN without GOSUB"));
}

export function checkJumps(program: ParsedProgram, flow: Flow): Finding[] {
  const own = new Set(program.lines.filter(({ source }) => source !== "library").map(({ number }) => number));
  const comingBack = flow.leadingTo(returns);
  const checkJump = (step: Step, jump: Operand): Finding[] => {
    const { value, after } = jump;
    if (value === undefined || (program.isMaster && ENTRY_POINTS.has(value))) return [];
    if (!own.has(value)) return missingLine(step, jump, program, flow);
    if (after !== "GOSUB" || flow.isIncomplete || comingBack.has(flow.entryOf(value))) return [];
    const message = `no RETURN can be reached from line ${value}`;
    return [findingAt(step.line.row, jump, "warning", message, entryPointLike(jump, program))];
  };
  const findings = program.writtenSteps.flatMap((step) => jumpsOf(step).flatMap((jump) => checkJump(step, jump)));
  return findings.concat(strayReturns(program, flow));
}
