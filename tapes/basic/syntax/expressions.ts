import type { Cursor, Mention } from "./cursor.ts";
import type { Token } from "./tokens.ts";

/** "either" is for what shows only when the program runs. */
export type Type = "number" | "string" | "either";

export interface Value {
  readonly type: Type;
  readonly constant?: number;
}

const NUMBER: Value = { type: "number" };

/** From the loosest to the tightest. */
const LEVELS = ["OR EOR", "AND", "= < > <> <= >= >< =< =>", "+ -", "* / DIV MOD", "^"];
const LEVEL_OF = new Map(LEVELS.flatMap((operators, level) => operators.split(" ").map((name) => [name, level])));
export const COMPARISON_LEVEL = 2;
export const TIGHTEST_LEVEL = LEVELS.length;

const ARITHMETIC: Record<string, ((a: number, b: number) => number) | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

/** Far beyond any ROM's stack, and well within ours. */
const DEEPEST = 150;

export function typeOfName(name: string): Type {
  return name.includes("$") ? "string" : "number";
}

/** Reads expressions, and checks that strings and numbers are not mixed. */
export class Expressions {
  private readonly cursor: Cursor;
  private readonly follow: (pattern: string) => void;
  private depth = 0;

  /** `follow` reads a function's arguments. */
  constructor(cursor: Cursor, follow: (pattern: string) => void) {
    this.cursor = cursor;
    this.follow = follow;
  }

  /** Undefined, with nothing read, if no expression begins here. It stops at any operator looser than `level`. */
  read(type: Type, level = 0): Value | undefined {
    const { cursor } = this;
    const first = cursor.token;
    if (++this.depth > DEEPEST) cursor.fail(first, "this expression is nested too deeply; work part of it out first");
    let value = this.operand();
    for (let hasCompared = false; value && cursor.token;) {
      const found = cursor.token.kind === "name" ? undefined : LEVEL_OF.get(cursor.token.text);
      if (found === undefined || found < level) break;
      if (found === COMPARISON_LEVEL && hasCompared && cursor.grammar.habits.has("compares once")) break;
      hasCompared = found <= COMPARISON_LEVEL;
      value = this.operation(value, cursor.advance(), found);
    }
    this.depth--;
    if (!value || !first) return void cursor.miss(type === "either" ? "a value" : `a ${type}`);
    this.checkType(value, type, { ...first, to: cursor.previous.to });
    return value;
  }

  /** Forgets the expression in which a fault was met. */
  reset(): void {
    this.depth = 0;
  }

  need(type: Type, level = 0): Value {
    return this.read(type, level) ?? this.cursor.failHere();
  }

  /** A variable, an element of an array, or a part of a string. */
  variable(role: Mention["role"]): Value | undefined {
    const { cursor } = this;
    const { habits } = cursor.grammar;
    if (cursor.token?.kind !== "name") return void cursor.miss("a variable");
    const name = cursor.advance();
    const type = typeOfName(name.text);
    const hasBracket = cursor.sees("(") && (cursor.isTouching || !habits.has("reaches memory"));
    this.checkName(name, hasBracket && type === "number" ? "array" : "variable");
    if (type === "string" && habits.has("slices strings")) {
      // A string and an array of strings cannot share a name, so there is no need to tell them apart.
      cursor.mention(role, name, role === "dimension" ? this.subscripts() : undefined);
      this.slices();
      return { type };
    }
    const subscripts = hasBracket ? this.subscripts() : undefined;
    const isAddress = habits.has("reaches memory") && cursor.isTouching && (cursor.sees("?") || cursor.sees("!"));
    cursor.mention(isAddress ? "read" : role, name, subscripts);
    if (isAddress) {
      cursor.advance();
      this.need("number", TIGHTEST_LEVEL);
    }
    return { type };
  }

  checkName(name: Token, purpose: "variable" | "array" | "counter" | "function"): void {
    const objection = this.cursor.grammar.objectTo(name.text, purpose);
    if (objection) this.cursor.fail(name, `${name.text} will not do: ${objection}`);
  }

  private checkType({ type }: Value, wanted: Type, place: Token): void {
    if (type !== wanted && type !== "either" && wanted !== "either") {
      this.cursor.fail(place, `a ${wanted} is needed here, not a ${type}`);
    }
  }

  private operation(left: Value, operator: Token, level: number): Value {
    const { text } = operator;
    if (level === COMPARISON_LEVEL) {
      this.need(left.type, level + 1);
      return NUMBER;
    }
    const choosesString = text === "AND" && this.cursor.grammar.habits.has("slices strings");
    if (left.type === "string" && text !== "+" && !choosesString) {
      this.cursor.fail(operator, `${text} works on numbers, not on strings`);
    }
    const right = this.need(text === "+" ? left.type : "number", level + 1);
    const isConstant = left.constant !== undefined && right.constant !== undefined;
    const constant = isConstant ? ARITHMETIC[text]?.(left.constant, right.constant) : undefined;
    return { type: left.type === "either" ? right.type : left.type, constant };
  }

  private operand(): Value | undefined {
    const { cursor } = this;
    const { token } = cursor;
    if (!token || token.kind === "verbatim") return undefined;
    if (token.kind === "name") return this.variable("read");
    if (token.kind === "number") {
      const constant = Number(cursor.advance().text.replaceAll(" ", ""));
      return Number.isNaN(constant) ? NUMBER : { type: "number", constant };
    }
    if (token.text === "-" || token.text === "+") {
      cursor.advance();
      const { type, constant } = this.need(token.text === "-" ? "number" : "either", TIGHTEST_LEVEL);
      return { type, constant: constant !== undefined && token.text === "-" ? -constant : constant };
    }
    const value = token.kind === "string" || token.text === "(" ? this.enclosed() : this.function(token);
    if (value?.type === "string" && cursor.grammar.habits.has("slices strings")) this.slices();
    return value;
  }

  private enclosed(): Value {
    if (this.cursor.advance().kind === "string") return { type: "string" };
    const value = this.need("either");
    this.cursor.need(")");
    return value;
  }

  private function({ text }: Token): Value | undefined {
    const { cursor } = this;
    const { functions, habits } = cursor.grammar;
    if (!Object.hasOwn(functions, text)) return undefined;
    cursor.advance();
    const next = cursor.token?.text ?? "";
    this.follow(functions[text]);
    if (text === "EVAL" || (text === "FN" && habits.has("reaches memory"))) return { type: "either" };
    return {
      type: text === "USR" && habits.has("closes strings") ? "either" : typeOfName(text === "FN" ? next : text),
    };
  }

  private subscripts(): (number | undefined)[] {
    const values: (number | undefined)[] = [];
    this.cursor.need("(");
    do values.push(this.need("number").constant);
    while (this.cursor.take(","));
    this.cursor.need(")");
    return values;
  }

  private slices(): void {
    const { cursor } = this;
    while (cursor.sees("(")) {
      cursor.advance();
      while (this.read("number") && cursor.take(","));
      if (cursor.take("TO")) this.read("number");
      cursor.need(")");
    }
  }
}
