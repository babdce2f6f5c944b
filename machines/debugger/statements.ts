import type { RemoveHook } from "../../cores/watchpoints.ts";
import type { Machine } from "../machine.ts";
import { bytesAt } from "./target-parts.ts";
import { type Interpreter, NO_STATEMENT, type ProgramLine, type RomPoint } from "./target.ts";

/** A statement of the program. */
export interface Statement {
  readonly line: ProgramLine;
  readonly address: number;
}

/** The moment before a statement of the program or, as null, before a direct command or the prompt. */
export type Boundary = Statement | null;

interface IndexedLine extends ProgramLine {
  readonly header: number;
}

const CALLS = ["GOSUB", "PROC", "FN"];

export function removeAll(hooks: readonly RemoveHook[]): RemoveHook {
  return () => hooks.forEach((remove) => remove());
}

/** Follows BASIC from one statement to the next. */
export class Statements {
  private readonly machine: Machine;
  private readonly interpreter: Interpreter;
  private index: readonly IndexedLine[] = [];

  constructor(machine: Machine, interpreter: Interpreter) {
    this.machine = machine;
    this.interpreter = interpreter;
  }

  /** How many calls have yet to return. */
  get depth(): number {
    return this.interpreter.frames().filter(({ kind }) => CALLS.includes(kind)).length;
  }

  lines(): readonly ProgramLine[] {
    const [start, end] = this.interpreter.programSpan();
    const lines: IndexedLine[] = [];
    for (let header = start; header < end;) {
      const line = this.interpreter.lineAt(header);
      if (line === undefined) break;
      lines.push({ ...line, header });
      header = line.next;
    }
    return (this.index = lines);
  }

  lineHolding(address: number): ProgramLine | undefined {
    const [start, end] = this.interpreter.programSpan();
    if (address < start || address >= end) return undefined;
    const known = this.lookUp(address);
    const present = known && this.interpreter.lineAt(known.header);
    if (present !== undefined && present.number === known?.number && present.end === known.end) return known;
    this.lines();
    return this.lookUp(address);
  }

  startsLine({ line, address }: Statement): boolean {
    const before = String.fromCharCode(...bytesAt(this.machine, line.start, address - line.start));
    return this.interpreter.lineOpening.test(before);
  }

  /** The statement that is about to run, if the CPU is at the very point of beginning one. */
  at(pc: number): Statement | undefined {
    const points = this.interpreter.statements.filter(({ address }) => address === pc);
    return points.map((point) => this.boundaryAt(point)).find(Boolean) ?? undefined;
  }

  /** `shouldStop` is not asked about the boundary from which a run goes on. */
  breakAtBoundaries(shouldStop: (boundary: Boundary) => boolean): RemoveHook {
    return removeAll(
      this.interpreter.statements.map((point) =>
        this.machine.watchpoints.addBreakpoint(point.address, () => {
          const boundary = this.boundaryAt(point);
          return boundary !== undefined && shouldStop(boundary);
        }),
      ),
    );
  }

  /** `watcher` hears of each boundary once, as the CPU goes past it. */
  watchBoundaries(watcher: (boundary: Boundary) => void): RemoveHook {
    return this.watch(this.interpreter.statements, (point) => this.boundaryAt(point), watcher);
  }

  /** `watcher` is told where each value is about to be stored. */
  watchAssignments(watcher: (destination: number) => void): RemoveHook {
    return this.watch(this.interpreter.assignments, (point) => point.read(), watcher);
  }

  private watch<Found>(
    points: readonly RomPoint[],
    read: (point: RomPoint) => Found | undefined,
    watcher: (found: Found) => void,
  ): RemoveHook {
    return removeAll(
      points.map((point) =>
        this.machine.watchpoints.add(point.address, () => {
          const found = read(point);
          if (found !== undefined) watcher(found);
        }),
      ),
    );
  }

  /** An empty statement counts only on a line that has no other, so that every line can be stopped at. */
  private boundaryAt(point: RomPoint): Boundary | undefined {
    const address = point.read();
    if (address === undefined) return undefined;
    const line = address === NO_STATEMENT ? undefined : this.lineHolding(address);
    if (line === undefined) return null;
    const statement = { line, address };
    const isEmpty = this.interpreter.separators.includes(this.machine.peek(address));
    return !isEmpty || (address === line.end && this.startsLine(statement)) ? statement : undefined;
  }

  private lookUp(address: number): IndexedLine | undefined {
    const { index } = this;
    let [low, high] = [0, index.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (index[middle].end < address) low = middle + 1;
      else high = middle;
    }
    return low < index.length && index[low].start <= address ? index[low] : undefined;
  }
}
