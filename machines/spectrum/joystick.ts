import type { Joystick } from "../machine.ts";
import { SPECTRUM_KEYBOARD } from "./keyboard.ts";

const THRESHOLD = 0.5;

/** The keys that each interface presses for right, left, down, up and fire. Kempston's has a port of its own. */
const KEYS: Readonly<Record<string, string>> = { kempston: "", sinclair: "76890", sinclair2: "21345", cursor: "85670" };

export const JOYSTICKS = Object.keys(KEYS);

/** A bit each for right, left, down, up and fire, as the Kempston interface gives them. */
export function closedSwitches({ x, y, fire }: Joystick): number {
  return [x, -x, y, -y, Number(fire)].reduce((bits, push, bit) => (push > THRESHOLD ? bits | (1 << bit) : bits), 0);
}

/** Adds to the lines of a key matrix the keys that a joystick is pressing through an interface. */
export function pressJoystickKeys(lines: Uint8Array, kind: string, joystick: Joystick): void {
  const closed = closedSwitches(joystick);
  const pressed = [...KEYS[kind]].filter((_, bit) => (closed >> bit) & 1);
  for (const { id, line, bit } of SPECTRUM_KEYBOARD.keys) if (pressed.includes(id)) lines[line] |= 1 << bit;
}
