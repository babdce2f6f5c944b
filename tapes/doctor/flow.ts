import { jumpsOf, type ParsedProgram, type Step } from "./parsed-program.ts";

/** Control does not pass from these to the next statement. */
const FINAL = ["GOTO", "RETURN", "END", "STOP", "RUN", "NEW", "ENDPROC", "=", "CHAIN"];

export function hasComputedJump(step: Step): boolean {
  return jumpsOf(step).some(({ value, after }) => value === undefined && after !== "RESTORE");
}

/** Which statements can follow which. Statements are known by their index in `program.steps`. */
export class Flow {
  /** It may go where the Doctor cannot see, so nothing can be proved unreachable. */
  readonly isIncomplete: boolean;
  private readonly steps: readonly Step[];
  private readonly successors: number[][];
  private readonly skipsEmptyLoops: boolean;

  constructor(program: ParsedProgram) {
    this.skipsEmptyLoops = program.dialect.grammar.habits.has("skips empty loops");
    this.steps = program.steps;
    const computes = this.steps.some(hasComputedJump);
    this.isIncomplete = computes || program.unread.length > 0;
    this.successors = this.steps.map((_, index) => this.findSuccessors(index));
  }

  /** The first statement of a line, or of the next line that there is. */
  entryOf(lineNumber: number): number {
    let [low, high] = [0, this.steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.steps[middle].line.number < lineNumber) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  successorsOf(index: number): readonly number[] {
    return this.successors[index];
  }

  /** All that can be reached from a statement, going no further than those where `stopsAt` holds. */
  reach(start: number, stopsAt: (step: Step) => boolean = () => false): Step[] {
    const { steps } = this;
    const isSeen = new Uint8Array(steps.length + 1);
    const queue = [start];
    const reached: Step[] = [];
    for (const index of queue) {
      if (isSeen[index] || index >= steps.length) continue;
      isSeen[index] = 1;
      reached.push(steps[index]);
      if (!stopsAt(steps[index])) for (const next of this.successors[index]) queue.push(next);
    }
    return reached;
  }

  /** The statements from which one where `isGoal` holds can be reached. */
  leadingTo(isGoal: (step: Step) => boolean): Set<number> {
    const predecessors = this.steps.map((): number[] => []);
    this.successors.forEach((nexts, index) => nexts.forEach((next) => predecessors[next]?.push(index)));
    const found = new Set(this.steps.flatMap((step, index) => (isGoal(step) ? index : [])));
    for (const index of found) for (const earlier of predecessors[index]) found.add(earlier);
    return found;
  }

  /** The NEXT past which the ROM would go if the FOR at `index` had nothing to count; -1 if it never does that. */
  skippedTo(index: number): number {
    const { keyword, loopKeys } = this.steps[index];
    if (keyword !== "FOR" || !this.skipsEmptyLoops) return -1;
    return this.steps.findIndex(
      (step, at) => at > index && step.keyword === "NEXT" && step.loopKeys[0] === loopKeys[0],
    );
  }

  private findSuccessors(index: number): number[] {
    const { steps } = this;
    const step = steps[index];
    const { keyword, line } = step;
    const jumps = jumpsOf(step).filter(({ after }) => after !== "RESTORE");
    const successors = jumps.flatMap(({ value }) => (value === undefined ? [] : this.entryOf(value)));
    const nextLine = this.entryOf(line.number + 1);
    const skipped = this.skippedTo(index);
    if (skipped >= 0) successors.push(skipped);
    if (keyword === "IF" || keyword === "ON") {
      successors.push(nextLine);
      for (let later = index + 1; later < nextLine; later++)
        if (steps[later].keyword === "ELSE") successors.push(later);
    }
    const leaves = FINAL.includes(keyword) || (keyword !== "ON" && jumps.some(({ after }) => after !== "GOSUB"));
    if (!leaves) successors.push(steps[index + 1]?.keyword === "ELSE" ? nextLine : index + 1);
    return successors;
  }
}
