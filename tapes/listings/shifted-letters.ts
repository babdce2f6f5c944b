import type { Dialect } from "../basic/dialect.ts";
import type { Tell } from "./notes.ts";
import { replace, type TracedText } from "./traced-text.ts";

const ESCAPE = /\{[^{}"]*\}/g;
const STRING = /"[^"]*"?/g;

/**
 * For a machine whose letters have one case. A person writes its letters in either. But petcat and its kin write
 * them small and keep capitals for shifted ones, and their listings are known by having escapes too.
 */
export function markShiftedLetters(lines: TracedText[], { shifted }: Dialect, tell: Tell): TracedText[] {
  if (!shifted) return lines;
  const strings = lines.map(({ text }) => text.match(STRING)?.join("") ?? "");
  const firstSmall = strings.findIndex((text) => /[a-z]/.test(text.replace(ESCAPE, "")));
  if (firstSmall < 0) return lines;
  if (!strings.some((text) => text.match(ESCAPE))) {
    tell(
      lines[firstSmall].line,
      "has small letters in a string; this machine has only capitals, so all were read as those",
    );
    return lines;
  }
  return lines.map((line) => {
    let isQuoted = false;
    const marked = replace(line, /\{[^{}"]*\}|["A-Z]/g, ([match]) => {
      if (match === '"') isQuoted = !isQuoted;
      return isQuoted && /^[A-Z]$/.test(match) ? shifted(match) : match;
    });
    if (marked.text !== line.text) tell(line.line, "has capitals in a string, which were read as shifted letters");
    return marked;
  });
}
