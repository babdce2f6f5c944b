// Runs a program just far enough to count what READ asks for against what DATA holds.

import type { Operand } from "../basic/syntax/cursor.ts";
import { misreadItem, type Item } from "./data-items.ts";
import { HIGHEST_BYTE } from "./ranges.ts";
import { findingAt, type Finding, type Severity } from "./finding.ts";
import type { Flow } from "./flow.ts";
import { jumpsOf, type ParsedProgram, type Step } from "./parsed-program.ts";

interface Loop {
  readonly counter: string;
  readonly firstStep: number;
  readonly last: number;
  readonly stride: number;
  turnsLeft: number;
  /** How many items had been read when this turn began. */
  readsAtTurn: number;
}

const MOST_STEPS = 50_000;
const ENDINGS = ["END", "STOP", "RUN", "NEW", "CHAIN", "ENDPROC", "=", "DEF"];
const DIVERSIONS = [...ENDINGS, "RETURN", "NEXT", "READ", "RESTORE", "PROC"];
/** Where the Dragon, the VIC-20 and the Spectrum keep their place in the DATA. */
const DATA_POINTERS = [51, 52, 65, 66, 23639, 23640];
const FINISHED = Infinity;

/** It knows only constants. At a test that it cannot settle it takes the way that reads least. */
export class DryRun {
  readonly findings: Finding[] = [];
  private isStopped = false;
  private readonly program: ParsedProgram;
  private readonly flow: Flow;
  private readonly items: readonly Item[];
  private readonly values = new Map<string, string>();
  /** The item that each variable holds. */
  private readonly itemsHeld = new Map<string, Item>();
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
    let idle = 0;
    for (let index = 0, count = 0; index < steps.length && count < MOST_STEPS && !this.isStopped; count++) {
      const { reads } = this;
      index = this.perform(steps[index], index);
      idle = this.reads > reads ? 0 : idle + 1;
      // The program has settled into a loop that reads nothing.
      if (idle > 2 * steps.length) break;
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
    this.moveCounters([step], constant);
    if (mayMovePointer(step, this.program)) this.isCertain = false;
    if (ENDINGS.includes(keyword) || (jump && !this.canFollow(jump))) return FINISHED;
    switch (keyword) {
      case "READ":
        this.read(step);
        return index + 1;
      case "POKE":
        this.poke(step);
        return index + 1;
      case "CLEAR":
      case "CLR":
      case "RESTORE":
        this.nextItem = this.items.filter(({ line }) => line.number < (jump?.value ?? 0)).length;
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

  private canFollow({ value }: Operand): boolean {
    const { program } = this;
    const goesOn = program.dialect.grammar.habits.has("jumps to next line") && !program.isMaster;
    return value !== undefined && (goesOn || program.hasLine(value));
  }

  private forget(steps: readonly Step[]): void {
    for (const mention of steps.flatMap(({ mentions }) => mentions)) {
      if (mention.role === "read") continue;
      this.values.delete(this.program.keyOf(mention));
      this.itemsHeld.delete(this.program.keyOf(mention));
    }
  }

  /** A loop is left early by setting its counter. Unless the value is known, take it that the loop ends. */
  private moveCounters(steps: readonly Step[], value?: number): void {
    const set = steps.flatMap(({ mentions }) => mentions.filter(({ role }) => role === "set"));
    for (const loop of this.loops) {
      if (!set.some((mention) => this.program.keyOf(mention) === loop.counter)) continue;
      loop.turnsLeft = value === undefined ? 0 : Math.floor((loop.last - value) / loop.stride);
      this.isCertain &&= value !== undefined;
    }
  }

  /** Two bytes of machine code make one big number when the comma between them is lost. */
  private poke({ mentions, operands, line }: Step): void {
    const byte = operands.at(-1);
    const variable = mentions.find(({ token }) => token.from === byte?.from && token.to === byte.to);
    const item = variable && this.itemsHeld.get(this.program.keyOf(variable));
    if (!item || !this.isCertain || !(Number(item.text) >= HIGHEST_BYTE + 1) || item.line.source !== "written") return;
    const message = `${item.text} is too big for the POKE in line ${line.number}; is a comma missing?`;
    this.findings.push(findingAt(item.line, item, "error", message));
    this.isStopped = true;
  }

  private read(step: Step): void {
    for (const variable of step.mentions.filter(({ role }) => role === "set")) {
      const item = this.items.at(this.nextItem++);
      this.reads++;
      if (!item) {
        const have = `${this.items.length} items, which end in line ${this.items[this.items.length - 1].line.number}`;
        return this.report(step, `too little DATA: this reads past the ${have}`);
      }
      const isMistaken = item.isText && !variable.token.text.endsWith("$") && this.isCertain;
      if (isMistaken && item.misread !== undefined) {
        this.findings.push(misreadItem(item, "error", false));
      } else if (isMistaken && /^[\d.]+\D[\d.]*$|^\D\d+$/.test(item.text) && item.line.source === "written") {
        this.findings.push(
          findingAt(
            item.line,
            item,
            "error",
            `"${item.text}" is no number, and line ${step.line.number} reads it as one`,
          ),
        );
        this.isStopped = true;
      } else if (isMistaken) {
        const message = `this reads "${item.text}" in line ${item.line.number} as a number; is an item missing before it?`;
        return this.report(step, message);
      }
      if (variable.isArray) continue;
      this.values.set(this.program.keyOf(variable), item.text);
      this.itemsHeld.set(this.program.keyOf(variable), item);
    }
  }

  /** A READ in the library is the business of the line that called it. */
  private report(read: Step, message: string): void {
    const chain = [...this.calls.map((index) => this.program.steps[index]), read];
    const { line, tokens } = chain.findLast((step) => step.line.source !== "library") ?? read;
    const severity: Severity = this.isCertain ? "error" : "warning";
    this.findings.push(findingAt(line, tokens[0], severity, message));
    this.isStopped = true;
  }

  /** Settles only the test for an end mark: IF A$="END" THEN. */
  private test(step: Step, index: number): number {
    const [, , comparison, ...rest] = step.tokens;
    const end = rest.findIndex(({ text }) => text === "THEN" || text === "GOTO");
    const mark = (end < 0 ? rest : rest.slice(0, end)).map(({ text }) => text).join("");
    const value = step.mentions.length === 1 ? this.values.get(this.program.keyOf(step.mentions[0])) : undefined;
    const isSettled = value !== undefined && /^(=|<>)$/.test(comparison?.text) && /^("[^"]*"|-?[\d.]+)$/.test(mark);
    const followsRead = isSettled && this.itemsHeld.has(this.program.keyOf(step.mentions[0]));
    const nextLine = this.flow.entryOf(step.line.number + 1);
    const branch = this.program.steps.slice(index, nextLine);
    if (branch.some(({ keyword }) => keyword === "ELSE") || !isSettled || !followsRead)
      return this.skip(branch, nextLine);
    const isEqual = value === mark.replaceAll('"', "") || Number(value) === Number(mark);
    if (isEqual !== (comparison.text === "=")) return nextLine;
    const [jump] = jumpsOf(step);
    return jump ? this.goTo(jump, index) : index + 1;
  }

  private skip(branch: readonly Step[], nextLine: number): number {
    this.forget(branch);
    if (branch.some(({ keyword }) => keyword === "RESTORE")) return FINISHED;
    const jumps = branch.flatMap(jumpsOf);
    const calls = jumps.filter(({ after }) => after === "GOSUB").flatMap((jump) => this.routine(jump));
    this.forget(calls);
    this.moveCounters([...branch, ...calls]);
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
    this.moveCounters(routine.filter(({ keyword }) => keyword === "LET"));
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
    // Some ROMs go round once, and some not at all.
    if (turnsLeft < 0) this.isCertain = false;
    this.loops.push({ counter, firstStep: index + 1, last, stride, turnsLeft, readsAtTurn: this.reads });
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

/** A POKE can do what RESTORE does, and a function on the BBC can READ. */
function mayMovePointer({ keyword, operands, mentions }: Step, { dialect }: ParsedProgram): boolean {
  const callsCode = dialect.grammar.habits.has("reaches memory") && mentions.some(({ role }) => role === "call");
  return callsCode || (keyword === "POKE" && DATA_POINTERS.includes(operands[0]?.value ?? -1));
}

export function usesData({ keyword }: Step): boolean {
  return keyword === "READ" || keyword === "RESTORE";
}
