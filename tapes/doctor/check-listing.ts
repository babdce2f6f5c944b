// The order in which the Doctor works: causes are mended before their effects are looked for.

import { DIALECTS } from "../basic/dialects.ts";
import type { MachineId } from "../common/machine-id.ts";
import { checkData } from "./data.ts";
import type { Finding } from "./finding.ts";
import { checkFit } from "./fit.ts";
import { Flow } from "./flow.ts";
import { checkJumps } from "./jumps.ts";
import { checkLoops } from "./loops.ts";
import { hasUnknownName, mayBeCause, mendLine } from "./mend.ts";
import { checkNumbering } from "./numbering.ts";
import { ParsedProgram } from "./parsed-program.ts";
import { checkRanges } from "./ranges.ts";
import { Reachability } from "./reachability.ts";
import { checkCharacters, checkSyntax } from "./syntax.ts";
import { checkVariables } from "./variables.ts";

/** Enough for a thousand misreadings, and about a second's work. */
const MOST_CHARACTERS_TRIED = 500_000;
/** Following the flow takes more than linear time. No machine has room for this many statements. */
const MOST_STATEMENTS = 10_000;

/** The findings in a clean text, with one BASIC line to a row. */
export function checkListing(text: string, target: MachineId): Finding[] {
  const numbering = checkNumbering(text, DIALECTS[target]);
  let { lines } = numbering;
  let program = new ParsedProgram(lines, target);
  const budget = { characters: MOST_CHARACTERS_TRIED };
  const slips: Finding[] = [];
  for (const isSuspect of [mayBeCause, hasUnknownName]) {
    const mended = lines.map((line) =>
      line.unstorable.length > 0 ? { line, findings: [] } : mendLine(line, isSuspect, program, budget),
    );
    if (mended.every(({ findings }) => findings.length === 0)) continue;
    slips.push(...mended.flatMap(({ findings }) => findings));
    lines = mended.map(({ line }) => line);
    program = new ParsedProgram(lines, target);
  }

  const flow = new Flow(program);
  const reach = new Reachability(program, flow);
  const weigh = (finding: Finding): Finding => reach.weigh(finding);
  // A plain slip shows that the text is damaged, and the Spectrum's editor takes no faulty line, wherever they are.
  const isAlwaysError = program.dialect.grammar.habits.has("checks on entry");
  const syntax = [...slips, ...checkSyntax(program, reach)].map((finding) =>
    finding.fix?.safe || (isAlwaysError && !finding.message.includes(" never ")) ? finding : weigh(finding),
  );
  const whole =
    program.steps.length > MOST_STATEMENTS
      ? []
      : [
          checkJumps(program, flow, reach),
          checkLoops(program, flow),
          checkData(program, flow),
          checkVariables(program, flow, reach),
          checkRanges(program),
        ];
  return [
    numbering.findings,
    lines.flatMap(checkCharacters),
    syntax,
    whole.flat().map((finding) => (finding.fix?.safe ? finding : weigh(finding))),
    checkFit(program),
  ].flat();
}
