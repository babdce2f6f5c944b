import { debugAcorn } from "../acorn/debugging.ts";
import { savedNumbers } from "../debugger/target-parts.ts";
import type { DebugTarget } from "../debugger/target.ts";
import type { Bbc } from "./bbc.ts";
import { SIDEWAYS_RAM_BANKS, SIDEWAYS_ROM_BANKS } from "./specs.ts";

export function debugBbc(machine: Bbc): DebugTarget {
  const { chosen } = machine.spec;
  const sockets = chosen["sideways-roms"] === "none" ? [] : Object.values(SIDEWAYS_ROM_BANKS);
  return {
    ...debugAcorn(machine, machine.cpu),
    banks: [
      "basic",
      ...(chosen.disc === "dfs" ? ["dfs"] : []),
      ...sockets.map((number) => `socket${number}`),
      ...SIDEWAYS_RAM_BANKS[chosen["sideways-ram"]].map((number) => `ram${number}`),
    ],
    beam() {
      // A cell of the picture lasts one cycle.
      const { line, beam } = savedNumbers(machine, "video", "television");
      return { line: Math.max(0, line), cycle: beam };
    },
  };
}
