// What is wrong with a line by itself.

import { DIALECTS } from "../basic/dialects.ts";
import { hasOpenQuote } from "../listings/clues.ts";
import { traceLines } from "../listings/traced-text.ts";
import { plainRow } from "../listings/typography.ts";
import type { Fault } from "../basic/scanner.ts";
import type { SyntaxFault } from "../basic/syntax/cursor.ts";
import { OPEN_QUOTE, parseLine } from "../basic/syntax/parser.ts";
import { mentionsOf } from "../basic/syntax/program.ts";
import { isUnclosed, type Token } from "../basic/syntax/tokens.ts";
import { MACHINE_IDS, MACHINE_NAMES } from "../common/machine-id.ts";
import { diagnose, findingFor, foreignKeyword, type Diagnosis } from "./diagnosis.ts";
import { changeTo, findingAt, inWords, type Finding, type Severity, type Span } from "./finding.ts";
import { jumpsOf, type Line, type ParsedProgram } from "./parsed-program.ts";

export interface CheckedLine {
  readonly findings: Finding[];
  /** The line as it was, or as it was probably meant. */
  readonly line: Line;
}

const MOST_IN_A_LINE = 20;

function placeOf({ token }: SyntaxFault, { body }: Line): Span {
  return token ?? { from: body.length, to: body.length };
}

function unstorable(line: Line, { at, length, reason }: Fault): Finding {
  const span = { from: at, to: at + length };
  const plain = plainRow(traceLines(line.body)[0], () => {});
  const own = plain.text.split("").filter((_, index) => plain.places[index].column === at + 1);
  const written = line.body.slice(at, span.to);
  const replacement = /^[Øø]$/.test(written) ? "0" : own.join("");

  const isMendable = length === 1 && replacement !== written;
  return findingAt(line.row, span, "error", reason, isMendable ? changeTo(replacement, true) : undefined);
}

function openQuote(line: Line, string: Token, severity: Severity): Finding {
  const { trailingSpace } = line.row;
  // With punctuation or another string on the line, the lost quote could belong anywhere.
  const safe = line.body.indexOf('"') === string.from && !/[:;,+)]|THEN|^.$/.test(string.text);
  const fix = {
    title: "Close the string at the end of the line",
    safe,
    replacement: `${line.body.slice(string.from)}${trailingSpace}"`,
  };
  return findingAt(
    line.row,
    { from: string.from, to: line.body.length + trailingSpace.length },
    severity,
    OPEN_QUOTE,
    fix,
  );
}

function unpairedBracket(line: Line): Finding | undefined {
  const open: Token[] = [];
  for (const token of line.tokens) {
    if (token.kind !== "keyword" && token.kind !== "symbol") continue;
    if (token.text.endsWith("(")) open.push(token);
    if (token.text === ")" && !open.pop()) {
      return findingAt(line.row, token, "error", "this bracket closes nothing", changeTo("", false));
    }
    if (/^(:|THEN)$/.test(token.text) && open.length > 0) break;
  }
  return open.length > 0 ? findingAt(line.row, open[0], "error", "this bracket is never closed") : undefined;
}

function plainFault(line: Line, span: Span, { reason }: SyntaxFault): Finding {
  const homes = MACHINE_IDS.filter((machine) => {
    const parsed = parseLine(line.body, DIALECTS[machine]);
    // A dialect that runs words together into a name has not really understood them.
    const hasOddName = mentionsOf(parsed).some(({ token }) => token.text.replace(/^(FN|PROC) /, "").includes(" "));
    return !parsed.fault && !hasOddName && !unfinishedStatement({ ...line, ...parsed });
  });
  const elsewhere = homes.length > 0 ? ` (it would do on the ${inWords(homes.map((id) => MACHINE_NAMES[id]))})` : "";
  return findingAt(line.row, span, "error", reason + elsewhere);
}

/** Reports a slip, and then whatever is wrong further along the line once that is mended. */
function readOn(line: Line, diagnosis: Diagnosis, program: ParsedProgram, slipsLeft: number): CheckedLine {
  const { guess, mended } = diagnosis;
  const first = findingFor(line, diagnosis, "error");
  if (!mended.fault || slipsLeft === 0) return { findings: [first], line: mended };
  const rest = explain(mended, mended.fault, program, slipsLeft - 1);
  const later = rest.findings
    .filter(({ column }) => column >= first.column + guess.replacement.length)
    .map((finding) => ({ ...finding, column: finding.column + first.length - guess.replacement.length }));
  return { findings: [first, ...later], line: rest.line };
}

function explain(line: Line, fault: SyntaxFault, program: ParsedProgram, slipsLeft = MOST_IN_A_LINE): CheckedLine {
  const span = placeOf(fault, line);
  if (fault.token && isUnclosed(fault.token)) return { findings: [openQuote(line, fault.token, "error")], line };
  const diagnosis = diagnose(line, span, program);
  const foreign = foreignKeyword(line, span, program);
  // A word one letter from our own keyword is still another machine's if it makes sense there: CLS is not CLR.
  const isSlip = diagnosis && (!foreign || (diagnosis.guess.from !== foreign.from && diagnosis.guess.fix !== "none"));
  if (isSlip) return readOn(line, diagnosis, program, slipsLeft);
  if (foreign) {
    const offer = diagnosis?.guess.to === foreign.to && findingFor(line, { ...diagnosis, isSafe: false }, "error").fix;
    return { findings: [findingAt(line.row, foreign, "error", foreign.message, offer || undefined)], line };
  }
  return { findings: [unpairedBracket(line) ?? plainFault(line, span, fault)], line };
}

/** Microsoft's BASICs run LE T=6 without a murmur, and set a variable called LE. */
function spacedName(line: Line, program: ParsedProgram): CheckedLine | undefined {
  const spaced = mentionsOf(line).find(({ role, token }) => role === "set" && token.text.includes(" "));
  if (!spaced || !program.dialect.grammar.habits.has("ignores spaces")) return undefined;
  const diagnosis = diagnose(line, spaced.token, program);
  if (diagnosis) return { findings: [findingFor(line, diagnosis, "error")], line: diagnosis.mended };
  const message = `${spaced.token.text} is read as one name, ${program.keyOf(spaced).replace("(", "")}`;
  return { findings: [findingAt(line.row, spaced.token, "warning", message)], line };
}

/** What the ROM would take, though it looks cut short. */
function unfinishedStatement(line: Line): Finding | undefined {
  const last = line.tokens.at(-1);
  const statement = line.statements.at(-1);
  if (!last || !statement || line.endsInAssembler) return undefined;
  if (isUnclosed(last)) return openQuote(line, last, "warning");
  if (statement.keyword === "DATA" && last.kind === "verbatim" && hasOpenQuote(last.text)) {
    return findingAt(line.row, last, "warning", OPEN_QUOTE);
  }
  const isBareTest = statement.keyword === "IF" && last.text !== "THEN" && jumpsOf(statement).length === 0;
  return isBareTest ? findingAt(line.row, statement.tokens[0], "warning", "nothing follows this test") : undefined;
}

/** `mayGuess` is false once a listing has so many faults that looking for slips would only waste time. */
export function checkLine(line: Line, program: ParsedProgram, mayGuess: boolean): CheckedLine {
  const { fault } = line;
  if (line.unstorable.length > 0) {
    const findings = line.unstorable.slice(0, MOST_IN_A_LINE).map((each) => unstorable(line, each));
    return { findings, line: { ...line, source: "mended" } };
  }
  if (fault && mayGuess) return explain(line, fault, program);
  const finding = fault ? findingAt(line.row, placeOf(fault, line), "error", fault.reason) : unfinishedStatement(line);
  return finding ? { findings: [finding], line } : (spacedName(line, program) ?? { findings: [], line });
}
