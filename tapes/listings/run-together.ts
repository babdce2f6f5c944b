// Copying from a PDF or a web page can lose the line ends. Where one line stops is then a guess, so none is made.

import { readRow } from "../basic/lines.ts";
import { endsInKeyword, opensWithAssignment, opensWithCommand, withoutStrings, withoutText } from "./clues.ts";
import type { Notes } from "./notes.ts";
import { spansOf, type TracedText } from "./traced-text.ts";

const COMPLETE_STATEMENT = /(?<![a-z])(RETURN|STOP|END|ENDPROC|NEXT|PRINT|REPEAT)$/i;
const CRUNCHED_KEYWORD = /(AND|OR|MOD|DIV|NOT|TO|STEP|THEN|ELSE|SUB|INKEY|ADVAL|(CHR|STR|INKEY)\$)$/;
/** How far to look on each side of a number. */
const REACH = 60;

/** A number after this could not be part of the statement. */
function isComplete(code: string): boolean {
  const end = code.trimEnd().slice(-10);
  return (
    COMPLETE_STATEMENT.test(end) ||
    (/[\w$%)";]$/.test(end) && !endsInKeyword(end.replace(/.*"/, "")) && !CRUNCHED_KEYWORD.test(end))
  );
}

/** The numbers in a line that stand where a statement could have ended, and before what could begin one. */
function possibleStarts(unquoted: string, isInOrder: (number: number) => boolean): number[] {
  return [...unquoted.matchAll(/(?<= )\d+(?= ?[A-Za-z])/g)].flatMap(({ 0: digits, index }) => {
    const after = unquoted.slice(index + digits.length, index + REACH);
    const opensLine =
      isInOrder(Number(digits)) &&
      (opensWithCommand(after) ||
        (opensWithAssignment(after) && !/^ *(AND|E?OR|DIV|MOD|TO|STEP|THEN|ELSE)/.test(after)));
    return opensLine && isComplete(unquoted.slice(Math.max(0, index - REACH), index)) ? index : [];
  });
}

/** The index of what seems to be the next line's number, inside this one. */
function indexOfHiddenLine(text: string, isInOrder: (number: number) => boolean, isOnly: boolean): number | undefined {
  const unquoted = withoutStrings(text);
  const code = withoutText(text);
  const starts = possibleStarts(unquoted, isInOrder);
  const inCode = starts.find((index) => /\d/.test(code[index]));
  if (inCode !== undefined) return inCode;
  // *KEY may well hold numbered lines.
  if (/^\d+ *\*|: *\*/.test(code)) return undefined;
  // A remark swallows all that follows it, but may say anything.
  const remarked = starts.filter((index) => /^[\d ]*([A-Z]{2}|\w+\$?=)/.test(text.slice(index, index + REACH)));
  if (remarked.length >= (isOnly ? 1 : 2)) return remarked[0];
  // Without even a space, the number runs into whatever ended the line before.
  const glued = [...unquoted.matchAll(/(?<=\S)\d0 (?=[A-Z])/g)].filter(({ index }) =>
    opensWithCommand(unquoted.slice(index + 3, index + REACH)),
  );
  return isOnly && glued.length > 2 && !/IF[^:]{0,80}:/.test(unquoted) ? glued[0].index : undefined;
}

export function refuseRunTogether(lines: readonly TracedText[], notes: Notes): void {
  const numbers = lines.map(({ text }) => readRow(text).number);
  lines.forEach((line, place) => {
    const [number, next = Infinity] = numbers.slice(place, place + 2);
    if (number === undefined) return;
    const isInOrder = (hidden: number): boolean => hidden > number && (hidden < next || next <= number);
    const index = indexOfHiddenLine(line.text, isInOrder, lines.length === 1);
    if (index === undefined) return;
    const [digits] = /^\d+/.exec(line.text.slice(index)) ?? [""];
    notes.refuse(
      { ...spansOf(line, index, index + digits.length)[0], basicLine: number },
      `line ${digits} seems to begin here, so the line ends have been lost; put each BASIC line on a row of its own, or add --convention plain if this is one line`,
    );
  });
}
