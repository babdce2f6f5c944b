import type { Dialect } from "../../tapes/basic/dialect.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Machine } from "../machine.ts";
import { asPrinted, type StoredVariable, type Value } from "../operator/stored-variable.ts";
import { type Place, ProgramText } from "./program-text.ts";
import { type Statement, Statements } from "./statements.ts";
import type { Interpreter, Processor, StoredFrame } from "./target.ts";
import { indexOf, locate, parseReference, type Reference, sizesOf } from "./variables.ts";

/** An array has a level of nesting for each dimension. */
export type Values = Value | readonly Values[];

export interface Frame {
  readonly kind: StoredFrame["kind"];
  /** "GOSUB", "PROCdraw" or "FOR I TO 10 STEP 2". */
  readonly text: string;
  /** Null for a direct command. */
  readonly line: number | null;
}

/** Listing a program takes a while, and each step back builds a new machine with the same one in it. */
let lastListed: { readonly dialect: Dialect; readonly key: string; readonly text: ProgramText } | undefined;

/** One machine as its BASIC program sees it. Looking changes nothing. */
export class BasicView {
  readonly interpreter: Interpreter;
  readonly statements: Statements;
  private readonly machine: Machine;
  private readonly processor: Processor;

  constructor(machine: Machine, processor: Processor, interpreter: Interpreter) {
    this.machine = machine;
    this.processor = processor;
    this.interpreter = interpreter;
    this.statements = new Statements(machine, interpreter);
  }

  get text(): ProgramText {
    const { basic, spec } = this.machine;
    const [dialect, program] = [dialectFor(spec.config), basic.program()];
    const key = `${basic.programOrigin()} ${crc32(program)}`;
    if (lastListed?.dialect !== dialect || lastListed.key !== key) {
      lastListed = { dialect, key, text: new ProgramText(dialect, program, this.statements.lines(), this.interpreter) };
    }
    return lastListed.text;
  }

  /** The statement that is about to run, if the machine stands just before one. */
  get next(): Statement | undefined {
    return this.statements.at(this.processor.pc());
  }

  get statement(): Place | undefined {
    const { next } = this;
    return next && this.text.statementAt(next.address);
  }

  /** The item that the next READ will take. */
  get nextData(): Place | undefined {
    return this.text.dataItemAfter(this.interpreter.dataPointer());
  }

  /** By name as LIST spells it, with "()" after an array's. */
  get variables(): Record<string, Values> {
    const named = this.namedVariables().map(({ name, variable }) => [
      variable.bounds.length > 0 ? `${name}()` : name,
      this.valuesOf(variable),
    ]);
    return Object.fromEntries(named);
  }

  /** The GOSUB, FOR, PROC and REPEAT stacks. Each one's innermost entry comes first. */
  get frames(): Frame[] {
    const { interpreter, statements, text } = this;
    return interpreter.frames().map(({ kind, name = "", from, loop }) => {
      const line = "line" in from ? from.line : statements.lineHolding(from.address)?.number;
      const detail = loop === undefined ? name : this.describeLoop(loop);
      return { kind, text: kind + detail, line: line !== undefined && text.hasLine(line) ? line : null };
    });
  }

  namedVariables(): { readonly name: string; readonly variable: StoredVariable }[] {
    const { interpreter } = this;
    const variables = interpreter.variables();
    if (variables.length === 0) return [];
    const { text } = this;
    return variables.flatMap((variable) => {
      const spelling = text.spellingOf(variable.name, variable.bounds.length > 0);
      if (spelling === undefined && interpreter.isUnused?.(variable)) return [];
      return [{ name: spelling ?? variable.name, variable }];
    });
  }

  /** Throws an InputError if it is no variable's name. */
  reference(text: string): Reference {
    return parseReference(text, this.interpreter);
  }

  /** Whether the program names a variable, or it has a value anyway. */
  knows({ name }: Reference): boolean {
    const isSet = (variable: StoredVariable): boolean =>
      variable.name === name && !this.interpreter.isUnused?.(variable);
    return this.text.spellingOf(name, false) !== undefined || this.interpreter.variables(name).some(isSet);
  }

  /** Of a simple variable or one element, as BASIC would print it. */
  valueOf(reference: Reference): Value | undefined {
    const found = locate(reference, this.interpreter);
    return found?.count === 1 ? asPrinted(reference.name, found.variable.read(found.first)) : undefined;
  }

  /** This alone changes the machine. If it throws an InputError, nothing has changed. */
  assign(name: string, value: Value): void {
    const found = locate(this.reference(name), this.interpreter);
    if (found === undefined) throw new InputError(`${name} has not been set or dimensioned`);
    if (found.count !== 1) throw new InputError(`${name} is an array; choose one element`);
    const isText = found.variable.name.endsWith("$");
    this.interpreter.write(found.variable, found.first, isText ? this.codesOf(String(value)) : numberOf(name, value));
  }

  private codesOf(text: string): number[] {
    // In mid-statement the ROM may hold pointers to the strings.
    if (this.next === undefined) throw new InputError("a string can be changed only between a program's statements");
    const { config, name } = this.machine.spec;
    const dialect = dialectFor(config);
    return [...text].map((character) => {
      const code = dialect.codeOf(character);
      if (code === undefined) throw new InputError(`the ${name} has no "${character}"`);
      return code;
    });
  }

  private valuesOf(variable: StoredVariable, subscripts: readonly number[] = []): Values {
    const { interpreter } = this;
    const sizes = sizesOf(variable, interpreter);
    // Memory that is not really an array may claim any size.
    if (sizes.reduce((product, size) => product * size, 1) !== variable.count || variable.count === 0) return [];
    if (subscripts.length === sizes.length) {
      return asPrinted(variable.name, variable.read(indexOf(variable, subscripts, interpreter) ?? 0));
    }
    return Array.from({ length: sizes[subscripts.length] }, (_, index) =>
      this.valuesOf(variable, [...subscripts, index + interpreter.firstSubscript]),
    );
  }

  private describeLoop({ address, limit, step }: NonNullable<StoredFrame["loop"]>): string {
    const counter = this.namedVariables().find(
      ({ variable }) => address >= variable.address && address < variable.address + variable.count * variable.size,
    );
    return ` ${counter?.name ?? "?"} TO ${asPrinted("", limit)}${step === 1 ? "" : ` STEP ${asPrinted("", step)}`}`;
  }
}

function numberOf(name: string, value: Value): number {
  const number = typeof value === "string" && value.trim() === "" ? NaN : Number(value);
  if (!Number.isFinite(number)) throw new InputError(`${name} holds a number, and "${value}" is not one`);
  return number;
}
