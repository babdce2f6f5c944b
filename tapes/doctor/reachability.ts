// How sure it is that a statement is run. A fault stops a program only if the program gets there.

import type { Token } from "../basic/syntax/tokens.ts";
import type { Finding } from "./finding.ts";
import { type Flow, hasComputedJump } from "./flow.ts";
import { jumpsOf, type Line, type ParsedProgram, type Step } from "./parsed-program.ts";

/** What a program asks when it wants to know which machine it is on. */
const PROBES = ["PEEK", "USR", "INKEY", "IN", "?", "!", "FRE", "MEM"];
const ENDS_OF_PASSAGE = ["RETURN", "GOTO", "END", "STOP", "ENDPROC"];

function isProbe({ text }: Token): boolean {
  return PROBES.includes(text);
}

export class Reachability {
  private readonly program: ParsedProgram;
  private readonly flow: Flow;
  /** Undefined if a jump is worked out, and so may go anywhere. */
  private readonly live: ReadonlySet<Step> | undefined;
  private readonly rowsOfSteps = new Map<number, Step[]>();
  private orphanLines: number[] | undefined;
  private guarded: ReadonlySet<Step> | undefined;
  private mainPath: ReadonlySet<Step> | undefined;

  constructor(program: ParsedProgram, flow: Flow) {
    this.program = program;
    this.flow = flow;
    this.live = this.findLive();
    for (const step of program.steps.filter(({ line }) => line.source !== "library")) {
      const steps = this.rowsOfSteps.get(step.line.row.line) ?? [];
      this.rowsOfSteps.set(step.line.row.line, steps);
      steps.push(step);
    }
  }

  isDead(step: Step): boolean {
    return this.live !== undefined && !this.live.has(step);
  }

  /** The first lines of the parts to which nothing leads, and which look meant to be run. */
  get orphans(): number[] {
    const { steps } = this.program;
    const isOrphan = (step: Step, index: number): boolean =>
      index > 0 &&
      this.isDead(step) &&
      !this.isDead(steps[index - 1]) &&
      step.line !== steps[index - 1].line &&
      !/^(REM|DATA|DEF.*|SAVE|STOP)$/.test(step.keyword);
    return (this.orphanLines ??= steps.filter(isOrphan).map(({ line }) => line.number));
  }

  /** It is run, or passed over, according to a test of the machine. */
  isGuarded(step: Step): boolean {
    return (this.guarded ??= this.findGuarded()).has(step);
  }

  /** It is run even if every test fails. */
  isOnMainPath(step: Step): boolean {
    this.mainPath ??= this.findMainPath();
    return this.mainPath.has(step);
  }

  /** An error where the program never goes becomes a warning, unless a sure slip shows that the text is damaged. */
  weigh(finding: Finding): Finding {
    if (finding.severity !== "error" || finding.fix?.safe) return finding;
    const step = this.rowsOfSteps.get(finding.line)?.findLast(({ line: { row, places }, tokens: [first] }) => {
      return first && row.bodyStart + (places?.[first.from] ?? first.from) < finding.column;
    });
    if (!step || !this.isDead(step)) return finding;
    return { ...finding, severity: "warning", message: `${finding.message} (but nothing leads here)` };
  }

  /** UNTIL FALSE never ends, and IF 0 THEN serves as a REM. */
  private possibleSuccessors(index: number): readonly number[] {
    const { keyword, tokens } = this.program.steps[index];
    const successors = this.flow.successorsOf(index);
    const isFalse = /^(FALSE|0)$/.test(tokens[1]?.text) && /^(THEN)?$/.test(tokens[2]?.text ?? "");
    if (isFalse && keyword === "UNTIL") return [];
    const branch = this.program.steps[index + 1];
    const isOnThisLine = branch?.line === this.program.steps[index].line && branch.keyword !== "ELSE";
    return isFalse && keyword === "IF" && isOnThisLine ? successors.filter((next) => next !== index + 1) : successors;
  }

  private findLive(): Set<Step> | undefined {
    const { program, flow } = this;
    const { steps } = program;
    const definitions = new Map<string, number>();
    steps.forEach(({ mentions }, index) => {
      for (const mention of mentions) {
        const key = program.keyOf(mention);
        if (mention.role === "definition" && !definitions.has(key)) definitions.set(key, index);
      }
    });
    // SAVE "game" LINE 9000 starts the program there.
    const starts = steps.flatMap(({ operands }) => operands.filter(({ after }) => after === "LINE"));
    const live = new Set<number>([0, ...starts.map(({ value = 0 }) => flow.entryOf(value))]);
    const unread = new Set<Line>();
    let hasAllRoutines = false;
    for (const index of live) {
      const step = steps.at(index);
      if (!step) continue;
      if (hasComputedJump(step)) return undefined;
      const called = step.mentions.flatMap((mention) =>
        mention.role === "call" ? (definitions.get(program.keyOf(mention)) ?? []) : [],
      );
      for (const next of [...this.possibleSuccessors(index), ...called]) live.add(next);
      // A faulty statement may have been meant to go on, or to go to any line or routine that it names.
      const isUnread = step.line.fault !== undefined && !unread.has(step.line);
      if (isUnread) {
        unread.add(step.line);
        const numbers = (step.line.body.match(/\d+/g) ?? []).map(Number).filter((number) => program.hasLine(number));
        for (const number of numbers) live.add(flow.entryOf(number));
      }
      if (step.fault && !jumpsOf(step).length) live.add(index + 1);
      if (hasAllRoutines || !(isUnread || step.tokens.some(({ text }) => text === "EVAL"))) continue;
      hasAllRoutines = true;
      for (const next of definitions.values()) live.add(next);
    }
    return new Set([...live].flatMap((index) => steps.at(index) ?? []));
  }

  private findMainPath(): Set<Step> {
    const { flow } = this;
    const { steps } = this.program;
    const path = new Set([0]);
    for (const index of path) {
      const step = steps.at(index);
      if (step?.keyword === "IF") path.add(flow.entryOf(step.line.number + 1));
      else if (step?.keyword === "ON") path.add(index + 1);
      else if (step) for (const next of flow.successorsOf(index)) path.add(next);
    }
    return new Set([...path].flatMap((index) => steps.at(index) ?? []));
  }

  private findGuarded(): Set<Step> {
    const { program, flow } = this;
    const { steps } = program;
    const guarded = new Set<Step>();
    const answers = new Set<string>();
    const guard = (from: number, to: number): void => steps.slice(from, to).forEach((step) => guarded.add(step));
    const walked = new Set<number>();
    const guardPassage = (from: number): void => {
      for (let index = from; index < steps.length && !walked.has(index); index++) {
        const step = steps[index];
        if (!step.isConditional && ENDS_OF_PASSAGE.includes(step.keyword)) break;
        walked.add(index);
        guarded.add(step);
      }
    };
    const noteAnswers = (step: Step): void => {
      for (const mention of step.mentions) if (mention.role === "set") answers.add(program.keyOf(mention));
    };
    let isTested = false;
    for (const step of steps) {
      isTested = (isTested && step.isConditional) || (step.keyword === "IF" && step.tokens.some(isProbe));
      if (isTested || step.tokens.some(isProbe)) noteAnswers(step);
    }
    steps.forEach((step, index) => {
      if (step.keyword !== "IF") return;
      if (!step.tokens.some(isProbe) && !step.mentions.some((mention) => answers.has(program.keyOf(mention)))) return;
      const nextLine = flow.entryOf(step.line.number + 1);
      const branch = steps.slice(index, nextLine);
      guard(index + 1, nextLine);
      for (const { value = 0 } of branch.flatMap(jumpsOf)) guardPassage(flow.entryOf(value));
      const leaves = branch.some(
        (each) => ENDS_OF_PASSAGE.includes(each.keyword) || jumpsOf(each).some(({ after }) => after !== "GOSUB"),
      );
      if (leaves) guardPassage(nextLine);
    });
    return guarded;
  }
}
