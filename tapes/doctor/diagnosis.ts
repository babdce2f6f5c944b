// Explains what is wrong at a place in a line, by finding the small edit that makes the line good.

import { DIALECTS } from "../basic/dialects.ts";
import { parseLine, type ParsedLine } from "../basic/syntax/parser.ts";
import { mentionsOf } from "../basic/syntax/program.ts";
import { MACHINE_IDS, MACHINE_NAMES } from "../common/machine-id.ts";
import { changeTo, findingAt, inWords, type Finding, type Severity, type Span } from "./finding.ts";
import type { Line, ParsedProgram } from "./parsed-program.ts";
import {
  blankOut,
  keywordsInNames,
  KINDS_OF_SLIP,
  MISREADINGS,
  vocabularyOf,
  wordsIn,
  type Guess,
  type StatementText,
} from "./slips.ts";

export interface Diagnosis {
  readonly guess: Guess;
  readonly isSafe: boolean;
  /** The line with the edit made. */
  readonly mended: Line;
}

/** No editor takes a longer line, and each guess costs a parse. */
const LONGEST_DIAGNOSED = 700;

/** The line, with all but the code of the statement at `place` blanked out. */
function statementAt(line: Line, place: number, program: ParsedProgram): StatementText {
  const { body, tokens } = line;
  const start = line.statements.findLast(({ tokens }) => tokens[0]?.from <= place);
  const isInside = start !== undefined && (!line.fault || start === line.statements.at(-1));
  const from = isInside ? start.tokens[0].from : place;
  const to = tokens.find((token) => token.text === ":" && token.from >= place)?.from ?? body.length;
  const text = tokens.filter(({ kind }) => kind === "string" || kind === "verbatim");
  const code = blankOut(body, [{ from: 0, to: from }, ...text, { from: to, to: body.length }]);
  return { dialect: program.dialect, body, tokens, code };
}

function unknownNames(parsed: ParsedLine, program: ParsedProgram): number {
  const mentions = mentionsOf(parsed);
  const given = new Set(mentions.filter((mention) => mention.role !== "read").map((mention) => program.keyOf(mention)));
  const isSpaced = (name: string): boolean => program.dialect.grammar.habits.has("ignores spaces") && / /.test(name);
  return mentions.filter(
    (mention) =>
      (program.isUnknown(mention) && !given.has(program.keyOf(mention))) ||
      (mention.token.kind === "name" && isSpaced(mention.token.text.replace(/^FN /, ""))),
  ).length;
}

/** The guesses after which the statement parses, with how many names are then unaccounted for. */
function attempts(
  guesses: Guess[],
  line: Line,
  end: number,
  program: ParsedProgram,
): (Diagnosis & { unknown: number })[] {
  return guesses.flatMap((guess) => {
    const body = line.body.slice(0, guess.from) + guess.replacement + line.body.slice(guess.to);
    const parsed = parseLine(body, program.dialect);
    const faultAt = parsed.fault && (parsed.fault.token?.from ?? body.length);
    if (faultAt !== undefined && faultAt <= end + body.length - line.body.length) return [];
    const mended: Line = { ...line, ...parsed, fault: parsed.fault, body, source: "mended" };
    return [{ guess, mended, isSafe: guess.fix === "safe", unknown: unknownNames(parsed, program) }];
  });
}

/**
 * The likeliest slip in the statement at `place`. In a line with no fault, the edit must touch `place`, and must
 * account for a name.
 */
export function diagnose(line: Line, place: Span, program: ParsedProgram): Diagnosis | undefined {
  if (line.body.length > LONGEST_DIAGNOSED) return undefined;
  const statement = statementAt(line, place.from, program);
  const end = line.tokens.find(({ text, from }) => /^(:|THEN)$/.test(text) && from >= place.from)?.from ?? Infinity;
  const bar = line.fault ? Infinity : unknownNames(line, program);
  const touches = (guess: Guess): boolean => !!line.fault || (guess.from <= place.to && guess.to >= place.from);
  const working = attempts(KINDS_OF_SLIP.flatMap((kind) => kind(statement)).filter(touches), line, end, program);
  const fewest = Math.min(...working.map(({ unknown }) => unknown));
  const [best, ...others] = working.filter(({ unknown }) => unknown === fewest);
  // Many a name is one letter from a short keyword, so such a guess is no rival.
  const hasRival = others.some(({ guess, mended }) => guess.fix !== "offer" && mended.body !== best.mended.body);
  if (fewest < bar) return { ...best, isSafe: best.isSafe && !hasRival };
  if (!line.fault) return undefined;
  // A statement may have two slips. Mending the first then gets the parser only a little further.
  const [partial, ...rivals] = attempts(
    MISREADINGS.flatMap((kind) => kind(statement)).filter(({ from }) => from <= place.to),
    line,
    place.from,
    program,
  );
  if (partial && rivals.length === 0) return partial;
  return attempts(keywordsInNames(statement), line, end, program).at(0);
}

/** A word at `place`, or earlier in its statement, that is a keyword only on other machines. */
export function foreignKeyword(
  line: Line,
  place: Span,
  program: ParsedProgram,
): (Span & { message: string }) | undefined {
  const own = vocabularyOf(program.dialect);
  const words = wordsIn(statementAt(line, place.from, program).code, /[A-Z]{2,}\$?/g);
  for (const { text, from, to } of words) {
    const isVariable = /^ *=/.test(line.body.slice(to)) && !line.fault;
    if (from > place.to || (!line.fault && to < place.from) || own.includes(text) || isVariable) continue;
    const homes = MACHINE_IDS.filter((machine) => vocabularyOf(DIALECTS[machine]).includes(text));
    const where = inWords(homes.map((machine) => MACHINE_NAMES[machine]));
    const message = `${text} is a keyword on the ${where}, but not on the ${MACHINE_NAMES[program.machine]}`;
    if (homes.length > 0) return { from, to, message };
  }
  return undefined;
}

export function findingFor(line: Line, { guess, isSafe }: Diagnosis, severity: Severity): Finding {
  const fix = guess.fix === "none" ? undefined : changeTo(guess.replacement, isSafe);
  return findingAt(line.row, guess, severity, guess.message, fix);
}
