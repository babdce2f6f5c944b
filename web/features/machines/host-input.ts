import { watchGamepads } from "../../player/input/gamepad.ts";
import { settings } from "../../storage/persistence.ts";
import { dialog, question } from "../../ui/dialogs.ts";
import { focusMachine, MACHINE_ELEMENT } from "../../ui/layout.ts";
import { hostInput } from "./state.ts";

/** Sends the host's keyboard, clipboard and gamepads to the machines that are shown. */
export function listenToHost(): void {
  addEventListener("keydown", keyDown);
  addEventListener("keyup", (event) => hostInput.keyUp(event), { capture: true });
  addEventListener("blur", () => hostInput.releaseAll());
  addEventListener("focusin", ({ target }) => isMachine(target) || hostInput.releaseAll());
  addEventListener("paste", (event) => {
    if (isMachine(event.target) || isMachine(document.activeElement)) hostInput.paste(event);
  });
  watchGamepads((joystick) => hostInput.moveJoystick(joystick));
}

function isMachine(target: EventTarget | null): boolean {
  return target === document.body || target === document.getElementById(MACHINE_ELEMENT);
}

/** A letter means nothing to a button, so typing carries on after a click without a thought for the focus. */
function isForMachine({ target, key, ctrlKey, defaultPrevented }: KeyboardEvent): boolean {
  if (defaultPrevented || dialog.value !== undefined || question.value !== undefined) return false;
  return isMachine(target) || (target instanceof HTMLButtonElement && /^\S$/.test(key) && !ctrlKey);
}

function keyDown(event: KeyboardEvent): void {
  if (!isForMachine(event)) return;
  hostInput.keyDown(event, settings.value.hostKeys);
  if (event.defaultPrevented) focusMachine();
}
