import type { Joystick } from "../../../machines/machine.ts";

const DEAD_ZONE = 0.2;
/** In the standard mapping. */
const FACE_BUTTONS = [0, 1, 2, 3];
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

/** Every pad drives the one joystick, by its left stick or its cross. */
function joystickFrom(pads: readonly Gamepad[]): Joystick {
  const pressed = (button: number): boolean => pads.some(({ buttons }) => buttons[button]?.pressed);
  const axis = (index: number, less: number, more: number): number =>
    Number(pressed(more)) - Number(pressed(less)) ||
    (pads.map(({ axes }) => axes[index] ?? 0).find((tilt) => Math.abs(tilt) > DEAD_ZONE) ?? 0);
  return { x: axis(0, LEFT, RIGHT), y: axis(1, UP, DOWN), fire: FACE_BUTTONS.some(pressed) };
}

/** Pads can only be polled, so it polls for as long as one is plugged in. */
export function watchGamepads(onMove: (joystick: Joystick) => void): void {
  let last = "";
  let frame = 0;
  const poll = (): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const joystick = joystickFrom(pads);
    if (JSON.stringify(joystick) !== last) onMove(joystick);
    last = JSON.stringify(joystick);
    cancelAnimationFrame(frame);
    if (pads.length > 0) frame = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll);
}
