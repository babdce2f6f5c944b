import type { Dialect } from "../basic/dialect.ts";
import type { Token } from "../basic/syntax/tokens.ts";
import type { Span } from "./finding.ts";
import type { ParsedProgram } from "./parsed-program.ts";

/** An edit that would undo a slip. Whether it is right is for the parser to say. */
export interface Guess extends Span {
  readonly replacement: string;
  readonly message: string;
  /** How unlikely the slip is. */
  readonly cost: number;
  /**
   * "evident": nobody would write this on purpose. "if needed": safe in a statement that is surely damaged, and cannot
   * do without it. "offer": never safe. "none": it shows what is wrong, and mends nothing.
   */
  readonly trust: "evident" | "if needed" | "offer" | "none";
  /** One character was taken for another of much the same shape. */
  readonly isMisreading?: boolean;
}

export const COST = { misread: 1, badlyMisread: 1.5, split: 1.5, omitted: 2, misspelt: 3, farFetched: 5 };

/** The text between two colons, while slips are sought in it. */
export interface Clause {
  readonly program: ParsedProgram;
  readonly text: string;
  readonly tokens: readonly Token[];
  /** The text, with its strings and remarks blanked out. */
  readonly code: string;
  readonly isFaulty: boolean;
  /** It has already had a misreading mended. */
  readonly wasMisread: boolean;
}

export type KindOfSlip = (clause: Clause) => Guess[];

export interface Word extends Span {
  readonly text: string;
}

export const BLANK = "\0";

export function blankOut(text: string, spans: readonly Span[]): string {
  return spans.reduce((rest, { from, to }) => rest.slice(0, from) + BLANK.repeat(to - from) + rest.slice(to), text);
}

export function codeOf(text: string, tokens: readonly Token[]): string {
  return blankOut(
    text,
    tokens.filter(({ kind }) => kind === "string" || kind === "verbatim" || kind === "literal"),
  );
}

export function wordsIn(code: string, pattern: RegExp): Word[] {
  return [...code.matchAll(pattern)].map(({ 0: text, index }) => ({ text, from: index, to: index + text.length }));
}

/** No letter or digit touches either end. */
export function standsAlone(code: string, { from, to }: Span): boolean {
  return !/\w/.test(code[from - 1] ?? "") && !/[\w$%]/.test(code[to] ?? "");
}

/** A keyword in the case of the word that it replaces: in a listing in small letters, a capital may mean SHIFT. */
export function inCaseOf(written: string, keyword: string, { smallLetters }: Dialect): string {
  const isSmall = smallLetters === "keywords" && /[a-km-z]/.test(written) && !/[A-HJ-NP-Z]/.test(written);
  return isSmall ? keyword.toLowerCase() : keyword;
}

const vocabularies = new WeakMap<Dialect, string[]>();

/** The dialect's keywords as people write them, with no space, bracket or hash. */
export function vocabularyOf(dialect: Dialect): string[] {
  const known = vocabularies.get(dialect);
  if (known) return known;
  const words = dialect.keywords.map((keyword) => keyword.replace(/[ (#]/g, "")).filter((word) => /^[A-Z]/.test(word));
  const vocabulary = [...new Set([...words, "GOTO", "GOSUB"])].filter((word) => word !== "GO" && word !== "SUB");
  vocabularies.set(dialect, vocabulary);
  return vocabulary;
}

/** One character is wrong, missing, extra, or swapped with the next. */
export function isOneSlipFrom(written: string, meant: string): boolean {
  if (written === meant || Math.abs(written.length - meant.length) > 1) return false;
  let same = 0;
  while (written[same] === meant[same]) same++;
  const [a, b] = [written.slice(same), meant.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}
