import { CAPACITIES, type Capacity } from "../basic/capacity.ts";
import type { Dialect } from "../basic/dialect.ts";
import { DIALECTS } from "../basic/dialects.ts";
import type { Mention, Operand, Statement } from "../basic/syntax/cursor.ts";
import { parseListing, type ProgramLine } from "../basic/syntax/program.ts";
import { LIBRARY } from "../programs/library/library.ts";
import { ENTRY_POINTS, FIRST_LIBRARY_LINE, routineOf } from "../programs/merge.ts";
import type { MachineId } from "../common/machine-id.ts";

export interface Line extends ProgramLine {
  /**
   * Findings are made only in lines that are "written". A "mended" line is the Doctor's guess at one with a slip, and
   * serves to keep that slip from raising alarms elsewhere.
   */
  readonly source: "written" | "mended" | "library";
}

/** A statement, and where it is. */
export interface Step extends Statement {
  readonly line: Line;
  /** The keys of the variables that a FOR or NEXT counts in. */
  readonly loopKeys: readonly string[];
}

const libraries = new Map<MachineId, Map<number, Line[]>>();

function byNumber(a: ProgramLine, b: ProgramLine): number {
  return a.number - b.number;
}

export function jumpsOf({ operands }: Statement): Operand[] {
  return operands.filter(({ isLineNumber }) => isLineNumber);
}

function targetsOf({ statements }: ProgramLine): number[] {
  return statements.flatMap(jumpsOf).flatMap(({ value }) => value ?? []);
}

/** The library's lines, by the entry point of the routine that they belong to. */
function routinesFor(machine: MachineId): Map<number, Line[]> {
  const known = libraries.get(machine);
  if (known) return known;
  const routines = new Map<number, Line[]>();
  for (const line of parseListing(LIBRARY.subroutines[machine], DIALECTS[machine]).sort(byNumber)) {
    const entry = routineOf(line.number);
    routines.set(entry, [...(routines.get(entry) ?? []), { ...line, source: "library" }]);
  }
  libraries.set(machine, routines);
  return routines;
}

/** The subroutines that these lines would call if they were a master. One bad jump does not stop them being one. */
function subroutinesCalled(lines: readonly Line[], machine: MachineId): Line[] {
  const entries = lines.flatMap(targetsOf).filter((target) => ENTRY_POINTS.has(target));
  if (entries.length === 0 || lines.some(({ number }) => number >= FIRST_LIBRARY_LINE)) return [];
  const routines = routinesFor(machine);
  const routineAt = (target: number): Line[] => routines.get(routineOf(target)) ?? [];
  const called = new Set(entries.map(routineAt));
  // A Set's iterator also visits what is added on the way.
  for (const routine of called) for (const target of routine.flatMap(targetsOf)) called.add(routineAt(target));
  return [...called].flat().sort(byNumber);
}

/** A program as the machine would hold it: in order, and with its subroutines if it is a master. */
export class ParsedProgram {
  readonly machine: MachineId;
  readonly dialect: Dialect;
  readonly capacity: Capacity;
  readonly lines: readonly Line[];
  readonly steps: readonly Step[];
  /** The lines that could not be read to their end. They may do anything. */
  readonly unread: readonly Line[];
  private readonly given = new Set<string>();

  constructor(written: readonly Line[], machine: MachineId) {
    this.machine = machine;
    this.dialect = DIALECTS[machine];
    this.capacity = CAPACITIES[machine];
    // Of two lines with one number, both stay: the Doctor cannot know which is wanted.
    const own = written.filter(({ body }) => body !== "").sort(byNumber);
    this.lines = [...own, ...subroutinesCalled(own, machine)];
    this.steps = this.lines.flatMap((line) =>
      line.statements.map((statement) => ({ ...statement, line, loopKeys: this.loopKeysOf(statement) })),
    );
    this.unread = this.lines.filter(
      ({ fault, tokens }) => fault !== undefined || tokens.some(({ kind }) => kind === "literal"),
    );
    for (const mention of this.steps.flatMap(({ mentions }) => mentions)) {
      if (this.gives(mention)) this.given.add(this.keyOf(mention));
    }
    for (const line of this.unread) this.assumeGiven(line);
  }

  get isMaster(): boolean {
    return this.lines.at(-1)?.source === "library";
  }

  get writtenSteps(): Step[] {
    return this.steps.filter(({ line }) => line.source === "written");
  }

  /** The same for two mentions of one thing. */
  keyOf({ token, isArray }: Pick<Mention, "token" | "isArray">): string {
    const { grammar } = this.dialect;
    const isSliced = grammar.habits.has("slices strings") && token.text.endsWith("$");
    const [, routine = "", name] = /^(FN |PROC )?(.*)$/s.exec(token.text) ?? [];
    return `${routine}${grammar.identity(name)}${isArray && !isSliced ? "(" : ""}`;
  }

  /** It uses a variable that nothing sets, an array that nothing makes, or a function that nothing defines. */
  isUnknown(mention: Mention): boolean {
    const key = this.keyOf(mention);
    if (this.gives(mention) || mention.role === "next" || this.given.has(key)) return false;
    return !this.dialect.grammar.builtInVariables?.test(key);
  }

  private loopKeysOf({ mentions }: Statement): string[] {
    return mentions.filter(({ role }) => role === "counter" || role === "next").map((mention) => this.keyOf(mention));
  }

  private gives({ role, isArray }: Mention): boolean {
    const { habits } = this.dialect.grammar;
    if (role === "set") return !isArray || habits.has("dimensions arrays");
    return role !== "read" && role !== "next" && role !== "call";
  }

  /** What stands at or after a fault may be given a value there, if an equals sign or a word like READ says so. */
  private assumeGiven({ tokens }: Line): void {
    const giving = tokens.findIndex(({ text }) => /^(DIM|READ|INPUT#?|GET|DEF.*|LOCAL|LET|FOR)$/.test(text));
    tokens.forEach((token, index) => {
      if (token.kind !== "name") return;
      const isGiven = (giving >= 0 && giving < index) || /^[=(]$/.test(tokens[index + 1]?.text ?? "");
      if (!isGiven) return;
      for (const text of [token.text, `FN ${token.text}`, `PROC ${token.text}`]) {
        for (const isArray of [false, true]) this.given.add(this.keyOf({ token: { ...token, text }, isArray }));
      }
    });
  }
}
