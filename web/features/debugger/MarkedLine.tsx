import type { JSX } from "preact";
import type { Place } from "../../../machines/debugger/program-text.ts";

/** So much of a long line is shown on either side of the mark. */
const CONTEXT = 24;

/** A line as LIST shows it, which may be one that the editor does not have. */
export function MarkedLine({ line, text, from, to }: Place): JSX.Element {
  return (
    <code class="marked-line">
      {line}
      {from > CONTEXT ? ` …${text.slice(from - CONTEXT, from)}` : text.slice(0, from)}
      <mark>{text.slice(from, to)}</mark>
      {text.length > to + CONTEXT ? `${text.slice(to, to + CONTEXT)}…` : text.slice(to)}
    </code>
  );
}
