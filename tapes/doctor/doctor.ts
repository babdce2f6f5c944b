// The Program Doctor proofreads a listing for one machine.

import { DIALECTS } from "../basic/dialects.ts";
import { LINE_END } from "../basic/lines.ts";
import { tidyListing } from "../listings/read-listing.ts";
import { parseListing } from "../basic/syntax/program.ts";
import type { MachineId } from "../common/machine-id.ts";
import type { NamedBytes } from "../common/tape.ts";
import { checkData } from "./data.ts";
import type { Finding } from "./finding.ts";
import { checkFit } from "./fit.ts";
import { Flow } from "./flow.ts";
import { checkJumps } from "./jumps.ts";
import { checkLoops } from "./loops.ts";
import { checkNumbering, withTrueNumbers } from "./numbering.ts";
import { ParsedProgram, type Line } from "./parsed-program.ts";
import { checkLine } from "./syntax.ts";
import { checkVariables } from "./variables.ts";

export type { Finding, Fix, Severity } from "./finding.ts";

export interface Report {
  /** Their lines and columns are those of the file. */
  readonly findings: Finding[];
  /** What was changed or assumed in reading it. */
  readonly notes: string[];
  /** The listing, clean and with its safe fixes made. */
  readonly fixed: string;
}

/** A listing with more faulty lines than this is for some other machine, and guessing at slips is wasted. */
const MOST_DIAGNOSED = 200;
/** Following the flow takes more than linear time. No machine has room for this many statements. */
const MOST_STATEMENTS = 10_000;
/** Mending one fault may bring another to light. */
const MOST_ROUNDS = 12;

function checkWhole(program: ParsedProgram): Finding[] {
  if (program.steps.length > MOST_STATEMENTS) return [];
  const flow = new Flow(program);
  return [
    checkJumps(program, flow),
    checkLoops(program, flow),
    checkData(program, flow),
    checkVariables(program, flow),
  ].flat();
}

/** All that is or may be wrong with a listing, in the order of its text. */
export function check(listing: string, machine: MachineId): Finding[] {
  const dialect = DIALECTS[machine];
  const written = parseListing(withTrueNumbers(listing), dialect).map((line): Line => ({ ...line, source: "written" }));
  const asWritten = new ParsedProgram(written, machine);
  let faults = 0;
  const checked = written.map((line) => checkLine(line, asWritten, !line.fault || ++faults <= MOST_DIAGNOSED));
  const asMeant = new ParsedProgram(
    checked.map(({ line }) => line),
    machine,
  );
  return [
    checkNumbering(listing, dialect),
    checked.flatMap(({ findings }) => findings),
    checkWhole(asMeant),
    checkFit(asMeant),
  ]
    .flat()
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

/** The listing with every safe fix made, and nothing else changed. */
export function applySafeFixes(listing: string, machine: MachineId): string {
  // Rows are at the even indexes, and their line ends between them.
  const parts = listing.split(new RegExp(`(${LINE_END.source})`));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fixable = check(parts.join(""), machine).filter(({ fix }) => fix?.safe);
    if (fixable.length === 0) break;
    let later: Finding | undefined;
    for (const finding of fixable.reverse()) {
      const { line, column, length, fix } = finding;
      if (later?.line === line && column + length > later.column) continue;
      const row = parts[2 * (line - 1)];
      parts[2 * (line - 1)] = row.slice(0, column - 1) + (fix?.replacement ?? "") + row.slice(column - 1 + length);
      later = finding;
    }
  }
  return parts.join("");
}

/** Reads a file as people hold them, and proofreads it. */
export function checkFile(file: NamedBytes, machine: MachineId): Report {
  const { text, notes, locate } = tidyListing(file, machine);
  const findings = check(text, machine).map((finding) => ({ ...finding, ...locate(finding) }));
  return { findings, notes, fixed: applySafeFixes(text, machine) };
}
