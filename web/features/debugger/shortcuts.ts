import { reportErrors } from "../../ui/notices.ts";
import { cursorLine } from "../editor/state.ts";
import { runBack, step, stepBack, stopOrContinue } from "./actions.ts";
import { toggleRow } from "./editor-marks.ts";
import { isDebugging } from "./is-debugging.ts";

const SHORTCUTS: Partial<Record<string, () => unknown>> = {
  F7: stepBack,
  "Shift+F7": runBack,
  F8: stopOrContinue,
  F9: () => toggleRow(cursorLine.value),
  F10: () => step("over"),
  F11: () => step("in"),
  "Shift+F11": () => step("out"),
};

/** They work only beside the listing, since the machines have function keys of their own. */
export function listenForShortcuts(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target, shiftKey, ctrlKey, altKey, metaKey } = event;
    const action = ctrlKey || altKey || metaKey ? undefined : SHORTCUTS[shiftKey ? `Shift+${key}` : key];
    if (!action || !isDebugging.value || !(target instanceof Element && target.closest(".listing-panel"))) return;
    event.preventDefault();
    void reportErrors(action);
  };
  addEventListener("keydown", onKeyDown, { capture: true });
}
