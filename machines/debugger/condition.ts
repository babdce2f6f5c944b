// A breakpoint's condition, written as BASIC would write it: I>3 AND N$="BOB", or HL=$4000.
import { InputError } from "../../tapes/common/input-error.ts";
import type { Value } from "../operator/stored-variable.ts";
import { parseNumber } from "./addresses.ts";

/** What the names in a condition mean. */
export interface Scope {
  /** Throws an InputError for a name that can mean nothing. The value is undefined while it has none. */
  reader(name: string, hasSubscripts: boolean): (subscripts: number[]) => Value | undefined;
  peek(address: number): number;
}

/** A comparison gives -1 or 0, so that AND, OR and NOT serve for truths and for bits alike. */
type Term = { readonly isText: boolean; readonly value: () => Value };

const TOKEN =
  /\s*("[^"]*"|(?:\$|&H?|#|0x)[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:E[+-]?\d+)?|[a-z_`][\w`]*[$%']?|<>|[<>]=|\S)/giy;
const LONGEST_CONDITION = 255;

const COMPARISONS: Readonly<Record<string, (left: Value, right: Value) => boolean>> = {
  "=": (left, right) => left === right,
  "<>": (left, right) => left !== right,
  "<": (left, right) => left < right,
  ">": (left, right) => left > right,
  "<=": (left, right) => left <= right,
  ">=": (left, right) => left >= right,
};
const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  OR: (left, right) => left | right,
  AND: (left, right) => left & right,
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  MOD: (left, right) => left % right,
};
/** The loosest first. */
const LEVELS = [["OR"], ["AND"], Object.keys(COMPARISONS), ["+", "-"], ["*", "/", "MOD"]];
const COMPARING = 2;

/** A variable that has no value yet makes the whole condition false. */
const UNSET = new Error("unset");

/** Throws an InputError that says what is wrong with it. */
export function compileCondition(text: string, scope: Scope): () => boolean {
  const { value } = new ConditionParser(text, scope).condition();
  return () => {
    try {
      return Boolean(value());
    } catch (problem) {
      if (problem === UNSET) return false;
      throw problem;
    }
  };
}

class ConditionParser {
  private readonly text: string;
  private readonly scope: Scope;
  private readonly tokens: string[];

  constructor(text: string, scope: Scope) {
    if (text.length > LONGEST_CONDITION)
      throw new InputError(`a condition has at most ${LONGEST_CONDITION} characters`);
    this.text = text;
    this.scope = scope;
    this.tokens = [...text.matchAll(TOKEN)].map(([, token]) => token);
  }

  condition(): Term {
    const term = this.expression(0);
    if (this.tokens.length > 0) this.refuse(`"${this.tokens[0]}" is out of place`);
    if (term.isText) this.refuse('compare the string with something, as in A$="Y"');
    return term;
  }

  private expression(level: number): Term {
    if (level === LEVELS.length) return this.operand();
    if (level === COMPARING && this.take("NOT")) {
      const value = this.number(this.expression(level), "NOT");
      return { isText: false, value: () => (value() ? 0 : -1) };
    }
    let term = this.expression(level + 1);
    for (let operator = this.take(...LEVELS[level]); operator; operator = this.take(...LEVELS[level])) {
      term = this.combine(term, operator, this.expression(level + 1));
    }
    return term;
  }

  private combine(left: Term, operator: string, right: Term): Term {
    if (operator in COMPARISONS) {
      if (left.isText !== right.isText) this.refuse("a string cannot be compared with a number");
      return { isText: false, value: () => (COMPARISONS[operator](left.value(), right.value()) ? -1 : 0) };
    }
    if (operator === "+" && left.isText && right.isText) {
      return { isText: true, value: () => `${left.value()}${right.value()}` };
    }
    const [first, second] = [this.number(left, operator), this.number(right, operator)];
    return { isText: false, value: () => ARITHMETIC[operator](first(), second()) };
  }

  private operand(): Term {
    const token = this.tokens.shift() ?? this.refuse("it ends too soon");
    const word = token.toUpperCase();
    if (token === "(") return this.closed(this.expression(0));
    if (token === '"') this.refuse("a string has no closing quote");
    if (token.startsWith('"')) return { isText: true, value: () => token.slice(1, -1) };
    const constant = /^[\d.]/.test(token) && !/x/i.test(token) ? Number(token) : parseNumber(token);
    if (constant !== undefined && !Number.isNaN(constant)) return { isText: false, value: () => constant };
    if (word === "LEN") {
      const { isText, value } = this.operand();
      return isText ? { isText: false, value: () => String(value()).length } : this.refuse("LEN needs a string");
    }
    const apply = this.functionNamed(word);
    if (apply !== undefined) {
      const value = this.number(this.operand(), word);
      return { isText: false, value: () => apply(value()) };
    }
    if (!/^[a-z_`]/i.test(token) || word in ARITHMETIC) this.refuse(`"${token}" is out of place`);
    return this.name(token);
  }

  private functionNamed(word: string): ((value: number) => number) | undefined {
    if (word === "PEEK" || word === "?") return (address) => this.scope.peek(address & 0xffff);
    return word === "-" ? (value) => -value : word === "ABS" ? Math.abs : word === "INT" ? Math.floor : undefined;
  }

  private name(name: string): Term {
    const subscripts: (() => number)[] = [];
    if (this.take("(")) {
      do subscripts.push(this.number(this.expression(0), "a subscript"));
      while (this.take(","));
      this.closed(undefined);
    }
    const read = this.scope.reader(name, subscripts.length > 0);
    const value = (): Value => {
      const found = read(subscripts.map((subscript) => subscript()));
      if (found === undefined) throw UNSET;
      return found;
    };
    return { isText: name.endsWith("$"), value };
  }

  private closed<Inside>(inside: Inside): Inside {
    return this.take(")") ? inside : this.refuse('a ")" is missing');
  }

  private number({ isText, value }: Term, user: string): () => number {
    return isText ? this.refuse(`${user} needs a number, and not a string`) : () => Number(value());
  }

  private take(...wanted: string[]): string | undefined {
    const word = this.tokens[0]?.toUpperCase();
    if (!wanted.includes(word)) return undefined;
    this.tokens.shift();
    return word;
  }

  private refuse(why: string): never {
    throw new InputError(`in the condition ${this.text.trim()}: ${why}`);
  }
}
