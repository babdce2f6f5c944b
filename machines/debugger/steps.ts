import type { RemoveHook } from "../../cores/watchpoints.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Inspector } from "./inspector.ts";

export type Step = "in" | "over" | "out";

/**
 * Sets the hooks that end a step. `end` is told whether the step arrived, and answers whether to stop. It has not
 * arrived if the program ended first.
 */
export type Stepper = (inspector: Inspector, step: Step, end: (hasArrived: boolean) => boolean) => RemoveHook;

/** From the prompt, it goes to the first statement of whatever is run next. */
export const stepStatement: Stepper = (inspector, step, end) => {
  const { statements, next } = inspector.requireBasic();
  const isRunning = next !== undefined || inspector.machine.basic.currentLine() !== undefined;
  const depth = isRunning ? statements.depth : Infinity;
  if (step === "out" && !(isRunning && depth > 0)) throw new InputError("there is no GOSUB or PROC to step out of");
  const deepest = step === "out" ? depth - 1 : depth;
  return statements.breakAtBoundaries((boundary) => {
    if (boundary === null) return isRunning && end(false);
    return (step === "in" || statements.depth <= deepest) && end(true);
  });
};

export const stepInstruction: Stepper = ({ code, machine }, step, end) => {
  const { pc, stackTop } = code.target.processor;
  const { flow, bytes } = code.instructionAt(pc());
  if (step === "in" || (step === "over" && flow !== "call" && flow !== "repeat")) {
    return machine.watchpoints.breakEverywhere(() => end(true));
  }
  const [after, level] = [(pc() + bytes.length) & 0xffff, stackTop()];
  // Calls and interrupts return to a level that the stack has had. Only the routine's own return goes beyond it.
  let highest = step === "out" ? level : flow === "call" ? -1 : Infinity;
  let previous = pc();
  return machine.watchpoints.breakEverywhere(() => {
    const hasReturned = stackTop() > highest && code.instructionAt(previous).flow === "return";
    [highest, previous] = [Math.max(highest, stackTop()), pc()];
    return (hasReturned || (step === "over" && pc() === after && stackTop() >= level)) && end(true);
  });
};
