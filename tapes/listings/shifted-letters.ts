// A VIC-20's letters have one case, and a person writes them in either. But petcat and CBM prg Studio write them
// small, and keep capitals for the graphics that SHIFT gives.

import type { Dialect } from "../basic/dialect.ts";
import type { Convention } from "./conventions.ts";
import type { Tell } from "./notes.ts";
import { replace, type TracedText } from "./traced-text.ts";

const ESCAPE = /\{[^{}"]*\}/g;
const STRING = /"[^"]*"?/g;
const PRG_STUDIO_ESCAPE = /\{(sh |cm |reverse o|clear\}|\w+\*\d)/;
/** What keeps its case, or else a word that ends in its only capital. */
const ABBREVIATION = /"[^"]*"?|\{[^{}"]*\}|rem.*|data[^:]*|([a-z]+)([A-Z])(?![a-z]{2})/g;

/** The comment with which a tool begins its files. */
export function conventionInHeader(rows: readonly TracedText[]): Convention | undefined {
  if (rows.some(({ text }) => /^ *!-/.test(text))) return "prg-studio";
  return rows.some(({ text }) => /^;.*==[\da-f]{4}==/i.test(text)) ? "petcat" : undefined;
}

function shiftedInStrings(line: TracedText, shifted: (letter: string) => string): TracedText {
  let isQuoted = false;
  return replace(line, /\{[^{}"]*\}|["A-Z]/g, ([match]) => {
    if (match === '"') isQuoted = !isQuoted;
    return isQuoted && /^[A-Z]$/.test(match) ? shifted(match) : match;
  });
}

/** pO is POKE. */
function shiftedInKeywords(line: TracedText, shifted: (letter: string) => string, { keywords }: Dialect): TracedText {
  return replace(line, ABBREVIATION, ([whole, stem = "", last = ""]) => {
    const endings = Array.from(stem, (_, index) => stem.slice(index).toUpperCase() + last);
    const isShort = endings.some((start) => keywords.some((word) => word.startsWith(start) && word !== start));
    return isShort ? stem + shifted(last) : whole;
  });
}

export function markShiftedLetters(
  lines: TracedText[],
  dialect: Dialect,
  conventions: { readonly given?: Convention; readonly inHeader?: Convention },
  tell: Tell,
): TracedText[] {
  const { shifted } = dialect;
  const { given, inHeader } = conventions;
  if (!shifted || given === "plain") return lines;
  const strings = lines.map(({ text }) => text.match(STRING)?.join("") ?? "");
  const firstWith = (letter: RegExp): TracedText | undefined =>
    lines.find((_, index) => letter.test(strings[index].replace(ESCAPE, "")));
  const [small, capital] = [firstWith(/[a-z]/), firstWith(/[A-Z]/)];
  const code = lines.map(({ text }) => text.replace(STRING, "").replace(ESCAPE, "").replace(/rem.*/i, "")).join("");
  const isCodeSmall = code.replace(/[^a-z]/g, "").length > code.replace(/[^A-Z]/g, "").length;

  if (given ?? inHeader ?? (small && strings.some((text) => text.match(ESCAPE)))) {
    return lines.map((line) => {
      const marked = shiftedInStrings(isCodeSmall ? shiftedInKeywords(line, shifted, dialect) : line, shifted);
      if (marked !== line && !given) {
        tell(line.line, "has capitals, which were read as shifted letters; --convention plain reads them as letters");
      }
      return marked;
    });
  }
  const isStudio = !isCodeSmall && strings.some((text) => PRG_STUDIO_ESCAPE.test(text));
  const offer = `if its capitals are shifted letters, add --convention ${isStudio ? "prg-studio" : "petcat"}`;
  if (small) {
    const note = "has small letters in a string; this machine has only capitals, so all were read as those";
    tell(small.line, capital ? `${note}; ${offer}` : note);
  } else if (capital && (isCodeSmall || isStudio)) {
    tell(capital.line, `has capitals in a string, which were read as plain letters; ${offer}`);
  }
  return lines;
}
