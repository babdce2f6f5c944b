import { sep } from "node:path";
import { OUTSIDE, SHARED, VECTORS } from "./outside-folders.ts";

export interface Outcome {
  readonly status: "passed" | "failed" | "skipped";
  /** For a skipped test or suite: "needs" and what it lacks. */
  readonly reason: string;
}

/** The vectors come first, since they usually lie within the shared folder. */
const FOLDERS = [
  [VECTORS, "the CPU vectors in $TYPEIN_VECTORS"],
  [SHARED, "the book and other material in $TYPEIN_SHARED"],
  [OUTSIDE, "ROMs, test programs or sample files in $TYPEIN_OUTSIDE"],
];

function causeOf({ reason }: Outcome): string {
  const folder = FOLDERS.find(([path]) => `${reason}${sep}`.startsWith(`needs ${path}${sep}`));
  return folder ? `needs ${folder[1]} (${folder[0]})` : reason;
}

/** The totals, and one line for each cause of skipping. */
export function summarise(outcomes: readonly Outcome[]): string[] {
  const [passed, failed, skipped] = ["passed", "failed", "skipped"].map((wanted) =>
    outcomes.filter(({ status }) => status === wanted),
  );
  const causes = skipped.map(causeOf);
  return [
    `${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`,
    ...[...new Set(causes)].map((cause) => `Skipped ${causes.filter((one) => one === cause).length}: ${cause}`),
    ...(skipped.length > 0 ? ["docs/contributing.md says where to get what is missing."] : []),
  ];
}
