import type { Display } from "../io/display.ts";
import type { Operator } from "../operator/operator.ts";
import { copyMachine } from "../session/checkpoint.ts";

/** The rest of this frame, and then both fields of an interlaced picture. */
const FRAMES = 3;
const STEP_CYCLES = 2000;

/**
 * The screen as memory has it at this moment. A machine's own picture is its last whole frame, which lacks whatever
 * has been drawn since.
 */
export function stillPicture(operator: Operator): Display {
  const machine = copyMachine(operator);
  const { display, speaker } = machine;
  const last = display.frames + FRAMES;
  speaker.enabled = false;
  while (display.frames < last) machine.holdCpu(STEP_CYCLES);
  return display;
}
