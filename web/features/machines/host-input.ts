import { watchGamepads } from "../../player/input/gamepad.ts";
import { settings } from "../../storage/persistence.ts";
import { isDialogOpen } from "../../ui/dialogs.ts";
import { focusMachine, MACHINE_ELEMENT } from "../../ui/layout.ts";
import { cancelRewind } from "./rewind.ts";
import { hostInput, rewinding } from "./state.ts";

/** What can hold the focus and has no use for typing. */
const CONTROLS = "button, select, a, summary, [type=checkbox], [type=radio], [tabindex]";

/** The control that a pointer last used. It has the focus only by the way, unless Tab has since been pressed. */
let pointedAt: Element | null = null;

/** Sends the host's keyboard, clipboard and gamepads to the machines that are shown. */
export function listenToHost(): void {
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("keydown", keyDown);
  addEventListener("keyup", (event) => hostInput.keyUp(event), { capture: true });
  addEventListener("blur", () => hostInput.releaseAll());
  addEventListener("focusin", ({ target }) => leavesKeysToMachine(target) || hostInput.releaseAll());
  addEventListener("paste", (event) => {
    if ([event.target, document.activeElement].some(leavesKeysToMachine)) hostInput.paste(event);
  });
  watchGamepads((joystick) => hostInput.moveJoystick(joystick));
}

function notePointer({ target }: PointerEvent): void {
  // A dialog gives the focus back to the button that opened it.
  if (!(target instanceof Element) || isDialogOpen.value) return;
  pointedAt = (target.closest("label")?.control ?? target).closest(CONTROLS);
}

function leavesKeysToMachine(focused: EventTarget | null): boolean {
  return (
    focused !== null &&
    [document.body, document.getElementById(MACHINE_ELEMENT), pointedAt].includes(focused as Element)
  );
}

/** A letter means nothing to a button, however that came by the focus. */
function isForMachine({ target, key, ctrlKey }: KeyboardEvent): boolean {
  return leavesKeysToMachine(target) || (target instanceof HTMLButtonElement && /^\S$/.test(key) && !ctrlKey);
}

function keyDown(event: KeyboardEvent): void {
  if (event.key === "Tab") pointedAt = null;
  if (event.defaultPrevented || isDialogOpen.value) return;
  if (event.key === "Escape" && rewinding.value !== undefined) return cancelRewind();
  if (!isForMachine(event)) return;
  hostInput.keyDown(event, settings.value.hostKeys);
  if (event.defaultPrevented) focusMachine();
}
