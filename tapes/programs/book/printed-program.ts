import { joinLines, type NumberedLine } from "../../basic/lines.ts";
import { InputError } from "../../common/input-error.ts";
import type { MachineId } from "../../common/machine-id.ts";
import type { Program, Repair } from "../program.ts";
import { applyErrata, errataFound, repairsOf } from "./errata/apply.ts";
import type { Errata } from "./errata/erratum.ts";
import { overtype } from "./listings.ts";
import { applyEdits, type Suggestion } from "./variations.ts";

export interface Printed extends Omit<Program, "variations" | "repairs" | "listingFor"> {
  readonly lines: readonly NumberedLine[];
  readonly suggestions: readonly Suggestion[];
}

type Change = (lines: readonly NumberedLine[], machine?: MachineId) => readonly NumberedLine[] | undefined;

/** A listing as printed, with its errata and its variations. `mended` is what all five machines have in common. */
export function printedProgram(
  { lines, suggestions, ...about }: Printed,
  errata: Errata,
  doubts: string[],
): { program: Program; mended: readonly NumberedLine[] } {
  const found = errataFound(errata[about.id] ?? [], lines);
  const mended = applyErrata(found, lines);
  const repairs: Repair[] = repairsOf(found, lines).sort((a, b) => a.line - b.line);
  const variations = new Map<string, { description: string; change: Change }>();

  // Ideas that come without code keep their place in the numbering, so that ids follow the page.
  suggestions.forEach((suggestion, index) => {
    if (suggestion.lines.length + suggestion.edits.length === 0) return;
    const id = `${about.id}-V${index + 1}`;
    const own = errataFound(errata[id] ?? [], suggestion.lines);
    const change: Change = (listing, machine) =>
      applyEdits(overtype(listing, applyErrata(own, suggestion.lines, machine)), suggestion.edits);
    if (!change(mended)) {
      doubts.push(`${id} was left out: the listing does not hold what it says to change.`);
      return;
    }
    const numbers = suggestion.lines.map(({ number }) => number).join(", ");
    const description = suggestion.description.replace(/:$/, ".") || `Changes lines ${numbers}.`;
    variations.set(id, { description, change });
    repairs.push(...repairsOf(own, suggestion.lines).map((each) => ({ ...each, reason: `In ${id}: ${each.reason}` })));
  });

  const listingFor = (machine: MachineId, variation?: string): string => {
    const listing = applyErrata(found, lines, machine);
    const varied =
      variation === undefined ? listing : variations.get(variation.toUpperCase())?.change(listing, machine);
    if (varied) return joinLines(varied);
    const choices = variations.size > 0 ? `choose from ${[...variations.keys()].join(", ")}` : "the book prints none";
    throw new InputError(`${about.id} has no variation "${variation}": ${choices}`);
  };
  const offered = [...variations].map(([id, { description }]) => ({ id, description }));
  return { program: { ...about, variations: offered, repairs, listingFor }, mended };
}
