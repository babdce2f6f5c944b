/**
 * A dialect's syntax, as patterns. In a pattern, words are parted by spaces and
 *
 *     [ a ]        is optional;
 *     { a }        repeats, or is absent;
 *     < a | b >    is a choice;
 *     a small word is one of the dialect's `phrases`, or one of the parser's own terms (see parser.ts);
 *     anything else is a keyword or a symbol.
 *
 * The first token settles every option and choice, as it does in the ROMs. Keywords are written without spaces:
 * GOTO, DEFFN.
 */
export interface Grammar {
  /** By their first keyword or symbol. */
  readonly statements: Readonly<Record<string, string>>;
  /** By their keyword or symbol. One whose keyword has a $ gives a string. */
  readonly functions: Readonly<Record<string, string>>;
  readonly phrases: Readonly<Record<string, string>>;
  /** Sticky patterns. */
  readonly name: RegExp;
  readonly number: RegExp;
  /** The part of a name by which the ROM tells variables apart. */
  identity(name: string): string;
  /** Why a name cannot serve for this purpose, if it cannot. */
  objectTo(name: string, purpose: "variable" | "array" | "counter" | "function"): string | undefined;
  /** Variables that have a value before any program sets one, by identity. */
  readonly builtInVariables?: RegExp;
  readonly habits: ReadonlySet<Habit>;
}

export type Habit =
  /** An assignment must begin with LET. */
  | "needs LET"
  /** The editor refuses a line with a fault, so no program that was typed has one. */
  | "checks on entry"
  /** "" inside a string is a quote. */
  | "doubles quotes"
  /** The end of the line closes a string. */
  | "closes strings"
  /** A jump's target is any expression. */
  | "computes jumps"
  /** A jump to a missing line goes on from the next one. */
  | "jumps to next line"
  /** FOR goes straight past its NEXT when there is nothing to count. */
  | "skips empty loops"
  /** A variable that was never set is zero, rather than an error. */
  | "zeroes variables"
  /** An array that was never dimensioned has eleven elements. */
  | "dimensions arrays"
  /** Spaces inside a name are passed over, though nobody would write one there. */
  | "ignores spaces"
  /** a$(2 TO 3), and "text" AND condition. */
  | "slices strings"
  /** A?1 and A!1 read memory, DIM A 99 reserves it, and [ opens the assembler. */
  | "reaches memory"
  /** An expression ends before a second comparison. */
  | "compares once";

/** Gives each of several keywords the same pattern. */
export function each(keywords: string, pattern: string): Record<string, string> {
  return Object.fromEntries(keywords.split(" ").map((keyword) => [keyword, pattern]));
}
