/** Work was stopped on purpose, and needs no message. */
export class Cancelled extends Error {}

export function messageOf(problem: unknown): string {
  return problem instanceof Error ? problem.message : String(problem);
}

/** An error that has crossed from a worker keeps its name, but not its class. */
export function isInputError(problem: unknown): problem is Error {
  return problem instanceof Error && ["InputError", "MissingRomsError"].includes(problem.name);
}
