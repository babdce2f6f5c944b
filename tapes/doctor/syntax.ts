// What is still wrong with a line by itself, once its slips have been mended.

import { DIALECTS } from "../basic/dialects.ts";
import type { Fault } from "../basic/scanner.ts";
import type { SyntaxFault } from "../basic/syntax/cursor.ts";
import { OPEN_QUOTE, parseLine } from "../basic/syntax/parser.ts";
import { mentionsOf } from "../basic/syntax/program.ts";
import { isUnclosed, type Token } from "../basic/syntax/tokens.ts";
import { MACHINE_IDS, MACHINE_NAMES } from "../common/machine-id.ts";
import { hasOpenQuote } from "../listings/clues.ts";
import { changeTo, findingAt, inWords, type Finding, type Fix, type Severity } from "./finding.ts";
import { isOneSlipFrom, vocabularyOf } from "./guess.ts";
import { clauseOf } from "./mend.ts";
import { foreignKeyword, type ForeignWord } from "./other-basics.ts";
import { jumpsOf, type Line, type ParsedProgram, type Step } from "./parsed-program.ts";
import type { Reachability } from "./reachability.ts";
import { isSpaced, withEdits } from "./repair.ts";

const MOST_IN_A_LINE = 20;
/** Asking every other dialect about a fault takes time, and after this many the answer is plain. */
const MOST_COMPARED = 100;
/** What a string has in it when its closing quote has been lost, and it has swallowed the code after it. */
const SWALLOWED_CODE =
  /:\s*(PRINT|GO ?TO|GO ?SUB|NEXT|RETURN|IF|FOR|LET|POKE|INPUT|END|STOP|[A-Z]\w?\$?=)|THEN ?(\d|GO|PRINT|[A-Z]\w?\$?=)|[;+,]\w+\$|;[A-Z]\w?$|;$/i;

function unstorable(line: Line, { at, length, reason }: Fault): Finding {
  const span = { from: at, to: at + length };
  const isSlashedZero = /^[Øø]$/.test(line.body.slice(at, span.to));
  return findingAt(line, span, "error", reason, isSlashedZero ? changeTo("0", true) : undefined);
}

function openQuote(line: Line, string: Token, severity: Severity, program: ParsedProgram): Finding {
  const closed = parseLine(`${line.body}"`, program.dialect);
  // With punctuation or another string on the line, the lost quote could belong anywhere.
  const safe =
    severity === "error" &&
    line.body.indexOf('"') === string.from &&
    !/[:;,+()$=*]|THEN|^.{1,2}$/.test(string.text) &&
    !closed.fault &&
    !/^(name|number)$/.test(line.tokens.at(-2)?.kind ?? "") &&
    !mentionsOf(closed).some((mention) => program.isUnknown(mention));
  const fix = {
    title: "Close the string at the end of the line",
    safe,
    replacement: `${line.body.slice(string.from)}"`,
  };
  return findingAt(line, string, severity, OPEN_QUOTE, fix);
}

/** Microsoft's BASICs close a string at the end of its line, and programs save a byte that way. */
function openString(line: Line, string: Token, program: ParsedProgram): Finding {
  const isAstray = SWALLOWED_CODE.test(string.text) || (string.text === '"' && line.tokens.at(-2)?.kind === "name");
  return openQuote(line, string, isAstray ? "warning" : "note", program);
}

/** Where a line may end inside a string, a fault before all its quotes has another cause. */
function isQuoteToBlame({ body, statements }: Line, { dialect }: ParsedProgram): boolean {
  const faulty = statements.find(({ fault }) => fault);
  return !dialect.grammar.habits.has("closes strings") || (faulty?.tokens.at(-1)?.to ?? Infinity) > body.indexOf('"');
}

function unpairedBracket({ line, tokens }: Step): Finding | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.kind !== "keyword" && token.kind !== "symbol") continue;
    if (token.text.endsWith("(")) open.push(token);
    if (token.text === ")" && !open.pop()) {
      return findingAt(line, token, "error", "this bracket closes nothing", changeTo("", false));
    }
    if (token.text === "THEN" && open.length > 0) break;
  }
  return open.length > 0 ? findingAt(line, open[0], "error", "this bracket is never closed") : undefined;
}

/** What the ROM would take, though it looks cut short. */
function isBareTest({ statements, tokens }: Pick<Line, "statements" | "tokens">): boolean {
  const last = statements.at(-1);
  return last?.keyword === "IF" && !last.fault && tokens.at(-1)?.text !== "THEN" && jumpsOf(last).length === 0;
}

function machinesThatTake(step: Step): string {
  const { from, to } = clauseOf(step.line, step);
  const homes = MACHINE_IDS.filter((machine) => {
    const parsed = parseLine(step.line.body.slice(from, to), DIALECTS[machine]);
    // A dialect that runs words together into a name has not really understood them.
    return !parsed.fault && parsed.unstorable.length === 0 && !mentionsOf(parsed).some(isSpaced) && !isBareTest(parsed);
  });
  return homes.length > 0 ? ` (it would do on the ${inWords(homes.map((id) => MACHINE_NAMES[id]))})` : "";
}

/** COLOR on the BBC may be meant for COLOUR. */
function ownKeywordFor(word: ForeignWord, line: Line, { dialect }: ParsedProgram): Fix | undefined {
  const own = vocabularyOf(dialect).find(
    (replacement) =>
      isOneSlipFrom(word.text, replacement) &&
      !parseLine(withEdits(line.body, [{ ...word, replacement }]), dialect).fault,
  );
  return own === undefined ? undefined : changeTo(own, false);
}

function foreignFinding(step: Step, word: ForeignWord, program: ParsedProgram, reach: Reachability): Finding {
  const { line } = step;
  if (reach.isGuarded(step)) {
    const message = `${word.message}; but a test of the machine comes first`;
    return findingAt(line, word, word.isExtension ? "note" : "warning", message);
  }
  // A game that can save to disc plays without one. PI, where it is no keyword, is a variable like any other.
  const mayRun = word.isExtension
    ? !reach.isOnMainPath(step)
    : !step.fault &&
      !program.stopsFor(step.mentions[0]) &&
      !/^[$(]/.test(line.body.slice(word.to - Number(word.text.endsWith("$"))));
  return findingAt(line, word, mayRun ? "warning" : "error", word.message, ownKeywordFor(word, line, program));
}

/** Microsoft's BASICs never look at what follows the number in a jump. */
function isAfterLineNumber(step: Step, { token }: SyntaxFault, { dialect }: ParsedProgram): boolean {
  const jump = jumpsOf(step).at(-1);
  if (!jump || !token || step.keyword === "ON" || dialect.grammar.habits.has("computes jumps")) return false;
  return step.tokens.find(({ from }) => from >= jump.to) === token;
}

/** BBC BASIC II has no way to raise an error but to make one, for ON ERROR to catch. */
function raisesError({ tokens }: Step, { steps }: ParsedProgram): boolean {
  const isHandled = (): boolean => steps.some((step) => step.keyword === "ON" && step.tokens[1]?.text === "ERROR");
  return tokens.length === 1 && tokens[0].text === "ERROR" && isHandled();
}

function faultIn(step: Step, fault: SyntaxFault, program: ParsedProgram, mayCompare: boolean): Finding {
  const { line } = step;
  const span = fault.token ?? { from: line.body.length, to: line.body.length };
  if (raisesError(step, program)) return findingAt(line, span, "note", "this is no statement, so it goes to ON ERROR");
  if (isAfterLineNumber(step, fault, program)) {
    return findingAt(line, span, "warning", `${program.dialect.name} ignores what follows the line number`);
  }
  return (
    unpairedBracket(step) ?? findingAt(line, span, "error", fault.reason + (mayCompare ? machinesThatTake(step) : ""))
  );
}

function checkEnding(line: Line, program: ParsedProgram): Finding[] {
  const last = line.tokens.at(-1);
  const statement = line.statements.at(-1);
  if (!last || !statement || line.endsInAssembler) return [];
  if (isUnclosed(last)) return [openString(line, last, program)];
  if (statement.keyword === "DATA" && last.kind === "verbatim" && hasOpenQuote(last.text)) {
    return [findingAt(line, last, "warning", OPEN_QUOTE)];
  }
  return isBareTest(line) ? [findingAt(line, statement.tokens[0], "warning", "nothing follows this test")] : [];
}

/** The codes that the machine could not even store. */
export function checkCharacters(line: Line): Finding[] {
  return line.unstorable.slice(0, MOST_IN_A_LINE).map((fault) => unstorable(line, fault));
}

export function checkSyntax(program: ParsedProgram, reach: Reachability): Finding[] {
  const isRead = ({ source, unstorable }: Line): boolean => source !== "library" && unstorable.length === 0;
  const endings = program.lines.filter(isRead).flatMap((line) => {
    const { token, reason } = line.fault ?? {};
    if (!token || reason !== OPEN_QUOTE) return checkEnding(line, program);
    return isQuoteToBlame(line, program) ? openQuote(line, token, "error", program) : [];
  });
  const counts = new Map<Line, number>();
  let faults = 0;
  const statements = program.steps.flatMap((step) => {
    const { line, fault } = step;
    const count = counts.get(line) ?? 0;
    if (
      !isRead(line) ||
      count >= MOST_IN_A_LINE ||
      (line.fault?.reason === OPEN_QUOTE && isQuoteToBlame(line, program))
    )
      return [];
    const word = foreignKeyword(line, step, program);
    const finding = word
      ? foreignFinding(step, word, program, reach)
      : fault && faultIn(step, fault, program, ++faults <= MOST_COMPARED);
    if (finding) counts.set(line, count + 1);
    return finding ?? [];
  });
  return [...endings, ...statements];
}
