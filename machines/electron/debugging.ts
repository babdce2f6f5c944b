import { debugAcorn } from "../acorn/debugging.ts";
import { savedNumbers } from "../debugger/target-parts.ts";
import type { DebugTarget } from "../debugger/target.ts";
import type { Electron } from "./electron.ts";
import { CYCLE_TICKS, FIRST_FIELD_LINES } from "./timing.ts";

export function debugElectron(machine: Electron): DebugTarget {
  return {
    ...debugAcorn(machine, machine.cpu),
    banks: ["basic", "keyboard"],
    beam() {
      const { frameLine, lineStart } = savedNumbers(machine, "ula", "video");
      const line = frameLine < FIRST_FIELD_LINES ? frameLine : frameLine - FIRST_FIELD_LINES;
      return { line, cycle: Math.floor((machine.clock.now - lineStart) / CYCLE_TICKS) };
    },
  };
}
