// The order in which the Doctor works: causes are mended before their effects are looked for.

import { dialectFor } from "../basic/dialects.ts";
import type { Target } from "../common/config.ts";
import type { Listing } from "../listings/read-listing.ts";
import { checkData } from "./data.ts";
import type { Finding } from "./finding.ts";
import { checkFit, checkScreen } from "./fit.ts";
import { Flow } from "./flow.ts";
import { checkJumps } from "./jumps.ts";
import { checkLoops } from "./loops.ts";
import { hasUnknownName, mayBeCause, mendLine } from "./mend.ts";
import { checkNumbering } from "./numbering.ts";
import { checkExtensions } from "./other-basics.ts";
import { type Line, ParsedProgram } from "./parsed-program.ts";
import { checkRanges } from "./ranges.ts";
import { Reachability } from "./reachability.ts";
import { checkCharacters, checkSyntax } from "./syntax.ts";
import { checkVariables } from "./variables.ts";

/** Enough for a thousand misreadings, and about a second's work. */
const MOST_CHARACTERS_TRIED = 500_000;
const MOST_WIDE_SEARCHES = 60;
/** Following the flow takes more than linear time. No machine has room for this many statements. */
const MOST_STATEMENTS = 10_000;

/** The program as it was probably meant, and the slips that were found on the way to it. */
function mendProgram(written: Line[], target: Target): { program: ParsedProgram; slips: Finding[] } {
  const budget = { characters: MOST_CHARACTERS_TRIED, wideSearches: MOST_WIDE_SEARCHES };
  let lines = written;
  let program = new ParsedProgram(lines, target);
  let slips: Finding[] = [];
  for (const isSuspect of [mayBeCause, hasUnknownName]) {
    const mended = lines.map((line) => mendLine(line, isSuspect, program, budget));
    if (mended.every(({ findings }) => findings.length === 0)) continue;
    slips = slips.concat(mended.flatMap(({ findings }) => findings));
    lines = mended.map(({ line }) => line);
    program = new ParsedProgram(lines, target);
  }
  return { program, slips };
}

function checkWhole(program: ParsedProgram, flow: Flow, reach: Reachability): Finding[] {
  if (program.steps.length > MOST_STATEMENTS) return [];
  return [
    checkJumps(program, flow, reach),
    checkLoops(program, flow),
    checkData(program, flow),
    checkVariables(program, flow, reach),
    checkRanges(program),
  ].flat();
}

/** The places of the findings are in the listing's clean text. */
export function checkListing({ text, target: needed }: Listing, given: Target): Finding[] {
  const target = needed ?? given;
  const numbering = checkNumbering(text, dialectFor(target));
  const { program, slips } = mendProgram(numbering.lines, target);
  const flow = new Flow(program);
  const reach = new Reachability(program, flow);
  const faults = [...slips, ...checkSyntax(program, reach)];
  // The Spectrum's editor takes no faulty line, wherever it is.
  const isChecked = program.dialect.grammar.habits.has("checks on entry");
  const refusedRows = new Set(numbering.lines.flatMap(({ fault, row }) => (fault && isChecked ? row.line : [])));
  return [
    numbering.findings,
    numbering.lines.flatMap(checkCharacters),
    checkExtensions(program, given),
    faults.map((finding) => (refusedRows.has(finding.line) ? finding : reach.weigh(finding))),
    [...checkWhole(program, flow, reach), ...checkScreen(program)].map((finding) => reach.weigh(finding)),
    checkFit(program),
  ].flat();
}
