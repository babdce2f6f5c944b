import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Finding } from "../../../../tapes/doctor/doctor.ts";
import type { Span } from "../../../../tapes/listings/traced-text.ts";

/** As much of a stretch of text as the document has. */
export function rangeOf(doc: Text, { line, column, length }: Span): { from: number; to: number } {
  const row = doc.line(Math.min(line, doc.lines));
  const from = Math.min(row.from + column - 1, row.to);
  return { from, to: Math.min(from + length, row.to) };
}

/** The doctor's findings as underlines, each with its fix. */
export function diagnosticsFor(doc: Text, findings: readonly Finding[]): Diagnostic[] {
  return findings.map(({ severity, message, fix, ...span }) => ({
    ...rangeOf(doc, span),
    severity: severity === "note" ? "info" : severity,
    message,
    actions: fix && [
      {
        name: fix.title,
        apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: fix.replacement } }),
      },
    ],
  }));
}
