import type { JSX } from "preact";
import type { DebugReport } from "../../player/debug-protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { reportErrors } from "../../ui/notices.ts";
import { front, frontPlayer } from "../machines/state.ts";
import { runBack, show, step, stepBack, stopOrContinue } from "./actions.ts";
import { Breakpoints } from "./Breakpoints.tsx";
import { followFrontMachine } from "./connection.ts";
import "./debugger.css";
import { markTheEditor } from "./editor-marks.ts";
import { Disassembly, Memory, Registers } from "./MachineCode.tsx";
import { Position } from "./Position.tsx";
import { listenForShortcuts } from "./shortcuts.ts";
import { Stacks } from "./Stacks.tsx";
import { DEBUGGER_ELEMENT, isAtPrompt, isStopped, report, wishes } from "./state.ts";
import { Variables } from "./Variables.tsx";

followFrontMachine();
markTheEditor();
listenForShortcuts();

const HALVES = [
  ["basic", "BASIC"],
  ["code", "Machine code"],
] as const;

function Transport({ whyNoBasic }: DebugReport): JSX.Element {
  const isOff = wishes.value.half === "basic" && whyNoBasic !== undefined;
  const moves: [name: string, keys: string, title: string, action: () => unknown][] = [
    ["Run back", "Shift+F7", "To the last breakpoint that was passed", runBack],
    ["Back", "F7", "One step back", stepBack],
    isAtPrompt.value
      ? ["Start", "F11", "Run the listing, and stop at its first statement", () => step("in")]
      : ["Step", "F11", "One step, into any call", () => step("in")],
    ["Over", "F10", "One step, over any call", () => step("over")],
    ["Out", "Shift+F11", "To the end of this call", () => step("out")],
    isStopped.value
      ? ["Continue", "F8", "To the next breakpoint", stopOrContinue]
      : ["Stop", "F8", "Stop the machine now", stopOrContinue],
  ];
  return (
    <div class="moves" role="group" aria-label="Steps">
      {moves.map(([name, keys, title, action]) => (
        <button
          key={keys}
          type="button"
          class="button plain"
          title={`${title} (${keys})`}
          aria-keyshortcuts={keys}
          disabled={isOff && keys !== "F8"}
          onClick={() => reportErrors(action)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Panes({ basic, code, whyNoBasic }: DebugReport): JSX.Element | null {
  if (wishes.value.half === "code") {
    return code === undefined ? null : (
      <>
        <div>
          <Disassembly {...code} />
          <Breakpoints />
        </div>
        <div>
          <Registers {...code} />
          <Memory {...code} />
        </div>
      </>
    );
  }
  if (basic === undefined) return <p>{whyNoBasic}.</p>;
  return (
    <>
      <Variables {...basic} />
      <div>
        <Breakpoints />
        <Stacks {...basic} />
      </div>
    </>
  );
}

export function DebuggerPanel(): JSX.Element {
  const { half, wantsProfile } = wishes.value;
  const latest = report.value;
  return (
    <section id={DEBUGGER_ELEMENT} class={`debugger ${half}`} aria-label="Debugger" tabIndex={-1}>
      {frontPlayer.value === undefined && <p>The {front.value.name} is not switched on.</p>}
      {latest && (
        <>
          <header>
            <Transport {...latest} />
            <div class="choice" role="group" aria-label="What to debug">
              <div>
                {HALVES.map(([name, title]) => (
                  <button
                    key={name}
                    type="button"
                    aria-pressed={half === name}
                    onClick={() => reportErrors(() => show({ half: name }))}
                  >
                    {title}
                  </button>
                ))}
              </div>
              <Button
                look="quiet"
                pressed={wantsProfile}
                disabled={latest.basic === undefined}
                action={() => show({ wantsProfile: !wantsProfile })}
              >
                Timings
              </Button>
            </div>
          </header>
          <Position {...latest} />
          <div class="panes">
            <Panes {...latest} />
          </div>
        </>
      )}
    </section>
  );
}
