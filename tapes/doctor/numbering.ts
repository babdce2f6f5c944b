import type { Dialect } from "../basic/dialect.ts";
import { AS_STORED, DIRECTIVE, NO_LINE_NUMBER, readRows, type Row } from "../basic/lines.ts";
import { GARBLED_NUMBER, markBeforeNumber, opensWithCommand } from "../listings/clues.ts";
import { changeTo, findingAt, findingAtNumber, type Finding } from "./finding.ts";

function garbledNumber({ text, start }: Row): { written: string; meant: string } | undefined {
  const written = GARBLED_NUMBER.exec(text.slice(start))?.[0];
  const rest = text.slice(start + (written?.length ?? 0));
  // In "10I =5" the letter is a variable.
  if (!written || !(opensWithCommand(rest) || /^ +[A-Za-z]/.test(rest))) return undefined;
  return { written, meant: written.replace(/o/gi, "0").replace(/[lI]/g, "1") };
}

/** The listing with digits for the letters in its line numbers, and no marks before them. No character moves. */
export function withTrueNumbers(listing: string): string {
  const rows: string[] = [];
  for (const row of readRows(listing)) {
    const garbled = garbledNumber(row);
    const text = garbled ? row.text.replace(garbled.written, garbled.meant) : row.text;
    rows[row.line - 1] = (markBeforeNumber(text) < 0 ? text : text.replace(/\S/, " ")) + row.trailingSpace;
  }
  return Array.from(rows, (row = "") => row).join("\n");
}

function checkRow(row: Row, dialect: Dialect): Finding[] {
  const garbled = garbledNumber(row);
  const at = row.start - row.bodyStart;
  if (garbled) {
    const { written, meant } = garbled;
    const message = `the line number ${written} has a letter where a digit belongs; it should be ${meant}`;
    const fix = changeTo(meant, true);
    return [findingAt({ ...row, number: Number(meant) }, { from: at, to: at + written.length }, "error", message, fix)];
  }
  if (markBeforeNumber(row.text) >= 0) {
    const fix = changeTo("", true);
    return [findingAt(row, { from: 0, to: 1 }, "warning", "this mark is not part of the line", fix)];
  }
  if (row.number === undefined) {
    return DIRECTIVE.test(row.text)
      ? []
      : [findingAt(row, { from: 0, to: row.text.length - row.start }, "error", NO_LINE_NUMBER)];
  }
  if (row.number <= dialect.highestLineNumber) return [];
  return [findingAtNumber(row, "error", `${dialect.name}'s line numbers stop at ${dialect.highestLineNumber}`)];
}

function checkOrder(rows: readonly Row[]): Finding[] {
  const numbers = rows.map(({ number = 0 }) => number);
  const first = new Map<number, Row>();
  return rows.flatMap((row, index) => {
    const number = numbers[index];
    const earlier = first.get(number);
    if (!earlier) first.set(number, row);
    if (row.bodyStart === row.text.length) {
      return findingAtNumber(row, "warning", `a number by itself is not stored, and deletes any line ${number} above`);
    }
    if (earlier) return findingAtNumber(row, "error", `there is already a line ${number}, and this one replaces it`);
    const [before = -1, after = Infinity, beyond = Infinity] = [-1, 1, 2].map((step) => numbers[index + step]);
    // Where the numbers fall, the line at fault is the one without which they would rise.
    const isEarly = number > after && before < after && (number > beyond || beyond === Infinity);
    const wasEarly = (numbers[index - 2] ?? -1) < number && (before > after || after === Infinity);
    if (isEarly) return findingAtNumber(row, "warning", `line ${number} is out of order: it comes before ${after}`);
    if (number < before && !wasEarly) {
      return findingAtNumber(row, "warning", `line ${number} is out of order: it comes after ${before}`);
    }
    return [];
  });
}

export function checkNumbering(listing: string, dialect: Dialect): Finding[] {
  const numbered = readRows(withTrueNumbers(listing)).filter(({ number }) => number !== undefined);
  const rows = readRows(listing);
  const isAsStored = rows.some(({ text }) => text.trim().toLowerCase() === AS_STORED);
  const findings = rows.flatMap((row) => (isAsStored && row.number !== undefined ? [] : checkRow(row, dialect)));
  return isAsStored ? findings : findings.concat(checkOrder(numbered));
}
