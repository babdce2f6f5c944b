import type { Survey, SurveyedEncoding } from "./encodings/encoding.ts";
import { ENCODINGS } from "./encodings/encodings.ts";
import { CLUES } from "./encodings/machine-clues.ts";
import type { Reading, Reporter, TapeFormat } from "./formats/format.ts";
import { InputError } from "../common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../common/machine-id.ts";

export interface Identity extends Survey {
  readonly machines: MachineId[];
}

/** Finds the files on a tape and the machines that they are for. `chosen` is the user's own choice. */
export function identifyTape(
  reading: Reading,
  format: TapeFormat,
  chosen: MachineId | undefined,
  reporter: Reporter,
): Identity {
  const candidates = candidatesFor(reading, format);
  const found = candidates.filter(({ files }) => files.length > 0);
  const possible = found.length > 0 ? found : candidates;
  const best = possible.find(({ machines }) => chosen === undefined || machines.includes(chosen));
  if (best === undefined) {
    throw new InputError(`this is a tape for the ${namesOf(possible[0].machines)}; choose that machine, or none`);
  }
  for (const other of found.filter((candidate) => candidate !== best)) {
    reporter.warn(`the tape also has files for the ${namesOf(other.machines)}; choose that machine to read them`);
  }

  const { faults } = best;
  const { model } = reading;
  const files = model === undefined ? best.files : best.files.map((file) => ({ ...file, model }));
  // Another machine's files are no loss.
  const blocks = found.flatMap((candidate) => candidate.blocks).sort((a, b) => a.firstPulse - b.firstPulse);
  const survey = { files, faults, blocks };
  const foreign =
    reading.foreignMachine ?? (files.length > 0 ? CLUES[best.machines[0]].foreignMachine?.(files[0]) : undefined);
  if (foreign !== undefined && chosen === undefined && !reading.mayRunAnyway) {
    throw new InputError(
      `this is a tape for ${foreign}, which Typein does not emulate; ` +
        `choose the ${MACHINE_NAMES[best.machines[0]]} to try it all the same`,
    );
  }
  if (foreign !== undefined) reporter.warn(`this seems to be a tape for ${foreign}, so it may not run`);

  if (chosen !== undefined)
    return { ...survey, machines: [chosen, ...best.machines.filter((other) => other !== chosen)] };
  if (possible.length > 1 && files.length === 0) return { ...survey, machines: [] };
  return { ...survey, machines: reading.machines?.length ? [...reading.machines] : likeliestFirst(best) };
}

/** One for each encoding that the format can hold, the one that makes most of the tape first. */
function candidatesFor({ tape }: Reading, format: TapeFormat): Identity[] {
  const encodings = new Set<SurveyedEncoding>(format.machines.map((machine) => ENCODINGS[machine]));
  const candidates = Array.from(encodings, (encoding) => ({
    machines: format.machines.filter((machine) => ENCODINGS[machine] === encoding),
    ...encoding.survey(tape),
  }));
  const weightOf = ({ files }: Identity): number => files.reduce((sum, { data }) => sum + 1 + data.length, 0);
  return candidates.sort((a, b) => weightOf(b) - weightOf(a));
}

function likeliestFirst({ machines, files }: Identity): MachineId[] {
  const evidenceFor = (machine: MachineId): number =>
    files.reduce((sum, file) => sum + (CLUES[machine].evidence?.(file) ?? 0), 0);
  return machines.toSorted((a, b) => evidenceFor(b) - evidenceFor(a));
}

function namesOf(machines: readonly MachineId[]): string {
  return machines.map((machine) => MACHINE_NAMES[machine]).join(" or ");
}
