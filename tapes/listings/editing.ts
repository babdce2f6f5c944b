// What an editor needs to know about a listing.

import { InputError } from "../common/input-error.ts";
import type { Target } from "../common/config.ts";
import { capacityFor } from "../basic/capacity.ts";
import type { Dialect } from "../basic/dialect.ts";
import { dialectFor } from "../basic/dialects.ts";
import { DIRECTIVE, readRow, readRows } from "../basic/lines.ts";
import { tokensOf, type Token } from "../basic/syntax/tokens.ts";

export { renumber, type Renumbered, renumberListing, type RenumberOptions } from "./renumber.ts";

export interface Highlight {
  /** Indexes into the line. */
  readonly from: number;
  readonly to: number;
  readonly kind: "lineNumber" | "keyword" | "string" | "number" | "name" | "comment" | "escape" | "invalid";
}

function kindOf({ kind }: Token, lastKeyword: string): Highlight["kind"] | undefined {
  if (kind === "verbatim") return lastKeyword === "DATA" ? "string" : "comment";
  if (kind === "symbol") return undefined;
  return kind === "literal" ? "escape" : kind;
}

/** The line's stretches, in order and without overlap, as the ROM would divide it. */
export function highlight(line: string, target: Target): Highlight[] {
  const dialect = dialectFor(target);
  const { text, number, start, bodyStart } = readRow(line);
  if (DIRECTIVE.test(text)) return [{ from: start, to: text.length, kind: "escape" }];
  const spans: Highlight[] = number === undefined ? [] : [{ from: start, to: bodyStart, kind: "lineNumber" }];
  const pieces = dialect.scan(text.slice(bodyStart));
  const faults = pieces.flatMap(({ fault }) => fault?.at ?? []);
  let lastKeyword = "";
  for (const token of tokensOf(pieces, dialect.grammar)) {
    if (token.kind === "keyword") lastKeyword = token.text;
    const kind = faults.some((at) => at >= token.from && at < token.to) ? "invalid" : kindOf(token, lastKeyword);
    if (kind) spans.push({ from: bodyStart + token.from, to: bodyStart + token.to, kind });
  }
  return spans;
}

/** The words to offer for completion, in alphabetical order. */
export function keywordsOf(target: Target): string[] {
  const { keywords, grammar } = dialectFor(target);
  // The Dragon stores GOTO and GOSUB as two tokens each.
  const halves = keywords.includes("SUB") ? Object.keys(grammar.statements).filter((word) => /^GO/.test(word)) : [];
  return [...keywords.filter((keyword) => /^[A-Z]/.test(keyword)), ...halves].sort();
}

/** The bytes that a listing takes. While some line cannot be stored, it is a close guess. */
export function storedSize(listing: string, dialect: Dialect): number {
  try {
    return dialect.tokenise(listing).length;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const overhead = dialect.tokenise("1?").length - dialect.tokenise("").length - 1;
    const sizes = readRows(listing).flatMap(({ text, bodyStart }) => [
      overhead,
      ...dialect.scan(text.slice(bodyStart)).map(({ bytes }) => bytes.length),
    ]);
    return sizes.reduce((sum, size) => sum + size, dialect.tokenise("").length);
  }
}

/** What is left for variables on the machine as it powers on. Negative if it does not fit. */
export function bytesFree(listing: string, target: Target): number {
  return capacityFor(target).memory - storedSize(listing, dialectFor(target));
}
