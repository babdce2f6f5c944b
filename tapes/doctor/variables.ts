import type { Mention } from "../basic/syntax/cursor.ts";
import { diagnose, findingFor, foreignKeyword } from "./diagnosis.ts";
import { changeTo, findingAt, type Finding, type Severity } from "./finding.ts";
import type { Flow } from "./flow.ts";
import type { Line, ParsedProgram } from "./parsed-program.ts";

interface Use extends Mention {
  readonly line: Line;
  readonly key: string;
}

/** Each one costs many parses, and a listing with more than this is for some other machine. */
const MOST_DIAGNOSED = 100;
const UNDIMENSIONED_TOP = 10;

/** The same for names that a scanner could confuse. */
function shapeOf(name: string): string {
  return name.replace(/(?<=.)[Oo]/g, "0").replace(/(?<=.)[lIL]/g, "1");
}

function whatIsMissing({ role, isArray, token: { text } }: Use, program: ParsedProgram): string {
  if (role === "call") return `${text} is never defined`;
  const zeroes = program.dialect.grammar.habits.has("zeroes variables");
  if (isArray && !zeroes) return `the array ${text} is never dimensioned`;
  const always = zeroes ? `, so it is always ${text.endsWith("$") ? "empty" : "zero"}` : "";
  return `${isArray ? "the array " : ""}${text} is never set${always}`;
}

function unknownName(use: Use, program: ParsedProgram, mayGuess: boolean): Finding {
  const { line, token } = use;
  const stops = use.role === "call" || !program.dialect.grammar.habits.has("zeroes variables");
  const severity: Severity = stops ? "error" : "warning";
  const missing = whatIsMissing(use, program);
  if (!mayGuess) return findingAt(line.row, token, severity, missing);
  const foreign = foreignKeyword(line, token, program);
  if (foreign) return findingAt(line.row, foreign, "error", foreign.message);
  const diagnosis = diagnose(line, token, program);
  if (!diagnosis) return findingAt(line.row, token, severity, missing);
  // A short name may be one letter from a keyword by chance.
  const isSafe = diagnosis.isSafe && (token.text.length > 3 || /\d/.test(token.text));
  const finding = findingFor(line, { ...diagnosis, isSafe }, isSafe ? "error" : severity);
  return isSafe ? finding : { ...finding, message: `${missing}; perhaps ${finding.message}` };
}

function checkNames(uses: readonly Use[], program: ParsedProgram): Finding[] {
  const { grammar, name: dialect } = program.dialect;
  const read = new Set(uses.filter(({ role }) => role === "read").map(({ key }) => key));
  const made = new Set(uses.filter(({ role }) => role === "dimension").map(({ key }) => key));
  const firstByKey = new Map(uses.toReversed().map((use) => [use.key, use]));
  const readByShape = new Map(
    [...read].filter((key) => !grammar.builtInVariables?.test(key)).map((key) => [shapeOf(key), key]),
  );
  const told = new Set<string>();

  return uses.flatMap((use) => {
    const { line, token, key, role } = use;
    if (line.source !== "written" || told.has(token.text)) return [];
    const tell = (severity: Severity, message: string): Finding => {
      told.add(token.text);
      return findingAt(line.row, token, severity, message);
    };
    if (token.text.includes(" ")) {
      // LETT A=1 sets a variable called "T A".
      const isSuspect = role === "set" && !read.has(key) && !grammar.habits.has("ignores spaces");
      return isSuspect ? tell("warning", `a variable called "${token.text}" is set here, and never used`) : [];
    }
    const isReadOnly = grammar.builtInVariables?.test(key) && !/[$%]/.test(key);
    if (isReadOnly && role !== "read")
      return tell("error", `${dialect} keeps the name ${key} for itself; choose another`);
    const first = firstByKey.get(key)?.token.text ?? "";
    if (first.toUpperCase() !== token.text.toUpperCase() && !first.includes(" ")) {
      return tell(
        "warning",
        `${token.text} and ${first} are one variable, as ${dialect} reads only two characters of a name`,
      );
    }
    const twin = readByShape.get(shapeOf(key));
    if (role === "set" && !read.has(key) && twin) {
      return tell("warning", `${token.text} is set but never used; is it ${firstByKey.get(twin)?.token.text}?`);
    }
    const isTooHigh = use.subscripts.some((subscript = 0) => subscript > UNDIMENSIONED_TOP);
    if (isTooHigh && !made.has(key) && grammar.habits.has("dimensions arrays") && program.unread.length === 0) {
      return tell(
        "error",
        `the array ${token.text} is never dimensioned, so its subscripts stop at ${UNDIMENSIONED_TOP}`,
      );
    }
    return [];
  });
}

/** Where small and capital letters are one, a small l in a listing that is otherwise in capitals is a 1. */
function checkSmallLs(uses: readonly Use[], program: ParsedProgram): Finding[] {
  const spelling = ({ line, token }: Use): string => line.body.slice(token.from, token.to);
  const own = uses.filter(({ line }) => line.source === "written");
  if (own.some((use) => /[a-km-z]/.test(spelling(use))) || !own.some((use) => spelling(use).includes("L"))) return [];
  return own
    .filter((use) => use.role === "read" && spelling(use) === "l" && !program.isUnknown(use))
    .map(({ line, token }) => {
      const fix = changeTo("1", false);
      return findingAt(line.row, token, "warning", "this small l is read as the variable L; is it a 1?", fix);
    });
}

/** The lines of subroutines that nothing calls, as in a whole library. Their variables are for a caller to set. */
function uncalledLines({ steps }: ParsedProgram, flow: Flow): Set<Line> {
  if (flow.isIncomplete) return new Set();
  const starts = steps.flatMap(({ keyword }, index) => (index === 0 || keyword.startsWith("DEF") ? index : []));
  const lines = new Set([...flow.leadingTo(({ keyword }) => keyword === "RETURN")].map((index) => steps[index].line));
  for (const start of starts) for (const { line } of flow.reach(start)) lines.delete(line);
  return lines;
}

export function checkVariables(program: ParsedProgram, flow: Flow): Finding[] {
  const uses = program.steps.flatMap(({ mentions, line }) =>
    mentions.map((mention): Use => ({ ...mention, line, key: program.keyOf(mention) })),
  );
  const unknown = uses.filter((use) => use.line.source === "written" && !use.line.fault && program.isUnknown(use));
  const onceEachLine = new Map(unknown.toReversed().map((use) => [`${use.line.row.line} ${use.key}`, use]));
  const uncalled = uncalledLines(program, flow);
  const missing = [...onceEachLine.values()].reverse().flatMap((use, index) => {
    const finding = unknownName(use, program, index < MOST_DIAGNOSED);
    return uncalled.has(use.line) && !finding.fix?.safe ? [] : finding;
  });
  return missing.concat(checkNames(uses, program), checkSmallLs(uses, program));
}
