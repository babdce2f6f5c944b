import type { Row } from "../basic/lines.ts";

export type Severity = "error" | "warning" | "note";

export interface Fix {
  readonly title: string;
  /** Nothing else can have been meant, so it may be applied without asking. */
  readonly safe: boolean;
  /** Takes the place of the `length` characters at the finding's column. */
  readonly replacement: string;
}

export interface Finding {
  /** Of the text, from 1. */
  readonly line: number;
  readonly column: number;
  readonly length: number;
  readonly basicLine?: number;
  /** An error stops the program or loses part of it. A warning is probably a slip. A note is worth knowing. */
  readonly severity: Severity;
  readonly message: string;
  readonly fix?: Fix;
}

/** Indexes into a line's body. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export function changeTo(replacement: string, safe: boolean): Fix {
  return { title: replacement ? `Change to ${replacement.trim() || "a plain space"}` : "Remove it", safe, replacement };
}

/** A row, perhaps with slips mended. */
export interface Located {
  readonly row: Row;
  /** For each index into the mended body, the index into the row's own. */
  readonly places?: readonly number[];
}

export function findingAt(
  { row, places }: Located,
  span: Span,
  severity: Severity,
  message: string,
  fix?: Fix,
): Finding {
  const [from, to] = [span.from, span.to].map((index) => places?.[index] ?? index);
  const place = { line: row.line, column: row.bodyStart + from + 1, length: to - from };
  // A fix for text that has itself been mended must wait for that.
  const fits = fix && to - from === span.to - span.from;
  return { ...place, basicLine: row.number, severity, message, ...(fits && { fix }) };
}

export function findingAtNumber(row: Row, severity: Severity, message: string, fix?: Fix): Finding {
  return findingAt({ row }, { from: row.start - row.bodyStart, to: 0 }, severity, message, fix);
}

/** "a", "a and b", "a, b and c". */
export function inWords(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}` : items.join("");
}
