import type { JSX } from "preact";
import { describeBreakpoint } from "../../../machines/debugger/breakpoints.ts";
import type { DebugReport } from "../../player/debug-protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { clockTime } from "../../ui/format.ts";
import { move } from "./actions.ts";
import { MarkedLine } from "./MarkedLine.tsx";

function lengthOf(seconds: number): string {
  if (seconds >= 60) return `${clockTime(seconds)} minutes`;
  return seconds >= 1 ? `${Math.floor(seconds)} s` : `${Math.ceil(seconds * 1000)} ms`;
}

function Stop({ basic, code, hit, arrival }: DebugReport): JSX.Element {
  const isPlain = hit === undefined || (hit.kind === "line" && !hit.condition);
  const why = isPlain ? "" : ` (${describeBreakpoint(hit)})`;
  const instruction = code?.instructions.find(({ isNext }) => isNext);
  const lead = arrival
    ? `${arrival.name} was last set ${arrival.wasEdited ? "by you, before" : "by"}`
    : `Stopped${why} ${basic?.isUnderWay ? "in the course of" : "before"}`;
  if (basic?.statement === undefined)
    return (
      <>
        Stopped{why}
        {instruction ? ` at $${instruction.address}` : ", outside any statement"}.
      </>
    );
  return (
    <>
      {lead} <MarkedLine {...basic.statement} />
      {arrival?.data && (
        <>
          {" "}
          from <MarkedLine {...arrival.data} />
        </>
      )}
    </>
  );
}

function describeRun({ state, error, basic }: DebugReport): string {
  if (state === "searching") return "Searching back through history. Stop gives up.";
  if (state === "stepping") return "Running to the end of the step. The machine may be waiting for a key.";
  if (basic?.isInProgram !== false) return "Running.";
  if (error === null) return "No program is running. Click the margin to stop at a line, and Run.";
  const where = error.line === null ? "" : ` in line ${error.line}`;
  return `${error.message}${where}. Step back, or ask where a variable was last set.`;
}

/** Where the machine is in its program, and in its history. */
export function Position(report: DebugReport): JSX.Element {
  const { state, refusal, secondsBack, secondsAhead } = report;
  return (
    <div class="position">
      <p role="status">
        {state === "stopped" ? <Stop {...report} /> : describeRun(report)}
        {refusal && <span class="wrong"> Not done: {refusal}.</span>}
      </p>
      <small>
        History goes back {lengthOf(secondsBack)} from here.
        {secondsAhead > 0 && (
          <>
            {" "}
            <Button look="link" action={() => move((worker) => worker.goToPresent())}>
              The present
            </Button>{" "}
            is {lengthOf(secondsAhead)} on; a key or a change now replaces it.
          </>
        )}
      </small>
    </div>
  );
}
