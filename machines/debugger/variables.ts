import { InputError } from "../../tapes/common/input-error.ts";
import type { StoredVariable, Value } from "../operator/stored-variable.ts";
import type { Interpreter } from "./target.ts";

/** A simple variable, one element of an array, or with no subscripts a whole array. */
export interface Reference {
  /** As the ROM keeps it. */
  readonly name: string;
  readonly subscripts?: readonly number[];
}

/** The values that a reference stands for: `count` of them, from the variable's `first`. */
export interface Located {
  readonly variable: StoredVariable;
  readonly first: number;
  readonly count: number;
}

/** A, S$, H(3,4) or H(). */
export function parseReference(text: string, interpreter: Interpreter): Reference {
  const [, name, inBrackets] = /^([A-Za-z_`][\w`]*[$%]?)(?:\((\d+(?:,\d+)*|)\))?$/.exec(text.replaceAll(" ", "")) ?? [];
  if (name === undefined) throw new InputError(`"${text}" is not a variable; write it as A, S$, H(3) or H()`);
  const subscripts = inBrackets === "" ? [] : inBrackets?.split(",").map(Number);
  return { name: interpreter.storedName(name), subscripts };
}

/** The number of elements along each dimension. */
export function sizesOf({ bounds }: StoredVariable, { firstSubscript }: Interpreter): number[] {
  return bounds.map((bound) => bound + 1 - firstSubscript);
}

/** Where an element lies among its array's values, unless there is no such element. */
export function indexOf(
  array: StoredVariable,
  subscripts: readonly number[],
  interpreter: Interpreter,
): number | undefined {
  const sizes = sizesOf(array, interpreter);
  const steps = subscripts.map((subscript, at) => [Math.floor(subscript) - interpreter.firstSubscript, sizes[at]]);
  if (steps.length !== sizes.length || !steps.every(([step, size]) => step >= 0 && step < size)) return undefined;
  if (interpreter.isColumnMajor) steps.reverse();
  const index = steps.reduce((sofar, [step, size]) => sofar * size + step, 0);
  return index < array.count ? index : undefined;
}

/** A bare name stands for the array, if there is no simple variable of that name. */
export function locate({ name, subscripts }: Reference, interpreter: Interpreter): Located | undefined {
  const named = interpreter.variables(name).filter((variable) => variable.name === name);
  const array = named.find(({ bounds }) => bounds.length > 0);
  const simple = subscripts === undefined ? named.find(({ bounds }) => bounds.length === 0) : undefined;
  const variable = simple !== undefined && !(array && interpreter.isUnused?.(simple)) ? simple : array;
  if (variable === undefined) return undefined;
  if (!subscripts?.length) return { variable, first: 0, count: variable.count };
  const first = indexOf(variable, subscripts, interpreter);
  return first === undefined ? undefined : { variable, first, count: 1 };
}

/** Undefined while there is no such variable. */
export type Sample = readonly Value[] | undefined;

export function isSameSample(one: Sample, other: Sample): boolean {
  return one === other || (one?.length === other?.length && one?.every((value, at) => value === other?.[at]) === true);
}

/** Reads one reference again and again, wherever BASIC has moved it to. */
export class VariableSampler {
  private readonly reference: Reference;
  private readonly interpreter: Interpreter;
  private latest: Sample = undefined;
  private wasAssigned = false;

  constructor(reference: Reference, interpreter: Interpreter) {
    this.reference = reference;
    this.interpreter = interpreter;
  }

  /** A value is about to be stored here. True if that is within the reference. */
  noteAssignment(destination: number): boolean {
    const found = locate(this.reference, this.interpreter);
    if (found === undefined) return false;
    const { variable, first, count } = found;
    const offset = destination - (variable.address + first * variable.size);
    const isWithin = offset >= 0 && offset < Math.max(1, count * variable.size);
    this.wasAssigned ||= isWithin;
    return isWithin;
  }

  sample(): Sample {
    const found = locate(this.reference, this.interpreter);
    if (found === undefined) return (this.latest = undefined);
    const { variable, first, count } = found;
    // A large array is slow to read, and its numbers change only by assignment.
    const isUntouched = count > 1 && count === this.latest?.length && !this.wasAssigned;
    this.wasAssigned = false;
    if (isUntouched && !variable.name.endsWith("$")) return this.latest;
    return (this.latest = Array.from({ length: count }, (_, index) => variable.read(first + index)));
  }
}
