import { formatAddress, parseAddress } from "../../machines/debugger/addresses.ts";
import { type Breakpoint, describeBreakpoint, whyUnreachable } from "../../machines/debugger/breakpoints.ts";
import { Debugger } from "../../machines/debugger/debugger.ts";
import { Inspector } from "../../machines/debugger/inspector.ts";
import { type Place, textOf } from "../../machines/debugger/program-text.ts";
import type { Machine } from "../../machines/machine.ts";
import type { Operator, Stopped } from "../../machines/operator/operator.ts";
import { Session } from "../../machines/session/session.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { describeError, tell } from "./console.ts";
import { breakpointsOf, type DebugOptions } from "./debug-options.ts";

export interface DebugPlan extends DebugOptions {
  readonly seconds: number;
  /** Breakpoints count from there, so that the RAM test and the typing of RUN meet none. */
  readonly countsFrom: "first statement" | "last command" | "now";
  /** No other program can be loaded, so a line or a name that the first lacks is a mistake. */
  readonly isOnlyProgram: boolean;
}

/** Going back gives another operator. */
export function runDebugging(operator: Operator, plan: DebugPlan): { operator: Operator; stopped: Stopped } {
  const session = new Session(operator);
  session.historySeconds = Infinity;
  const debug = new Debugger(session);
  debug.breakpoints = breakpointsOf(plan);
  const moves = movesBack(debug, plan);
  const stopped = runToBreakpoint(debug, plan);
  const { error } = session.operator;
  if (moves.length > 0 && error !== null) tell(`going back from ${describeError(error)}`);
  for (const move of moves) move();
  const isBroken = stopped === "break" || moves.length > 0;
  if (isBroken) tell(`stopped ${whereIs(debug.inspector)}`);
  return { operator: session.operator, stopped: isBroken ? "break" : stopped };
}

/** What the JSON says of any moment. */
export function momentOf(machine: Machine): object {
  const { basic, code } = new Inspector(machine);
  const statement = basic?.statement;
  return {
    line: statement?.line ?? null,
    statement: statement ? textOf(statement) : null,
    variables: basic?.variables ?? null,
    registers: code.registers,
  };
}

/** What makes no sense is refused now, and not after the run. */
function movesBack(debug: Debugger, { back, lastSet, lastWrite }: DebugOptions): (() => void)[] {
  const moves: (() => void)[] = [];
  if (back !== undefined) {
    debug.inspector.requireBasic();
    moves.push(() => debug.stepBack(back));
  }
  if (lastSet !== undefined) {
    debug.basic.reference(lastSet);
    moves.push(() => {
      const { data } = debug.goToLastSet(lastSet);
      if (data !== undefined) tell(`${lastSet} was READ from ${describeItem(data)}`);
    });
  }
  if (lastWrite !== undefined) {
    parseAddress(lastWrite, debug.code.target);
    moves.push(() => debug.goToLastWrite(lastWrite));
  }
  return moves;
}

function runToBreakpoint(debug: Debugger, plan: DebugPlan): Stopped {
  const { session, breakpoints, inspector } = debug;
  const { hits = 1 } = plan;
  const end = session.machine.seconds + plan.seconds;
  const hasStarted = watchForStart(debug, plan);
  let [met, metEarly] = [0, 0];
  let earlyTick: number | undefined;
  for (;;) {
    const stopped = debug.run(end - session.machine.seconds);
    if (stopped !== "break") {
      if (met === 0 && earlyTick !== undefined) break;
      if (breakpoints.length > 0) tell(...whyMissed(inspector, breakpoints, met));
      return stopped;
    }
    if (hasStarted() || debug.hit?.kind === "line") {
      if (++met === hits) return stopped;
    } else if (debug.hit?.kind === "instruction" && ++metEarly === hits) earlyTick = session.now;
  }
  tell("that instruction ran only before the program started");
  session.returnTo(earlyTick);
  if (session.now !== earlyTick) throw new InputError("history does not go back so far; add --no-run to stop there");
  return "break";
}

function watchForStart(debug: Debugger, { countsFrom, isOnlyProgram }: DebugPlan): () => boolean {
  const { inspector, session } = debug;
  let hasRun = false;
  inspector.basic?.statements.breakAtBoundaries((boundary) => {
    if (boundary === null || hasRun) return false;
    hasRun = true;
    const mistake = debug.breakpoints.map((breakpoint) => whyUnreachable(inspector, breakpoint)).find(Boolean);
    if (isOnlyProgram && mistake !== undefined) throw new InputError(mistake);
    return false;
  });
  const waitsForStatement = countsFrom === "first statement" && inspector.basic !== undefined;
  return () => hasRun || countsFrom === "now" || (!waitsForStatement && session.operator.jobsLeft === 0);
}

function whyMissed(inspector: Inspector, breakpoints: readonly Breakpoint[], met: number): string[] {
  if (met > 0) return [`the breakpoint was met only ${met === 1 ? "once" : `${met} times`}`];
  return breakpoints.map((breakpoint) => {
    const why = whyUnreachable(inspector, breakpoint);
    return `the breakpoint (${describeBreakpoint(breakpoint)}) was not met${why ? `: ${why}` : ""}`;
  });
}

function whereIs({ basic, code }: Inspector): string {
  const statement = basic?.statement;
  if (statement !== undefined) return `in line ${statement.line}, before ${textOf(statement)}`;
  return `at ${formatAddress({ address: code.pc })}, before ${code.instructionAt(code.pc).text}`;
}

function describeItem({ line, text, from, to }: Place): string {
  return `this item:\n${line}${text}\n${" ".repeat(String(line).length + from)}${"^".repeat(Math.max(1, to - from))}`;
}
