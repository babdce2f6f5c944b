// Runs a program just far enough to count what READ asks for against what DATA holds.

import type { Operand } from "../basic/syntax/cursor.ts";
import { findingAt, type Finding, type Severity } from "./finding.ts";
import type { Flow } from "./flow.ts";
import { jumpsOf, type ParsedProgram, type Step } from "./parsed-program.ts";

interface Item {
  /** Without its quotes. */
  readonly text: string;
  /** It cannot be read as a number. */
  readonly isText: boolean;
  readonly line: number;
}

interface Loop {
  readonly counter: string;
  readonly firstStep: number;
  turnsLeft: number;
  /** How many items had been read when this turn began. */
  readsAtTurn: number;
}

const ITEM = /(?:"[^"]*"?|[^,"])*,/g;
const MOST_STEPS = 50_000;
const ENDINGS = ["END", "STOP", "RUN", "NEW", "CHAIN", "ENDPROC", "=", "DEF"];
const DIVERSIONS = [...ENDINGS, "RETURN", "NEXT", "READ", "RESTORE", "PROC"];
const FINISHED = Infinity;

function itemsOf({ line, tokens, operands }: Step, program: ParsedProgram): Item[] {
  const list = line.body.slice(tokens[0].to, tokens.at(-1)?.to);
  const written = operands.length
    ? operands.map(({ from, to }) => line.body.slice(from, to))
    : (`${list},`.match(ITEM) ?? []).map((item) => item.slice(0, -1).trim());
  // The ROMs that work out jumps work out items too, so there a bare word may be a variable.
  const evaluates = program.dialect.grammar.habits.has("computes jumps");
  return written.map((text) => ({
    text: text.replaceAll('"', ""),
    isText: text.startsWith('"') || (!evaluates && /[^-+\d. E]/i.test(text) && !text.startsWith("&")),
    line: line.number,
  }));
}

/** It knows only constants. At a test that it cannot settle it takes the way that reads least. */
class DryRun {
  finding: Finding | undefined;
  private readonly program: ParsedProgram;
  private readonly flow: Flow;
  private readonly items: readonly Item[];
  private readonly values = new Map<string, string>();
  private readonly loops: Loop[] = [];
  private readonly calls: number[] = [];
  private readonly routines = new Map<number, Step[]>();
  private nextItem = 0;
  private reads = 0;
  /** No guess has been made that could have changed what is read. */
  private isCertain = true;
  /** Going back is safe only while nothing that was passed over could have ended the loop. */
  private mayLoopBack = true;

  constructor(program: ParsedProgram, flow: Flow, items: readonly Item[]) {
    this.program = program;
    this.flow = flow;
    this.items = items;
  }

  run(): void {
    const { steps } = this.program;
    for (let index = 0, count = 0; index < steps.length && count < MOST_STEPS && !this.finding; count++) {
      index = this.perform(steps[index], index);
    }
  }

  /** Gives the index of the next step. */
  private perform(step: Step, index: number): number {
    const { keyword } = step;
    const [jump] = jumpsOf(step);
    const constant = keyword === "LET" && step.mentions.length === 1 ? step.operands.at(-1)?.value : undefined;
    if (keyword === "FOR") this.openLoop(step, index);
    this.forget([step]);
    if (constant !== undefined) this.values.set(this.program.keyOf(step.mentions[0]), String(constant));
    if (ENDINGS.includes(keyword) || (jump && jump.value === undefined)) return FINISHED;
    switch (keyword) {
      case "READ":
        this.read(step);
        return index + 1;
      case "RESTORE":
        this.nextItem = this.items.filter(({ line }) => line < (jump?.value ?? 0)).length;
        return index + 1;
      case "IF":
        return this.test(step, index);
      case "ELSE":
        return this.flow.entryOf(step.line.number + 1);
      case "GOTO":
        return this.goTo(jump, index);
      case "GOSUB":
        return this.call(jump, index);
      case "RETURN":
        return (this.calls.pop() ?? FINISHED) + 1;
      case "NEXT":
        return this.closeLoops(step, index);
      case "ON":
      case "PROC":
      case "UNTIL":
        return FINISHED;
      default:
        return index + 1;
    }
  }

  private forget(steps: readonly Step[]): void {
    for (const mention of steps.flatMap(({ mentions }) => mentions)) {
      if (mention.role !== "read") this.values.delete(this.program.keyOf(mention));
    }
  }

  private read(step: Step): void {
    for (const variable of step.mentions.filter(({ role }) => role === "set")) {
      const item = this.items.at(this.nextItem++);
      this.reads++;
      if (!item) {
        const have = `${this.items.length} items, which end in line ${this.items[this.items.length - 1].line}`;
        return this.report(step, `too little DATA: this reads past the ${have}`);
      }
      if (item.isText && !variable.token.text.endsWith("$") && this.isCertain) {
        return this.report(
          step,
          `this reads "${item.text}" in line ${item.line} as a number; is an item missing before it?`,
        );
      }
      if (!variable.isArray) this.values.set(this.program.keyOf(variable), item.text);
    }
  }

  /** A READ in the library is the business of the line that called it. */
  private report(read: Step, message: string): void {
    const chain = [...this.calls.map((index) => this.program.steps[index]), read];
    const { line, tokens } = chain.findLast((step) => step.line.source !== "library") ?? read;
    const severity: Severity = this.isCertain ? "error" : "warning";
    this.finding = findingAt(line.row, line.source === "written" ? tokens[0] : { from: 0, to: 0 }, severity, message);
  }

  /** Settles only the test for an end mark: IF A$="END" THEN. */
  private test(step: Step, index: number): number {
    const [, , equals, mark, then] = step.tokens;
    const value = step.mentions.length === 1 ? this.values.get(this.program.keyOf(step.mentions[0])) : undefined;
    const isSettled = value !== undefined && equals?.text === "=" && /^["\d]/.test(mark.text) && then?.text === "THEN";
    const followsRead = this.program.steps[index - 1]?.keyword === "READ";
    const nextLine = this.flow.entryOf(step.line.number + 1);
    const branch = this.program.steps.slice(index, nextLine);
    if (branch.some(({ keyword }) => keyword === "ELSE") || !isSettled || !followsRead)
      return this.skip(branch, nextLine);
    if (value !== mark.text.replaceAll('"', "") && Number(value) !== Number(mark.text)) return nextLine;
    const [jump] = jumpsOf(step);
    return jump ? this.goTo(jump, index) : index + 1;
  }

  private skip(branch: readonly Step[], nextLine: number): number {
    this.forget(branch);
    if (branch.some(({ keyword }) => keyword === "RESTORE")) return FINISHED;
    const jumps = branch.flatMap(jumpsOf);
    const calls = jumps.filter(({ after }) => after === "GOSUB").flatMap((jump) => this.routine(jump));
    this.forget(calls);
    const diverts =
      jumps.some(({ after }) => after !== "GOSUB") || branch.some(({ keyword }) => DIVERSIONS.includes(keyword));
    if (diverts || calls.some(usesData)) this.isCertain = false;
    if (diverts) for (const loop of this.loops) loop.turnsLeft = 0;
    this.mayLoopBack &&= !diverts;
    return nextLine;
  }

  private goTo({ value = 0 }: Operand, index: number): number {
    const target = this.flow.entryOf(value);
    return target > index || this.mayLoopBack ? target : FINISHED;
  }

  private routine({ value = 0 }: Operand): Step[] {
    const steps = this.routines.get(value) ?? this.flow.reach(this.flow.entryOf(value));
    this.routines.set(value, steps);
    return steps;
  }

  private call(jump: Operand, index: number): number {
    const routine = this.routine(jump);
    if (routine.some(usesData)) {
      this.calls.push(index);
      this.mayLoopBack = true;
      return this.flow.entryOf(jump.value ?? 0);
    }
    this.forget(routine);
    return index + 1;
  }

  private openLoop(step: Step, index: number): void {
    const [first, last, stride] = ["=", "TO", "STEP"].map((word) => {
      const operand = step.operands.find(({ after }) => after === word);
      const variable = step.mentions.find(({ token }) => token.from === operand?.from && token.to === operand.to);
      return operand ? Number(variable ? this.values.get(this.program.keyOf(variable)) : operand.value) : 1;
    });
    const turnsLeft = Math.floor((last - first) / stride);
    const [counter] = step.loopKeys;
    this.loops.push({ counter, firstStep: index + 1, turnsLeft, readsAtTurn: this.reads });
  }

  private closeLoops(step: Step, index: number): number {
    for (const counter of step.loopKeys.length > 0 ? step.loopKeys : [undefined]) {
      const depth = this.loops.findLastIndex((loop) => (counter ?? loop.counter) === loop.counter);
      if (depth < 0) continue;
      const [loop] = this.loops.splice(depth);
      const hasRead = this.reads > loop.readsAtTurn;
      if (hasRead && Number.isNaN(loop.turnsLeft)) this.isCertain = false;
      if (!hasRead || !(loop.turnsLeft > 0)) continue;
      this.loops.push({ ...loop, turnsLeft: loop.turnsLeft - 1, readsAtTurn: this.reads });
      return loop.firstStep;
    }
    return index + 1;
  }
}

function usesData({ keyword }: Step): boolean {
  return keyword === "READ" || keyword === "RESTORE";
}

export function checkData(program: ParsedProgram, flow: Flow): Finding[] {
  const { steps } = program;
  if (program.unread.length > 0 || !steps.some(usesData)) return [];
  const items = steps.filter(({ keyword }) => keyword === "DATA").flatMap((step) => itemsOf(step, program));
  if (items.length === 0) {
    const reads = (step: Step): boolean =>
      step.keyword === "READ" ||
      jumpsOf(step).some(({ value }) => steps.some((read) => read.keyword === "READ" && read.line.number === value));
    const reader = program.writtenSteps.find(({ keyword }) => keyword === "READ") ?? program.writtenSteps.find(reads);
    return reader ? [findingAt(reader.line.row, reader.tokens[0], "error", "there is no DATA to READ")] : [];
  }
  const dryRun = new DryRun(program, flow, items);
  dryRun.run();
  return dryRun.finding ? [dryRun.finding] : [];
}
