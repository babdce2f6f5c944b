// The steps from a text's rows to a program's lines, in order.

import type { Dialect } from "../basic/dialect.ts";
import { dialectFor, DIALECTS } from "../basic/dialects.ts";
import { AS_STORED, DIRECTIVE, readRow } from "../basic/lines.ts";
import { capitaliseKeywords } from "../basic/small-letters.ts";
import { familyOf, type Target } from "../common/config.ts";
import { withAcornCodes } from "./acorn-characters.ts";
import { withoutChecksums } from "./checksums.ts";
import { type Convention, withSpectrumEscapes } from "./conventions.ts";
import { refuseHtml, withoutMarks, withoutMarkup } from "./markup.ts";
import type { Notes, Tell } from "./notes.ts";
import { pageRows } from "./page.ts";
import { refuseRunTogether } from "./run-together.ts";
import { conventionInHeader, markShiftedLetters } from "./shifted-letters.ts";
import { replace, textOf, type TracedText, trim } from "./traced-text.ts";
import { plainRow } from "./typography.ts";
import { isUnnumbered, numberRows } from "./unnumbered.ts";
import { unwrap, withoutMachineTalk } from "./unwrap.ts";

/** Says what typing the lines in this order would do, where that may come as a surprise. */
function tellOfOrder(lines: readonly TracedText[], tell: Tell): void {
  const seen = new Map<number, number>();
  let previous = -1;
  for (const { text, line } of lines) {
    const { number, bodyStart } = readRow(text);
    if (number === undefined) continue;
    const earlier = seen.get(number);
    if (bodyStart === text.length) tell(line, `is a bare number, which deletes BASIC line ${number}`);
    else if (earlier) tell(line, `repeats the number ${number}, and replaces line ${earlier}`);
    else if (number < previous) tell(line, `is out of order: ${number} was put in its place before ${previous}`);
    seen.set(number, line);
    previous = number;
  }
}

function withKeywordsInCapitals(lines: TracedText[], dialect: Dialect, tell: Tell): TracedText[] {
  const texts = capitaliseKeywords(textOf(lines), dialect).split("\n");
  return lines.map((line, index) => {
    if (texts[index] !== line.text) tell(line.line, "has small letters, which were read as capitals");
    return { ...line, text: texts[index] };
  });
}

/** BBC BASIC stores a line of nothing but spaces, and programs use them to part their sections. */
function withSpacers(line: TracedText, dialect: Dialect | undefined): TracedText {
  if (dialect !== DIALECTS.bbc || !/^\d+ +$/.test(line.text)) return trim(line);
  return replace(line, / /g, () => dialect.byteEscape(0x20));
}

function inPlainCharacters(rows: TracedText[], tell: Tell): TracedText[] {
  return rows.map((row) => plainRow(row, (what, { line }) => tell(line, `has ${what}, which were read as plain ones`)));
}

export function programLines(
  written: TracedText[],
  target: Target | undefined,
  convention: Convention | undefined,
  notes: Notes,
): TracedText[] {
  const { tell } = notes;
  const machine = target && familyOf(target);
  const dialect = target && dialectFor(target);
  const asWritten = (rows: TracedText[]): TracedText[] => rows.map(trim).filter(({ text }) => text);
  if (written.some(({ text }) => text.trim().toLowerCase() === AS_STORED))
    return asWritten(inPlainCharacters(written, tell));

  const isLiteral = convention === "plain";
  let rows = isLiteral ? written : withoutMarkup(written, tell);
  if (dialect === DIALECTS.bbc) rows = withAcornCodes(rows, convention, tell);
  rows = inPlainCharacters(rows, tell);

  let lines: TracedText[];
  if (rows.some(({ text }) => DIRECTIVE.test(text.trimEnd()))) {
    lines = asWritten(rows);
  } else {
    const page = withoutMachineTalk(pageRows(withoutMarks(rows, tell)), tell);
    lines =
      convention === "owlet" || isUnnumbered(page)
        ? numberRows(page, dialect, convention, notes)
        : unwrap(page, dialect, notes);
    lines = lines.map((line) => withSpacers(line, dialect));
    if (!isLiteral) {
      refuseHtml(lines, notes);
      refuseRunTogether(lines, notes);
      if (machine === undefined || machine === "vic20") lines = withoutChecksums(lines, notes);
    }
  }
  tellOfOrder(lines, tell);
  if (dialect === undefined) return lines;

  if (machine === "spectrum") lines = withSpectrumEscapes(lines, convention, tell);
  lines = withKeywordsInCapitals(lines, dialect, tell);
  return markShiftedLetters(lines, dialect, { given: convention, inHeader: conventionInHeader(rows) }, tell);
}
