import { joinLines, splitLines } from "../basic/lines.ts";

type Line = ReturnType<typeof splitLines>[number];

export const FIRST_LIBRARY_LINE = 1000;
/** A routine owns the hundred line numbers from its entry point. */
const ROUTINE_SPAN = 100;

function entryPoints(first: number, last: number): number[] {
  return Array.from({ length: (last - first) / ROUTINE_SPAN + 1 }, (_, index) => first + index * ROUTINE_SPAN);
}

/** What every subroutine library offers, the book's included. */
const STANDARD_ENTRY_POINTS = entryPoints(1100, 3100);
/** What only ours offers: a window that looks the same on every machine, and checked input. */
const TOOLKIT_ENTRY_POINTS = [...entryPoints(6100, 6300), ...entryPoints(7100, 7900), 8100];
const FIRST_TOOLKIT_LINE = Math.min(...TOOLKIT_ENTRY_POINTS);

export const ENTRY_POINTS: ReadonlySet<number> = new Set([...STANDARD_ENTRY_POINTS, ...TOOLKIT_ENTRY_POINTS]);

const NOT_CODE = /"[^"]*"?|(?<![A-Z])REM.*|(?<![A-Z])DATA[^:"]*/gi;
const JUMP = /(?:GO\s*(?:TO|SUB)|THEN|ELSE)\s*(\d+(?:\s*,\s*\d+)*)/gi;

function jumpTargets(lines: readonly Line[]): number[] {
  return lines.flatMap(({ body }) =>
    [...body.replace(NOT_CODE, ":").matchAll(JUMP)].flatMap(([, targets]) => targets.split(",").map(Number)),
  );
}

/** The entry point of the routine that a line belongs to. */
export const routineOf = (lineNumber: number): number => lineNumber - (lineNumber % ROUTINE_SPAN);

/** A master has only lines below 1000, and calls missing lines, every one of which is an entry point. */
export function isMaster(listing: string): boolean {
  const lines = splitLines(listing);
  const present = new Set(lines.map(({ number }) => number));
  const missing = jumpTargets(lines).filter((target) => !present.has(target));
  return (
    lines.every(({ number }) => number < FIRST_LIBRARY_LINE) &&
    missing.length > 0 &&
    missing.every((target) => ENTRY_POINTS.has(target))
  );
}

/** The routines that these lines call, directly or through one another. */
function routinesReached(from: readonly Line[], library: readonly Line[]): Set<number> {
  const reached = new Set(jumpTargets(from).map(routineOf));
  // A Set's iterator also visits what is added on the way.
  for (const routine of reached) {
    const lines = library.filter(({ number }) => routineOf(number) === routine);
    for (const target of jumpTargets(lines)) reached.add(routineOf(target));
  }
  return reached;
}

/**
 * The listing as it stands, followed by the subroutines. A master that keeps to the standard entry points gets all of
 * them. One that uses the toolkit gets only the routines that it reaches, so that it fits an unexpanded VIC-20.
 */
export function mergeSubroutines(listing: string, subroutines: string): string {
  const master = splitLines(listing);
  const taken = new Set(master.map(({ number }) => number));
  const library = splitLines(subroutines).filter(({ number }) => !taken.has(number));
  const reached = routinesReached(master, library);
  const usesToolkit = TOOLKIT_ENTRY_POINTS.some((entryPoint) => reached.has(entryPoint));
  const wanted = ({ number }: Line): boolean =>
    usesToolkit ? number === FIRST_LIBRARY_LINE || reached.has(routineOf(number)) : number < FIRST_TOOLKIT_LINE;
  return listing.replace(/\n*$/, "\n") + joinLines(library.filter(wanted));
}
