// All of the debugger that is loaded before it is opened.
import type { JSX } from "preact";
import { Button } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { isDebugging } from "./is-debugging.ts";

const Panel = lazy(async () => (await import("./DebuggerPanel.tsx")).DebuggerPanel);

export function DebugButton(): JSX.Element {
  return (
    <Button look="quiet" pressed={isDebugging.value} action={() => (isDebugging.value = !isDebugging.value)}>
      Debug
    </Button>
  );
}

export function Debugging(): JSX.Element | null {
  return isDebugging.value ? <Panel /> : null;
}
