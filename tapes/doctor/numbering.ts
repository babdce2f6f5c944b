// Line numbers: garbled, missing, too high, repeated or out of order.

import type { Dialect } from "../basic/dialect.ts";
import { AS_STORED, DIRECTIVE, NO_LINE_NUMBER, readRows, type Row } from "../basic/lines.ts";
import { parseLine } from "../basic/syntax/parser.ts";
import { parseListing, type ProgramLine } from "../basic/syntax/program.ts";
import { opensWithCommand } from "../listings/clues.ts";
import { changeTo, findingAt, findingAtNumber, type Finding } from "./finding.ts";
import { isOneSlipFrom } from "./guess.ts";
import { asDigits, LETTER_FOR } from "./misreadings.ts";
import { targetsOf, type Line } from "./parsed-program.ts";

export interface Numbering {
  readonly findings: Finding[];
  /** With the numbers that were meant, and without lines that are plainly given again. */
  readonly lines: Line[];
}

interface Garbled {
  readonly written: string;
  readonly meant: string;
  readonly isSure: boolean;
}

const NUMBER_SHAPED = /^[\dOolISB|]{1,5}/;
/** The highest number that a row may have been meant to have. */
const NUMBER_AT_MOST = /^([\dOolISB|]+(?= )|\d[\dOl]*)/;

/** `before` and `after` are the numbers of the rows around it, as far as they are known. */
function garbledNumber(row: Row, before: number, after: number, dialect: Dialect): Garbled | undefined {
  const text = row.text.slice(row.start);
  const longest = NUMBER_SHAPED.exec(text)?.[0] ?? "";
  const fits = (number = -1): boolean => number > before && number < after;
  const isGood = (body: string): boolean => body.trim() !== "" && !parseLine(body, dialect).statements[0]?.fault;
  if (!/\D/.test(longest) && fits(row.number)) return undefined;
  const isGoodAsWritten = row.number !== undefined && isGood(row.text.slice(row.bodyStart));
  if (isGoodAsWritten && fits(row.number)) return undefined;
  // Where no space follows the number, the IF in 50IF may have been read as 1F.
  const digits = text.slice(0, row.bodyStart - row.start);
  const letter = LETTER_FOR[digits.at(-1) ?? ""] ?? "";
  const command = letter + text.slice(digits.length);
  if (
    letter &&
    digits.length > 1 &&
    !isGoodAsWritten &&
    !fits(row.number) &&
    fits(Number(digits.slice(0, -1))) &&
    opensWithCommand(command.replace(/^(IF|ON)/, "$1 "))
  ) {
    return { written: digits, meant: digits.slice(0, -1) + letter, isSure: true };
  }
  for (let length = longest.length; /\D/.test(longest.slice(0, length)); length--) {
    const [written, rest] = [text.slice(0, length), text.slice(length)];
    const meant = asDigits(written) ?? "";
    // In "10I =5" the letter is a variable.
    const isSpaced =
      (opensWithCommand(rest) || /^ +[A-Za-z]/.test(rest)) && rest.startsWith(" ") && !/[SB]/.test(written);
    const isPlain = isSpaced && (row.number !== undefined || /\d/.test(written));
    // 2OGOTO, in a listing without spaces.
    const isRunOn = !isGoodAsWritten && /^\d[\dOol]+$/.test(written) && isGood(rest) && fits(Number(meant));
    if (isPlain || isRunOn || (fits(Number(meant)) && !fits(row.number) && (isGood(rest) || rest.startsWith(" ")))) {
      return { written, meant, isSure: !isGoodAsWritten || isPlain };
    }
  }
  return undefined;
}

/** The text with digits for the letters in its line numbers. No character moves. */
function mendNumbers(text: string, dialect: Dialect): { text: string; findings: Finding[] } {
  const rows = readRows(text);
  const texts: string[] = [];
  let before = -1;
  const findings = rows.flatMap((row, index) => {
    const next = rows.at(index + 1);
    const after = Number(asDigits(NUMBER_AT_MOST.exec(next?.text ?? "")?.[0] ?? "?") ?? next?.number ?? Infinity);
    const garbled = garbledNumber(row, before, after > before ? after : Infinity, dialect);
    texts[row.line - 1] = (garbled ? row.text.replace(garbled.written, garbled.meant) : row.text) + row.trailingSpace;
    before = garbled ? parseInt(garbled.meant) : (row.number ?? before);
    if (!garbled) return [];
    const { written, meant, isSure } = garbled;
    const problem = /\D/.test(meant) ? "has run into the word after it" : "has a letter where a digit belongs";
    const message = `the line number ${written} ${problem}; it should be ${meant}`;
    const from = row.start - row.bodyStart;
    const span = { from, to: from + written.length };
    return findingAt(
      { row: { ...row, number: before } },
      span,
      isSure ? "error" : "warning",
      message,
      changeTo(meant, isSure),
    );
  });
  return { text: Array.from(texts, (row = "") => row).join("\n"), findings };
}

function checkRow(row: Row, dialect: Dialect): Finding[] {
  if (row.number === undefined) {
    const span = { from: 0, to: row.text.length - row.start };
    return DIRECTIVE.test(row.text) ? [] : [findingAt({ row }, span, "error", NO_LINE_NUMBER)];
  }
  if (row.number <= dialect.highestLineNumber) return [];
  return [findingAtNumber(row, "error", `${dialect.name}'s line numbers stop at ${dialect.highestLineNumber}`)];
}

/** A slip in a number is between its neighbours. A correction is typed after the listing, or is much the same line. */
function repeatedLine(line: ProgramLine, earlier: ProgramLine, isAppended: boolean): Finding {
  const { row, number, body } = line;
  if (earlier.body.trim() === body.trim())
    return findingAtNumber(row, "note", `line ${number} is given twice, the same each time`);
  const [first, second] = [earlier, line].map(({ statements }) => statements[0]?.keyword);
  const losesNothing = earlier.body === "" || (first === "REM" && earlier.statements.length === 1);
  const isCorrection = isAppended || (first === second && isOneSlipFrom(earlier.body, body));
  const message = `there is already a line ${number}, and this one replaces it`;
  return findingAtNumber(row, losesNothing || isCorrection ? "warning" : "error", message);
}

function whatIsOutOfOrder(numbers: readonly number[], index: number): string | undefined {
  const number = numbers[index];
  const [before = -1, after = Infinity, beyond = Infinity] = [-1, 1, 2].map((step) => numbers[index + step]);
  // Where the numbers fall, the line at fault is the one without which they would rise.
  const isEarly = number > after && before < after && (number > beyond || beyond === Infinity);
  const wasEarly = (numbers[index - 2] ?? -1) < number && (before > after || after === Infinity);
  if (isEarly) return `line ${number} is out of order: it comes before ${after}`;
  return number < before && !wasEarly ? `line ${number} is out of order: it comes after ${before}` : undefined;
}

function checkOrder(written: readonly ProgramLine[]): { findings: Finding[]; lines: ProgramLine[] } {
  const numbers = written.map(({ number }) => number);
  const present = new Set(numbers);
  const targets = new Set(written.flatMap(targetsOf));
  const missing = [...targets].filter((target) => !present.has(target));
  const lastOfListing = numbers.indexOf(numbers.reduce((a, b) => Math.max(a, b), 0));
  const latest = new Map<number, ProgramLine>();
  const lines = new Map(written.map((line) => [line, line]));
  const findings = written.flatMap((line, index) => {
    const { row, number, body } = line;
    const earlier = latest.get(number);
    latest.set(number, line);
    if (body === "") {
      const message = earlier ? `a number by itself deletes line ${number} above` : "a number by itself is not stored";
      const isNeeded = earlier !== undefined || targets.has(number);
      lines.delete(line);
      return findingAtNumber(row, isNeeded ? "warning" : "note", message);
    }
    const disorder = whatIsOutOfOrder(numbers, index);
    const isAppended = index > lastOfListing && number !== numbers[lastOfListing];
    const finding = earlier
      ? repeatedLine(line, earlier, isAppended)
      : disorder && findingAtNumber(row, "warning", disorder);
    if (!finding) return [];
    // A jump to a number that would fit here shows what was meant, and is not itself at fault.
    const meant = missing.find(
      (target) =>
        target > (numbers[index - 1] ?? -1) &&
        target < (numbers[index + 1] ?? Infinity) &&
        isOneSlipFrom(`${number}`, `${target}`),
    );
    if (meant !== undefined && finding.severity !== "note") {
      lines.set(line, { ...line, number: meant });
      const message = `${finding.message}; is it ${meant}, to which the program jumps?`;
      return findingAtNumber(row, "error", message, changeTo(`${meant}`, false));
    }
    // After a slip both lines stay: the Doctor cannot know which is wanted.
    if (earlier && finding.severity !== "error") lines.delete(earlier);
    return finding;
  });
  return { findings, lines: [...lines.values()] };
}

export function checkNumbering(listing: string, dialect: Dialect): Numbering {
  const isAsStored = readRows(listing).some(({ text }) => text.trim().toLowerCase() === AS_STORED);
  const garbled = isAsStored ? { text: listing, findings: [] } : mendNumbers(listing, dialect);
  const written = parseListing(garbled.text, dialect);
  const order = isAsStored ? { lines: written, findings: [] } : checkOrder(written);
  const rows = readRows(garbled.text).filter(({ number }) => !isAsStored || number === undefined);
  return {
    findings: [...garbled.findings, ...rows.flatMap((row) => checkRow(row, dialect)), ...order.findings],
    lines: order.lines.map((line) => ({ ...line, source: "written" })),
  };
}
