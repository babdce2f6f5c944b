// Carries changes to a listing's reading back into the text as the user wrote it.

import { ANY_LINE_END, type Span, spansOf, textOf, type TracedText } from "./traced-text.ts";

export interface Edit extends Span {
  readonly replacement: string;
}

/** Of edits that overlap, only the last in the text is made. */
function applyEdits(text: string, edits: readonly Edit[]): string {
  // Rows are at the even indexes, and their line ends between them.
  const parts = text.split(new RegExp(`(${ANY_LINE_END.source})`));
  let later: Edit | undefined;
  for (const edit of edits.toSorted((a, b) => b.line - a.line || b.column - a.column)) {
    const { line, column, length, replacement } = edit;
    if (later?.line === line && column + length > later.column) continue;
    const index = 2 * (line - 1);
    const row = parts[index];
    parts[index] = row.slice(0, column - 1) + replacement + row.slice(column - 1 + length);
    // A row that has been emptied would part the rows around it.
    if (row !== "" && parts[index].trim() === "") parts.fill("", index, index + 2);
    later = edit;
  }
  return parts.join("");
}

function inSource(line: TracedText, from: number, to: number, replacement: string): Edit[] {
  return spansOf(line, from, to).map((span, index) => ({ ...span, replacement: index === 0 ? replacement : "" }));
}

/**
 * A change of length can spoil rows that were cut at a column. So each way of making the edits is read again: first
 * each in its place, then with every wrapped line on one row. The last resort is the clean text.
 */
export function rewrite(
  source: string,
  lines: readonly TracedText[],
  edits: readonly Edit[],
  read: (source: string) => string,
): string {
  if (edits.length === 0) return source;
  const clean = applyEdits(textOf(lines), edits);
  const wanted = read(clean);
  const inPlace = ({ line, column, length, replacement }: Edit): Edit[] =>
    inSource(lines[line - 1], column - 1, column - 1 + length, replacement);
  const exact = applyEdits(source, edits.flatMap(inPlace));
  if (read(exact) === wanted) return exact;

  const rows = clean.split("\n");
  const joined = applyEdits(
    source,
    lines.flatMap((line, index) => inSource(line, 0, line.text.length, rows[index] ?? "")),
  );
  return read(joined) === wanted ? joined : clean;
}
