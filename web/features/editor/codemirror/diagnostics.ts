import type { Diagnostic } from "@codemirror/lint";
import type { Line, Text } from "@codemirror/state";
import { readRow } from "../../../../tapes/basic/lines.ts";
import type { Finding } from "../../../../tapes/doctor/doctor.ts";

/** The doctor's findings as underlines, each with its fix. */
export function diagnosticsFor(doc: Text, findings: readonly Finding[]): Diagnostic[] {
  return findings.map(({ line, column, length, severity, message, fix }) => {
    const row = doc.line(Math.min(line, doc.lines));
    const from = Math.min(row.from + column - 1, row.to);
    return {
      from,
      to: Math.min(from + length, row.to),
      severity: severity === "note" ? "info" : severity,
      message,
      actions: fix && [
        {
          name: fix.title,
          apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: fix.replacement } }),
        },
      ],
    };
  });
}

/** The row that holds a BASIC line. */
export function findLine(doc: Text, basicLine: number | null | undefined): Line | undefined {
  if (typeof basicLine !== "number") return undefined;
  for (let number = 1; number <= doc.lines; number++) {
    if (readRow(doc.line(number).text).number === basicLine) return doc.line(number);
  }
  return undefined;
}
