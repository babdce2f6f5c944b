// Mends a line clause by clause, so that its slips raise no alarm elsewhere.

import type { Mention, Statement } from "../basic/syntax/cursor.ts";
import { parseLine } from "../basic/syntax/parser.ts";
import { isUnclosed } from "../basic/syntax/tokens.ts";
import { changeTo, findingAt, type Finding, type Severity, type Span } from "./finding.ts";
import { foreignKeyword } from "./other-basics.ts";
import type { Line, ParsedProgram } from "./parsed-program.ts";
import { isSpaced, repair, withEdits, type Budget, type Edit } from "./repair.ts";
import { whatIsMissing } from "./variables.ts";

export interface MendedLine {
  readonly findings: Finding[];
  /** As it was, or as it was probably meant. */
  readonly line: Line;
}

/** No editor takes a longer line, and each guess costs a parse. */
const LONGEST_MENDED = 1000;

/** The text between the colons on either side of a statement. */
export function clauseOf({ tokens, body }: Line, statement: Statement): Span {
  const colons = tokens.filter(({ kind, text }) => kind === "symbol" && text === ":");
  const { from } = statement.tokens[0];
  return {
    from: colons.findLast(({ to }) => to <= from)?.to ?? 0,
    to: colons.find((colon) => colon.from >= from)?.from ?? body.length,
  };
}

function edited(line: Line, edits: readonly Edit[], isFaulty: boolean, { dialect }: ParsedProgram): Line {
  const body = withEdits(line.body, edits);
  let places = line.places ?? Array.from({ length: line.body.length + 1 }, (_, index) => index);
  for (const { from, to, replacement } of edits.toReversed()) {
    const inside = Array.from(replacement, (_, index) => places[Math.min(from + index, to - 1)]);
    places = places.toSpliced(from, to - from, ...inside);
  }
  const isGuessed = line.source === "guessed" || (isFaulty && edits.some(({ isSafe }) => !isSafe));
  const wasMisread = line.wasMisread || edits.some(({ isMisreading, isSafe }) => isMisreading && isSafe);
  return { ...line, ...parseLine(body, dialect), body, places, wasMisread, source: isGuessed ? "guessed" : "written" };
}

/** The edit in a clause that the ROM would take. What it would do there depends on the name that is mended. */
function doubtfulFinding(line: Line, edit: Edit, program: ParsedProgram): { severity: Severity; message: string } {
  const mentions = line.statements.flatMap((statement) => statement.mentions);
  const unknown = mentions.find(
    (mention) => mention.token.from <= edit.to && mention.token.to >= edit.from && program.isUnknown(mention),
  );
  const severity = (edit.isSafe && edit.isMisreading) || (unknown && program.stopsFor(unknown)) ? "error" : "warning";
  if (edit.isSafe) return { severity, message: edit.message };
  return { severity, message: `${unknown ? `${whatIsMissing(unknown, program)}; ` : ""}perhaps ${edit.message}` };
}

/** With a quote astray, code and text change places, and only what is plainly misread can be told. */
function isBelievable(edits: readonly Edit[], { tokens }: Line): boolean {
  return (
    edits.length > 0 && (!tokens.some(isUnclosed) || edits.every(({ isSafe, isMisreading }) => isSafe && isMisreading))
  );
}

type Suspicion = (statement: Statement, program: ParsedProgram) => boolean;

/** What may keep a variable from being set, or a line from being reached: F0R I=A T0 B sets a variable called F0. */
export const mayBeCause: Suspicion = ({ fault, mentions }, program) => {
  const isOdd = (mention: Mention): boolean => isSpaced(mention) || /\d[A-Z]/i.test(mention.token.text);
  return !!fault || mentions.some((mention) => program.isUnused(mention) && isOdd(mention));
};

export const hasUnknownName: Suspicion = ({ fault, mentions }, program) => {
  const ignoresSpaces = program.dialect.grammar.habits.has("ignores spaces");
  return !fault && mentions.some((mention) => program.isUnknown(mention) || (ignoresSpaces && isSpaced(mention)));
};

export function mendLine(written: Line, isSuspect: Suspicion, program: ParsedProgram, budget: Budget): MendedLine {
  const mayMend =
    !written.startsInAssembler && written.unstorable.length === 0 && written.body.length <= LONGEST_MENDED;
  if (!mayMend || written.source !== "written") return { findings: [], line: written };
  const found: { finding: Finding; edit: Edit }[] = [];
  let line = written;
  let done = 0;
  while (budget.characters > 0) {
    const statement = line.statements.find((each) => each.tokens[0]?.from >= done && isSuspect(each, program));
    if (!statement) break;
    const { from, to } = clauseOf(line, statement);
    done = to;
    const inClause = line.statements.filter(({ tokens }) => tokens[0]?.from >= from && tokens[0].from < to);
    const isFaulty = inClause.some(({ fault }) => fault);
    if (isFaulty && isSuspect === hasUnknownName) continue;
    const edits = repair(line.body.slice(from, to), program, budget, line.wasMisread ?? false).map((edit) => ({
      ...edit,
      from: edit.from + from,
      to: edit.to + from,
    }));
    // A word one letter from our own keyword is still another machine's if it makes sense there: CLS is not CLR.
    const foreign = inClause.map((each) => foreignKeyword(line, each, program)).find(Boolean);
    const isForeign = foreign && !edits.every(({ isMisreading, isSafe }) => isMisreading && isSafe);
    if (isForeign || !isBelievable(edits, line)) continue;
    for (const edit of edits) {
      const { severity, message } = isFaulty
        ? { ...edit, severity: "error" as const }
        : doubtfulFinding(line, edit, program);
      const fix = edit.trust === "none" ? undefined : changeTo(edit.replacement, edit.isSafe);
      found.push({ finding: findingAt(line, edit, severity, message, fix), edit });
    }
    const mended = edited(line, edits, isFaulty, program);
    budget.characters -= line.body.length;
    done += mended.body.length - line.body.length;
    line = mended;
  }
  if (found.length === 0) return { findings: [], line };
  // The clause beside an unexplained one may have lost a character to it, and then only a misreading is sure.
  const isExplained =
    line.source === "written" && !line.statements.some((each) => each.fault && !foreignKeyword(line, each, program));
  const findings = found.map(({ finding, edit }) =>
    finding.fix && !isExplained && !edit.isMisreading ? { ...finding, fix: { ...finding.fix, safe: false } } : finding,
  );
  return { findings, line };
}
