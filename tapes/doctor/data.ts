// Whether DATA holds what READ asks for.

import { checkItems, itemsOf } from "./data-items.ts";
import { DryRun, usesData } from "./dry-run.ts";
import { findingAt, type Finding } from "./finding.ts";
import type { Flow } from "./flow.ts";
import { jumpsOf, type ParsedProgram, type Step } from "./parsed-program.ts";

export function checkData(program: ParsedProgram, flow: Flow): Finding[] {
  const { steps } = program;
  if (!steps.some(usesData)) return [];
  const rows = steps.filter(({ keyword }) => keyword === "DATA").map((step) => itemsOf(step, program));
  const readSteps = steps.filter(({ keyword }) => keyword === "READ");
  const readsOnlyNumbers =
    readSteps.length > 0 &&
    !program.unread.some(({ body }) => body.includes("$")) &&
    readSteps.every(({ mentions }) => mentions.every(({ role, token }) => role !== "set" || !token.text.endsWith("$")));
  const inItems = checkItems(rows, readsOnlyNumbers);
  if (program.unread.length > 0) return inItems;
  const items = rows.flat();
  if (items.length === 0) {
    const reads = (step: Step): boolean =>
      step.keyword === "READ" ||
      jumpsOf(step).some(({ value }) => steps.some((read) => read.keyword === "READ" && read.line.number === value));
    const reader = program.writtenSteps.find(({ keyword }) => keyword === "READ") ?? program.writtenSteps.find(reads);
    return reader ? [findingAt(reader.line, reader.tokens[0], "error", "there is no DATA to READ")] : [];
  }
  const dryRun = new DryRun(program, flow, items);
  dryRun.run();
  // Of two findings in one item, the error stays, and the first of two errors.
  const byPlace = new Map<string, Finding>();
  for (const finding of [...inItems, ...dryRun.findings]) {
    const place = `${finding.line}:${finding.column}`;
    if (byPlace.get(place)?.severity !== "error") byPlace.set(place, finding);
  }
  return [...byPlace.values()];
}
