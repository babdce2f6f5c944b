import type { Mention } from "../basic/syntax/cursor.ts";
import { changeTo, findingAt, type Finding, type Severity } from "./finding.ts";
import type { Flow } from "./flow.ts";
import { isOneSlipFrom } from "./guess.ts";
import { shapeOf } from "./misreadings.ts";
import { foreignKeyword } from "./other-basics.ts";
import type { Line, ParsedProgram, Step } from "./parsed-program.ts";
import type { Reachability } from "./reachability.ts";

interface Use extends Mention {
  readonly line: Line;
  readonly step: Step;
  readonly key: string;
}

/** Each is compared with every name, and a listing with more than this is for some other machine. */
const MOST_COMPARED = 200;
/** A shorter name is one slip from many others. */
const SHORTEST_TELLING_NAME = 4;

export function whatIsMissing({ role, isArray, token: { text } }: Mention, program: ParsedProgram): string {
  if (role === "call") return `${text} is never defined`;
  const zeroes = program.dialect.grammar.habits.has("zeroes variables");
  if (isArray && !zeroes) return `the array ${text} is never dimensioned`;
  const always = zeroes ? `, so it is always ${text.endsWith("$") ? "empty" : "zero"}` : "";
  return `${isArray ? "the array " : ""}${text} is never set${always}`;
}

function isTwin(a: Use, b: Use): boolean {
  return a.isArray === b.isArray && a.key !== b.key && isOneSlipFrom(a.token.text, b.token.text);
}

function groupedByKey(uses: readonly Use[]): Use[][] {
  const groups = new Map<string, Use[]>();
  for (const use of uses) {
    const group = groups.get(use.key) ?? [];
    groups.set(use.key, group);
    group.push(use);
  }
  return [...groups.values()];
}

/** The name without the FN or PROC before it. */
function spellingOf({ line, token }: Use): string {
  return line.body.slice(token.from, token.to);
}

/** The uses of one name that nothing sets. The slip may be in them, or in the one place that should have set it. */
function unknownName(uses: readonly Use[], names: readonly Use[][], program: ParsedProgram): Finding[] {
  const [first] = uses;
  const missing = whatIsMissing(first, program);
  const severity: Severity = program.stopsFor(first) ? "error" : "warning";
  const twins = names.filter(([use]) => isTwin(use, first) && !program.isUnknown(use));
  const lone = twins.filter((all) => all.length === 1 && all[0].role !== "read" && all[0].line.source === "written");
  const causes = (lone.length === 1 ? lone[0] : []).map((use) => {
    const message = `${use.token.text} is never used, and ${missing}; is this ${spellingOf(first)}?`;
    return findingAt(
      use.line,
      use.token,
      uses.length > 1 ? severity : "warning",
      message,
      changeTo(spellingOf(first), false),
    );
  });
  const isTelling = first.token.text.length >= SHORTEST_TELLING_NAME;
  if (causes.length > 0 && uses.length > 1 && (isTelling || uses.length > 2)) return causes;
  const [meant] = lone.length === 1 ? lone[0] : twins.length === 1 && isTelling ? twins[0] : [];
  const onceEachLine = uses.filter(({ line }, index) => line !== uses[index - 1]?.line);
  const effects = onceEachLine.map(({ line, token }) =>
    meant
      ? findingAt(line, token, severity, `${missing}; is it ${spellingOf(meant)}?`, changeTo(spellingOf(meant), false))
      : findingAt(line, token, severity, missing),
  );
  return isTelling || uses.length > 1 || causes[0]?.line !== effects[0].line ? [...causes, ...effects] : effects;
}

/** A name that stands once, where it is set, beside one that is much like it: SCROE=SCORE+1. */
function strayName([use, ...others]: readonly Use[], names: readonly Use[][], program: ParsedProgram): Finding[] {
  if (
    others.length > 0 ||
    use.step.keyword !== "LET" ||
    use.step.fault ||
    use.line.source !== "written" ||
    !program.isUnused(use)
  )
    return [];
  const { token, step } = use;
  const isUpdated = ({ token: { text } }: Use): boolean => {
    const [, equals, name, sign] = step.tokens.slice(step.tokens.indexOf(token));
    return equals?.text === "=" && name?.text === text && /^[-+]$/.test(sign?.text);
  };
  const twin = names.find(
    ([other, ...more]) =>
      more.length > 0 &&
      isTwin(other, use) &&
      !program.isUnknown(other) &&
      (shapeOf(other.key) === shapeOf(use.key) ||
        isUpdated(other) ||
        (other.token.text.length >= SHORTEST_TELLING_NAME && !/\d/.test(token.text + other.token.text))),
  )?.[0];
  if (!twin) return [];
  const message = `${token.text} is set but never used; is it ${twin.token.text}?`;
  return [findingAt(use.line, token, "warning", message, changeTo(spellingOf(twin), false))];
}

function checkNames(uses: readonly Use[], program: ParsedProgram): Finding[] {
  const { grammar, name: dialect } = program.dialect;
  const read = new Set(uses.filter(({ role }) => role === "read").map(({ key }) => key));
  const firstByKey = new Map(
    uses
      .filter(({ step }) => !step.fault)
      .toReversed()
      .map((use) => [use.key, use]),
  );
  const told = new Set<string>();

  return uses.flatMap((use) => {
    const { line, token, key, role } = use;
    if (line.source !== "written" || use.step.fault || told.has(token.text)) return [];
    const tell = (severity: Severity, message: string): Finding => {
      told.add(token.text);
      return findingAt(line, token, severity, message);
    };
    if (token.text.includes(" ")) {
      if (grammar.habits.has("ignores spaces")) {
        return role === "set" ? tell("warning", `${token.text} is read as one name, ${key.replace("(", "")}`) : [];
      }
      // LETT A=1 sets a variable called "T A".
      return role === "set" && !read.has(key)
        ? tell("warning", `a variable called "${token.text}" is set here, and never used`)
        : [];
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
    return [];
  });
}

/** Where small and capital letters are one, a small l in a listing that is otherwise in capitals is a 1. */
function checkSmallLs(uses: readonly Use[], program: ParsedProgram): Finding[] {
  const own = uses.filter(({ line }) => line.source === "written");
  if (own.some((use) => /[a-km-z]/.test(spellingOf(use))) || !own.some((use) => spellingOf(use).includes("L")))
    return [];
  return own
    .filter((use) => use.role === "read" && spellingOf(use) === "l" && !program.isUnknown(use))
    .map(({ line, token }) => {
      const fix = changeTo("1", false);
      return findingAt(line, token, "warning", "this small l is read as the variable L; is it a 1?", fix);
    });
}

/** The statements of subroutines that nothing calls, as in a whole library. Their variables are for a caller to set. */
function uncalledSteps({ steps }: ParsedProgram, flow: Flow, reach: Reachability): Set<Step> {
  const returning = [...flow.leadingTo(({ keyword }) => keyword === "RETURN")].map((index) => steps[index]);
  return new Set(returning.filter((step) => reach.isDead(step)));
}

export function checkVariables(program: ParsedProgram, flow: Flow, reach: Reachability): Finding[] {
  const uses = program.steps.flatMap((step) =>
    step.mentions.map((mention): Use => ({ ...mention, step, line: step.line, key: program.keyOf(mention) })),
  );
  const uncalled = uncalledSteps(program, flow, reach);
  const unknown = uses.filter(
    (use) =>
      program.isUnknown(use) &&
      use.line.source === "written" &&
      !use.line.fault &&
      !uncalled.has(use.step) &&
      !foreignKeyword(use.line, use.step, program),
  );
  const names = groupedByKey(uses);
  const lone = names.filter((all) => all.length === 1).slice(0, MOST_COMPARED);
  return [
    groupedByKey(unknown).flatMap((all, index) => unknownName(all, index < MOST_COMPARED ? names : [], program)),
    program.unread.length > 0 ? [] : lone.flatMap((all) => strayName(all, names, program)),
    checkNames(uses, program),
    checkSmallLs(uses, program),
  ].flat();
}
