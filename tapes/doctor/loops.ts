import { findingAt, type Finding } from "./finding.ts";
import type { Flow } from "./flow.ts";
import type { ParsedProgram, Step } from "./parsed-program.ts";

/** The NEXTs that can close the loop that opens at `index`. */
function closersOf(index: number, counter: string, program: ParsedProgram, flow: Flow): Step[] {
  const start = program.steps[index];
  const isLibrary = ({ line }: Step): boolean => line.source === "library";
  const names = (step: Step): boolean => step.loopKeys.includes(counter);
  const isBare = ({ loopKeys, tokens }: Step): boolean => loopKeys.length === 0 || tokens.at(-1)?.text === ",";
  const closers = flow
    .reach(index + 1, (step) => names(step) && isLibrary(step) === isLibrary(start))
    .filter((step) => step.keyword === "NEXT" && isLibrary(step) === isLibrary(start) && (names(step) || isBare(step)));
  // A loop that may have nothing to count serves as an IF with an end.
  const skipped = program.steps[flow.skippedTo(index)];
  return skipped && start.operands.some(({ value }) => value === undefined) ? [...closers, skipped] : closers;
}

/** Pairs each FOR with the NEXTs that can be reached from it, and reports those left over. */
export function checkLoops(program: ParsedProgram, flow: Flow): Finding[] {
  const findings: Finding[] = [];
  const counters = new Set<string>();
  const paired = new Map<Step, Set<string>>();

  program.steps.forEach((step, index) => {
    const [counter] = step.loopKeys;
    if (step.keyword !== "FOR" || counter === undefined) return;
    counters.add(counter);
    const closers = closersOf(index, counter, program, flow);
    for (const next of closers) paired.set(next, (paired.get(next) ?? new Set()).add(counter));
    if (closers.length > 0 || flow.isIncomplete || step.line.source !== "written") return;
    findings.push(findingAt(step.line, step.tokens[0], "warning", `FOR ${step.tokens[1].text} never reaches a NEXT`));
  });

  const unreadWords = [...new Set(program.unread.flatMap(({ tokens }) => tokens.map(({ text }) => text)))];
  for (const step of program.writtenSteps.filter(({ keyword }) => keyword === "NEXT")) {
    const { line } = step;
    const variables = step.mentions.filter(({ role }) => role === "next");
    if (variables.length === 0 && !paired.has(step) && !flow.isIncomplete) {
      findings.push(findingAt(line, step.tokens[0], counters.size > 0 ? "warning" : "error", "NEXT without FOR"));
    }
    variables.forEach(({ token }, index) => {
      const key = step.loopKeys[index];
      if (!counters.has(key)) {
        const mayBeUnread = unreadWords.some((word) => word.endsWith(token.text));
        if (!mayBeUnread)
          findings.push(findingAt(line, token, "error", `NEXT without FOR: no loop counts in ${token.text}`));
      } else if (!paired.get(step)?.has(key) && !flow.isIncomplete) {
        findings.push(findingAt(line, token, "warning", `NEXT without FOR: no FOR ${token.text} is still open here`));
      }
    });
  }
  return findings;
}
