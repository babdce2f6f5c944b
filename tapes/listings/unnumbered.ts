// Listings that leave the numbering to their tools: Owlet's, and zmakebas's with their labels.

import type { Dialect } from "../basic/dialect.ts";
import { DIALECTS } from "../basic/dialects.ts";
import { capitaliseKeywords } from "../basic/small-letters.ts";
import { parseListing } from "../basic/syntax/program.ts";
import { opensStatement, opensWithCommand, withoutText } from "./clues.ts";
import type { Convention } from "./conventions.ts";
import { AROUND_PROGRAM, isCaption, isHeading } from "./not-program.ts";
import type { Notes } from "./notes.ts";
import type { PageRow } from "./page.ts";
import { join, placeAt, replace, slice, spansOf, supplied, type TracedText, trim } from "./traced-text.ts";
import { isSurelyLine } from "./unwrap.ts";

const FIRST_NUMBER = 10;
const STEP = 10;
const ZMAKEBAS_STEP = 2;
/** More than enough to tell. */
const ROWS_SAMPLED = 200;
const LONGEST_SAMPLED = 1000;

const LABEL = /^@([!-9;-~]+): */;
const CONTINUED = /(?<!\\)(\\\\)*\\$/;

/** RUN, LIST and NEW are statements too, and a hash is only ever a comment here. */
function isComment({ text }: PageRow): boolean {
  return text.startsWith("#") || (AROUND_PROGRAM.test(text) && !/^RUN$/i.test(text));
}

/** Each row, with those that a backslash joins to it. */
function continued(rows: readonly PageRow[], takesBackslash: boolean): TracedText[] {
  const lines: TracedText[] = [];
  for (const { traced } of rows) {
    const last = lines.at(-1);
    if (last && takesBackslash && CONTINUED.test(last.text.slice(-20)) && last.text.length < LONGEST_SAMPLED * 4) {
      lines[lines.length - 1] = join(slice(last, 0, -1), "", trim(traced));
    } else lines.push(trim(traced));
  }
  return lines;
}

/** How many of these rows some BASIC would take as they are. A remark proves less, so it is not enough alone. */
function statementsAmong(rows: readonly PageRow[]): number {
  const bodies = continued(rows, true).map(({ text }) =>
    text
      .slice(0, LONGEST_SAMPLED)
      .replace(LABEL, "")
      .replace(/(?<= )@\w+/g, "1"),
  );
  const listing = bodies.map((body, index) => `${index + 1} ${body}\n`).join("");
  const counts = [...new Set(Object.values(DIALECTS))].map((dialect) => {
    const sound = parseListing(capitaliseKeywords(listing, dialect), dialect).filter(({ fault, number }) => {
      const body = bodies[number - 1];
      // A sentence can parse as a command and a long name.
      return (
        (!fault && !/^[A-Z][a-z]+ [A-Za-z ]+[.,]?$/.test(body)) ||
        (/^[A-Z]{2}/.test(body) && /["=(]/.test(body) && opensWithCommand(body))
      );
    });
    const hasCommand = sound.some(({ tokens }) =>
      tokens.some(({ kind, text }) => kind === "keyword" && /^[A-Z]/.test(text)),
    );
    return hasCommand ? sound.length + rows.length - bodies.length : 0;
  });
  return Math.max(...counts);
}

/** Its rows are statements, and they have no numbers, or only the few that are jumped to. */
export function isUnnumbered(all: readonly PageRow[]): boolean {
  const numbered = all.filter((row) => row.number !== undefined && isSurelyLine(row)).length;
  const others = all.filter(
    (row) => row.number === undefined && !isComment(row) && !(numbered > 0 && /^REM/i.test(row.text)),
  );
  if (others.length <= numbered * 3) return false;
  const sample = others.slice(0, ROWS_SAMPLED);
  // The rows of a line that is laid out a statement to a row begin or end with a colon.
  if (numbered > 0 && (all[0].number !== undefined || sample.some(({ text }) => /^:|[:\\]$/.test(text)))) return false;
  return statementsAmong(sample) >= sample.length * (numbered > 0 ? 0.9 : 0.5);
}

function withoutLabels(
  lines: readonly TracedText[],
  notes: Notes,
): { lines: TracedText[]; labels: Map<string, number> } {
  const labels = new Map<string, number>();
  const bare: TracedText[] = [];
  for (const line of lines) {
    const [whole = "", name] = LABEL.exec(line.text) ?? [];
    if (whole && labels.has(name))
      notes.refuse(spansOf(line, 0, name.length + 1)[0], `there is already a label @${name}`);
    if (whole) labels.set(name, bare.length);
    if (whole !== line.text) bare.push(slice(line, whole.length));
  }
  return { lines: bare, labels };
}

/** As in zmakebas, a label is replaced even inside a string. */
function withLabelsResolved(
  line: TracedText,
  numberOf: (label: string) => number | undefined,
  notes: Notes,
): TracedText {
  const code = withoutText(line.text);
  return replace(line, /(?<!\\)@([!-9;-~]+)/g, ({ 0: whole, 1: written, index }) => {
    const name = numberOf(written) === undefined ? written.replace(/\W.*/, "") : written;
    const number = numberOf(name);
    if (number !== undefined) return number + written.slice(name.length);
    if (code[index] === "@")
      notes.refuse(
        spansOf(line, index, index + whole.length)[0],
        `there is no label ${whole}; put ${whole}: before its line`,
      );
    return whole;
  });
}

/** Numbers the rows, each of which is a whole line. */
export function numberRows(
  all: readonly PageRow[],
  dialect: Dialect | undefined,
  convention: Convention | undefined,
  notes: Notes,
): TracedText[] {
  const start = all.findIndex(
    (row) =>
      !isComment(row) &&
      !isHeading(row.text) &&
      (opensStatement(row.body) || LABEL.test(row.text) || !(isCaption(row.text) || /^[\w ]+$/.test(row.text))),
  );
  const rows = all.filter((row, index) => {
    const isAlone = row.followsBlank && (all.at(index + 1)?.followsBlank ?? true);
    const isLeftOut =
      index < start || isComment(row) || isHeading(row.text) || (isAlone && (isCaption(row.text) || row.body === ""));
    if (isLeftOut) notes.tell(row.traced.line, "is not part of the program, and was left out");
    return !isLeftOut;
  });
  const isAcorn = dialect === DIALECTS.bbc;
  const { lines, labels } = withoutLabels(continued(rows, !isAcorn), notes);
  if (lines.length === 0) return [];

  const isZmakebas = labels.size > 0 || convention === "zmakebas";
  const fits = (step: number): boolean =>
    FIRST_NUMBER + lines.length * step <= (dialect?.highestLineNumber ?? Infinity);
  const step = [isZmakebas ? ZMAKEBAS_STEP : STEP, ZMAKEBAS_STEP].find(fits) ?? 1;
  // Owlet counts blank rows too, which matters only to a jump.
  const jumps = lines.some(({ text }) => /(GOTO|GOSUB|G\.|GOS\.|THEN|ELSE|RESTORE|RES\.) *\d/i.test(withoutText(text)));
  const isByRow = !isZmakebas && (convention === "owlet" || (isAcorn && jumps));
  const numbers: number[] = [];
  for (const traced of lines) {
    const { text, line } = traced;
    const last = numbers.at(-1) ?? FIRST_NUMBER - step;
    const next = isByRow && line * STEP > last ? line * STEP : last + step;
    const number = /^\d/.test(text) ? parseInt(text, 10) : next;
    if (numbers.length > 0 && number <= last) {
      const message = `the rows above have no numbers, and were given ones up to ${last}; number them, or raise this one`;
      notes.refuse(spansOf(traced, 0, String(number).length)[0], message);
    }
    numbers.push(number);
  }
  const numberOf = (label: string): number | undefined => {
    const index = labels.get(label);
    return index === undefined ? undefined : (numbers.at(index) ?? numbers[numbers.length - 1] + step);
  };

  const how = isByRow
    ? "ten times their rows' numbers, as in Owlet"
    : [0, 1, 2].map((count) => FIRST_NUMBER + count * step).join(", ") + " and so on";
  notes.tell(lines[0].line, `begins a listing without line numbers, so its lines were numbered ${how}`);
  const takesLabels = isZmakebas || dialect?.grammar.habits.has("needs LET");
  return lines.map((line, index) => {
    const body = takesLabels ? withLabelsResolved(line, numberOf, notes) : line;
    if (/^\d/.test(line.text)) return body;
    // BBC BASIC would store a space, and Owlet's programs count on every byte's place.
    return join(supplied(`${numbers[index]}${isAcorn ? "" : " "}`, placeAt(line, 0)), "", body);
  });
}
