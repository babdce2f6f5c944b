import { capacityFor, type Capacity } from "../basic/capacity.ts";
import type { Dialect } from "../basic/dialect.ts";
import { dialectFor, DIALECTS } from "../basic/dialects.ts";
import type { Mention, Operand, Statement } from "../basic/syntax/cursor.ts";
import { OPEN_QUOTE } from "../basic/syntax/parser.ts";
import { parseListing, type ProgramLine } from "../basic/syntax/program.ts";
import type { Token } from "../basic/syntax/tokens.ts";
import { LIBRARY } from "../programs/library/library.ts";
import { ENTRY_POINTS, FIRST_LIBRARY_LINE, routineOf } from "../programs/merge.ts";
import { familyOf, type Target } from "../common/config.ts";
import type { MachineId } from "../common/machine-id.ts";
import type { Located } from "./finding.ts";
import { shapeOf } from "./misreadings.ts";

export interface Line extends ProgramLine, Located {
  /**
   * Findings are made only in lines that are "written", which they still are once safe fixes have been made. A
   * "guessed" line is the Doctor's unsure reading of one with a slip, and keeps that from raising alarms elsewhere.
   */
  readonly source: "written" | "guessed" | "library";
  readonly wasMisread?: boolean;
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

/** The BBC stores a line of nothing but a space, and programs are laid out with them. */
function isBlank(body: string): boolean {
  return /^( |\{\$20\})*$/.test(body);
}

/** A keyword or a name has a small letter that is no misread digit, or a name with a small l is set. */
function hasSmallLetters({ body, statements }: Line): boolean {
  const spelling = ({ from, to }: Token): string => body.slice(from, to);
  return statements.some(
    ({ tokens, mentions, fault }) =>
      tokens.some((token) => /^(keyword|name)$/.test(token.kind) && /^[^{]*[a-km-np-z]/.test(spelling(token))) ||
      (!fault && mentions.some(({ role, token }) => role === "set" && spelling(token).startsWith("l"))),
  );
}

export function jumpsOf({ operands }: Statement): Operand[] {
  return operands.filter(({ isLineNumber }) => isLineNumber);
}

export function targetsOf({ statements }: ProgramLine): number[] {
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
  readonly target: Target;
  readonly dialect: Dialect;
  readonly capacity: Capacity;
  readonly lines: readonly Line[];
  readonly steps: readonly Step[];
  /** The lines that could not be read to their end. They may do anything. */
  readonly unread: readonly Line[];
  /** Its names or keywords are in small letters, so an l need not be a 1. */
  readonly hasSmallLetters: boolean;
  /** It brings in more lines, which may set anything. */
  private readonly merges: boolean;
  private readonly given = new Set<string>();
  /** Keys that a statement with a fault may have been meant to set. */
  private readonly perhapsGiven = new Set<string>();
  /** The names that are set. A key will not do for these, since it may be only the start of a name. */
  private readonly spellings = new Set<string>();
  private readonly read = new Set<string>();
  private readonly byShape = new Map<string, Set<string>>();
  private readonly numbers: ReadonlySet<number>;
  private readonly keys = new Map<string, string>();

  constructor(written: readonly Line[], target: Target) {
    this.target = target;
    this.dialect = dialectFor(target);
    this.capacity = capacityFor(target);
    const own = written.filter(({ body }) => !isBlank(body)).sort(byNumber);
    this.lines = [...own, ...subroutinesCalled(own, familyOf(target))];
    this.steps = this.lines.flatMap((line) =>
      line.statements.map((statement) => ({ ...statement, line, loopKeys: this.loopKeysOf(statement) })),
    );
    this.unread = this.lines.filter(
      ({ fault, tokens }) => fault !== undefined || tokens.some(({ kind }) => kind === "literal"),
    );
    this.merges = this.steps.some(({ keyword }) => keyword === "MERGE");
    this.numbers = new Set([...written, ...this.lines].map(({ number }) => number));
    this.hasSmallLetters = own.some(hasSmallLetters);
    for (const step of this.steps) for (const mention of step.mentions) this.note(mention, step);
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
    const isSliced = this.dialect.grammar.habits.has("slices strings") && token.text.endsWith("$");
    return this.keyOfName(token.text) + (isArray && !isSliced ? "(" : "");
  }

  hasLine(number: number): boolean {
    return this.numbers.has(number);
  }

  /** A jump there would find a line, or a subroutine if this is a master or could be one. */
  isTarget(number: number): boolean {
    const last = this.lines.at(-1);
    const mayBeMaster = this.isMaster || (last?.number ?? 0) < FIRST_LIBRARY_LINE;
    return this.hasLine(number) || (mayBeMaster && ENTRY_POINTS.has(number));
  }

  /** A sound statement sets a variable or an array of this name. */
  isVariable(name: string): boolean {
    return this.spellings.has(this.inOneCase(name));
  }

  /** The program sets or reads it. */
  hasName(name: string): boolean {
    return this.isVariable(name) || this.read.has(this.keyOfName(this.inOneCase(name)));
  }

  /** The names that are set, and that a scanner could confuse with this one. */
  namesShapedLike(name: string): string[] {
    return [...(this.byShape.get(shapeOf(name)) ?? [])];
  }

  /** It uses a variable that nothing sets, an array that nothing makes, or a function that nothing defines. */
  isUnknown(mention: Mention): boolean {
    const key = this.keyOf(mention);
    if (this.gives(mention) || mention.role === "next" || this.given.has(key) || this.perhapsGiven.has(key))
      return false;
    return !this.dialect.grammar.builtInVariables?.test(key);
  }

  /** It sets a variable that nothing reads. */
  isUnused(mention: Mention): boolean {
    const key = this.keyOf(mention);
    return mention.role === "set" && !this.read.has(key) && !this.dialect.grammar.builtInVariables?.test(key);
  }

  /** The ROM would stop at this name if it were unknown. */
  stopsFor({ role }: Mention): boolean {
    if (this.merges) return false;
    return role === "call" || !this.dialect.grammar.habits.has("zeroes variables");
  }

  private inOneCase(name: string): string {
    return this.dialect.smallLetters === "names" ? name : name.toUpperCase();
  }

  private keyOfName(text: string): string {
    let key = this.keys.get(text);
    if (key === undefined) {
      const [, routine = "", name] = /^(FN |PROC )?(.*)$/s.exec(text) ?? [];
      this.keys.set(text, (key = routine + this.dialect.grammar.identity(name)));
    }
    return key;
  }

  private note(mention: Mention, { fault, line }: Step): void {
    const key = this.keyOf(mention);
    if (mention.role === "read" || mention.role === "next") this.read.add(key);
    // A damaged keyword is read as the start of an assignment.
    if (!this.gives(mention) || (fault && mention.token.to >= (fault.token?.from ?? line.body.length) - 1)) return;
    const { text } = mention.token;
    this.given.add(key);
    this.spellings.add(this.inOneCase(text));
    this.byShape.set(shapeOf(text), (this.byShape.get(shapeOf(text)) ?? new Set<string>()).add(text));
  }

  private loopKeysOf({ mentions }: Statement): string[] {
    return mentions.filter(({ role }) => role === "counter" || role === "next").map((mention) => this.keyOf(mention));
  }

  private gives({ role, isArray }: Mention): boolean {
    const { habits } = this.dialect.grammar;
    if (role === "set") return !isArray || habits.has("dimensions arrays");
    return role !== "read" && role !== "next" && role !== "call";
  }

  /** A name in a faulty statement may be given a value there, unless it comes after an equals sign or a word like PRINT. */
  private assumeGiven({ body, statements, fault }: Line): void {
    const isAstray = fault?.reason === OPEN_QUOTE;
    const texts = statements
      .filter((statement) => statement.fault || !fault)
      .map(({ tokens }) => body.slice(tokens[0]?.from, tokens.at(-1)?.to));
    for (const text of isAstray ? [body] : texts) {
      const isList = isAstray || !/=|^(PRINT|POKE|IF|GO)/i.test(text) || /DIM|READ|INPUT|GET|DEF|LOCAL/i.test(text);
      for (const { 0: word, index } of text.matchAll(/[a-z_][\w]{0,40}[$%]?/gi)) {
        if (!isList && index > 0 && !/^ *[=(]/.test(text.slice(index + word.length))) continue;
        // Without spaces, the name may be the end of the word: FPRI=1.
        const starts = word.length > 3 ? Array.from(word, (_, start) => start) : [0];
        for (const name of starts.map((start) => word.slice(start))) this.assumeNameGiven(name);
      }
    }
  }

  private assumeNameGiven(name: string): void {
    const key = this.keyOfName(this.inOneCase(name));
    for (const each of [key, `${key}(`, `FN ${key}`, `PROC ${key}`]) this.perhapsGiven.add(each);
  }
}
