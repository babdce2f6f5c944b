import { type NumberedLine, splitLines } from "../../../basic/lines.ts";
import type { MachineId } from "../../../common/machine-id.ts";
import type { Repair } from "../../program.ts";
import { overtype } from "../listings.ts";
import { type Erratum, lineHash } from "./erratum.ts";

/** Those errata whose damage is in this listing. A copy of the book that lacks the damage is left alone. */
export function errataFound(errata: readonly Erratum[], printed: readonly NumberedLine[]): Erratum[] {
  const hashes = new Map(printed.map(({ number, body }) => [number, lineHash(body)]));
  return errata.filter(
    (erratum) =>
      Object.entries(erratum.at).every(([number, hash]) => hashes.get(Number(number)) === hash) &&
      changedLines(erratum, printed).every(({ number }) => number in erratum.at || !hashes.has(number)),
  );
}

/** With no machine, only the errata that all five need. */
export function applyErrata(
  errata: readonly Erratum[],
  printed: readonly NumberedLine[],
  machine?: MachineId,
): readonly NumberedLine[] {
  return errata
    .filter(({ machines }) => !machines || machines.some((id) => id === machine))
    .reduce((lines, erratum) => overtype(lines, changedLines(erratum, lines)), printed);
}

/** One repair for each line that the errata change or add, and one for each quirk. */
export function repairsOf(errata: readonly Erratum[], printed: readonly NumberedLine[]): Repair[] {
  return errata.flatMap((erratum) => {
    const { kind, reason, machines } = erratum;
    const changed = changedLines(erratum, printed).map(({ number }) => number);
    const lines = changed.length > 0 ? changed.toSorted((a, b) => a - b) : Object.keys(erratum.at).map(Number);
    const likewise = kind === "rebuilt" ? `Rebuilt with line ${lines[0]}.` : `As for line ${lines[0]}.`;
    return lines.map((line, index) => ({
      line,
      kind,
      reason: index ? likewise : reason,
      ...(machines && { machines }),
    }));
  });
}

function changedLines({ at, replace, append, lines }: Erratum, listing: readonly NumberedLine[]): NumberedLine[] {
  const edited = listing
    .filter(({ number }) => number in at && (replace || append))
    .map(({ number, body }) => `${number} ${replace ? body.replace(...replace) : body}${append ?? ""}`);
  return splitLines([...edited, lines ?? ""].join("\n"));
}
