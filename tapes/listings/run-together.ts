// Copying from a PDF or a web page can lose the line ends. Where one line stops is then a guess, so none is made.

import { readRow } from "../basic/lines.ts";
import { endsInKeyword, opensWithAssignment, opensWithCommand, withoutStrings, withoutText } from "./clues.ts";
import type { Notes } from "./notes.ts";
import { spansOf, type TracedText } from "./traced-text.ts";

const COMPLETE_STATEMENT = /(?<![a-z])(RETURN|STOP|END|ENDPROC|NEXT|PRINT|REPEAT)$/i;

/** A number after this could not be part of the statement. */
function isComplete(code: string): boolean {
  const end = code.trimEnd().slice(-10);
  return (
    COMPLETE_STATEMENT.test(end) ||
    (/[\w$%)";]$/.test(end) && !endsInKeyword(end.replace(/.*"/, "")) && !/\d[A-Z]+$/.test(end))
  );
}

/** The index of what seems to be the next line's number, inside this one. */
function indexOfHiddenLine(text: string, number: number, nextNumber: number, isOnly: boolean): number | undefined {
  const unquoted = withoutStrings(text);
  const code = withoutText(text);
  const starts = [...unquoted.matchAll(/(?<= )\d+(?= ?[A-Za-z])/g)].filter(({ 0: digits, index }) => {
    const rest = unquoted.slice(index + digits.length, index + 80);
    return (
      Number(digits) > number && Number(digits) < nextNumber && (opensWithCommand(rest) || opensWithAssignment(rest))
    );
  });
  const isInCode = (index: number): boolean => /\d/.test(code[index]);
  const sure = starts.find(({ index }) => isInCode(index) && isComplete(code.slice(Math.max(0, index - 40), index)));
  if (sure) return sure.index;
  // A remark may say anything, and swallows all that follows it.
  const remarked = starts.filter(
    ({ index }) => !isInCode(index) && /^[\d ]*[A-Z]{2}|^[\d ]*\w+\$?=/.test(text.slice(index, index + 20)),
  );
  if (/^ *\d+ *(\*|.*: *\*)/.test(code)) return undefined;
  if (remarked.length >= (isOnly ? 1 : 2)) return remarked[0].index;
  // Without even a space, the number runs into whatever ended the line before.
  const glued = [...unquoted.matchAll(/(?<=\S)\d0 (?=[A-Z])/g)].filter(({ index }) =>
    opensWithCommand(unquoted.slice(index + 3, index + 20)),
  );
  return isOnly && glued.length > 2 && !/IF[^:]*:/.test(code) ? glued[0].index : undefined;
}

export function refuseRunTogether(lines: readonly TracedText[], notes: Notes): void {
  const numbers = lines.map(({ text }) => readRow(text).number);
  lines.forEach((line, place) => {
    const [number, next = Infinity] = numbers.slice(place, place + 2);
    if (number === undefined) return;
    const index = indexOfHiddenLine(line.text, number, next > number ? next : Infinity, lines.length === 1);
    if (index === undefined) return;
    const [digits] = /^\d+/.exec(line.text.slice(index)) ?? [""];
    notes.refuse(
      { ...spansOf(line, index, index + digits.length)[0], basicLine: number },
      `line ${digits} seems to begin here, so the line ends have been lost; put each BASIC line on a row of its own, or add --convention plain if this is one line`,
    );
  });
}
