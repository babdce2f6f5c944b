import type { JSX } from "preact";
import type { BasicReport } from "../../player/debug-protocol.ts";
import { MarkedLine } from "./MarkedLine.tsx";

const MOST_SHOWN = 30;

/** The GOSUB, FOR and PROC stacks, and the place that READ has reached. */
export function Stacks({ frames, nextData }: BasicReport): JSX.Element {
  return (
    <>
      <section aria-label="Calls and loops">
        <h2 class="kicker">Calls and loops</h2>
        {frames.length === 0 && <small>None is under way.</small>}
        <ul>
          {frames.slice(0, MOST_SHOWN).map(({ text, line }, at) => (
            <li key={at}>
              <code>{text}</code> <small>{line === null ? "in a command" : `in line ${line}`}</small>
            </li>
          ))}
        </ul>
        {frames.length > MOST_SHOWN && <small>and {frames.length - MOST_SHOWN} more</small>}
      </section>
      <section aria-label="Next DATA item">
        <h2 class="kicker">Next DATA item</h2>
        {nextData ? <MarkedLine {...nextData} /> : <small>None is left.</small>}
      </section>
    </>
  );
}
