import type { Operand } from "../basic/syntax/cursor.ts";
import { ENTRY_POINTS } from "../programs/merge.ts";
import { changeTo, findingAt, type Finding, type Fix } from "./finding.ts";
import type { Flow } from "./flow.ts";
import { jumpsOf, type ParsedProgram, type Step } from "./parsed-program.ts";
import { isOneSlipFrom } from "./guess.ts";
import type { Reachability } from "./reachability.ts";

const FEWEST_FOR_A_PATTERN = 8;
const LINES_SAMPLED = 200;

/** GOSUB 140 in a master may be GOSUB 1400 with a digit dropped. */
function entryPointLike({ after, value = 0 }: Operand, { isMaster }: ParsedProgram): Fix | undefined {
  return isMaster && after === "GOSUB" && ENTRY_POINTS.has(value * 10) ? changeTo(`${value * 10}`, false) : undefined;
}

/** Where nearly every line's number ends in a nought, a target that does not was hardly meant. */
function breaksPattern(target: number, { lines }: ParsedProgram): boolean {
  const sample = lines.slice(0, LINES_SAMPLED);
  const round = sample.filter(({ number }) => number % 10 === 0).length;
  return target % 10 > 1 && target % 5 !== 0 && lines.length >= FEWEST_FOR_A_PATTERN && round >= 0.9 * sample.length;
}

function orphanLike(target: number, { orphans }: Reachability): number | undefined {
  // A jump with no number at all goes to line 0.
  return target === 0 ? undefined : orphans.find((number) => isOneSlipFrom(`${target}`, `${number}`));
}

/** Sinclair BASIC goes on from the next line that there is, and programs rely on it. */
function jumpToNextLine(
  { line }: Step,
  jump: Operand,
  program: ParsedProgram,
  flow: Flow,
  reach: Reachability,
): Finding[] {
  const { value = 0 } = jump;
  const entry = flow.entryOf(value);
  // GO TO 0 and RESTORE 100 mean "from here on".
  if (!jump.after.startsWith("GO") || entry === 0) return [];
  const next = program.steps.at(entry)?.line.number;
  const orphan = orphanLike(value, reach);
  const isDoubtful =
    next === undefined ? jump.after === "GOSUB" || !/^9+$|00$/.test(`${value}`) : breaksPattern(value, program);
  const meant = orphan ?? next;
  const outcome = next === undefined ? "the program ends here" : `this goes to line ${next}`;
  const message = `there is no line ${value}, so ${outcome}${orphan === undefined ? "" : `, and nothing leads to line ${orphan}`}`;
  const severity = isDoubtful || orphan !== undefined ? "warning" : "note";
  return [findingAt(line, jump, severity, message, meant === undefined ? undefined : changeTo(`${meant}`, false))];
}

function missingLine(step: Step, jump: Operand, program: ParsedProgram, flow: Flow, reach: Reachability): Finding[] {
  const { value = 0 } = jump;
  // A master with a stray jump would not be given its subroutines, so on no machine is that harmless.
  if (program.dialect.grammar.habits.has("jumps to next line") && !program.isMaster) {
    return jumpToNextLine(step, jump, program, flow, reach);
  }
  const orphan = orphanLike(value, reach);
  const fix = entryPointLike(jump, program) ?? (orphan === undefined ? undefined : changeTo(`${orphan}`, false));
  // It matters only if something else goes wrong.
  const isHandler = step.line.statements.some(
    ({ tokens }) => tokens[1]?.text === "ERROR" && tokens[0].from < jump.from,
  );
  return [findingAt(step.line, jump, isHandler ? "warning" : "error", `there is no line ${value}`, fix)];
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
    .map(({ line, tokens }) => findingAt(line, tokens[0], "error", "RETURN without GOSUB"));
}

export function checkJumps(program: ParsedProgram, flow: Flow, reach: Reachability): Finding[] {
  const library = new Set(program.lines.filter(({ source }) => source === "library").map(({ number }) => number));
  const comingBack = flow.leadingTo(returns);
  const checkJump = (step: Step, jump: Operand): Finding[] => {
    const { value, after } = jump;
    if (value === undefined || (program.isMaster && ENTRY_POINTS.has(value))) return [];
    if (!program.hasLine(value) || library.has(value)) return missingLine(step, jump, program, flow, reach);
    if (after !== "GOSUB" || flow.isIncomplete || comingBack.has(flow.entryOf(value))) return [];
    const message = `no RETURN can be reached from line ${value}`;
    return [findingAt(step.line, jump, "warning", message, entryPointLike(jump, program))];
  };
  // An escape may stand for a digit.
  const plain = program.writtenSteps.filter(
    (step) => jumpsOf(step).length > 0 && !step.line.tokens.some(({ kind }) => kind === "literal"),
  );
  const findings = plain.flatMap((step) => jumpsOf(step).flatMap((jump) => checkJump(step, jump)));
  return findings.concat(strayReturns(program, flow));
}
