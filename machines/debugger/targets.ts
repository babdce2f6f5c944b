import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { Bbc } from "../bbc/bbc.ts";
import { debugBbc } from "../bbc/debugging.ts";
import { debugDragon } from "../dragon/debugging.ts";
import type { Dragon } from "../dragon/dragon.ts";
import { debugElectron } from "../electron/debugging.ts";
import type { Electron } from "../electron/electron.ts";
import type { Machine } from "../machine.ts";
import { debugSpectrum } from "../spectrum/debugging.ts";
import type { Spectrum } from "../spectrum/spectrum.ts";
import { debugVic20 } from "../vic20/debugging.ts";
import type { Vic20 } from "../vic20/vic20.ts";
import type { DebugTarget } from "./target.ts";

/** The machines do not name these themselves, so that a page can run them without loading a debugger. */
const TARGETS: Readonly<Record<MachineId, (machine: Machine) => DebugTarget>> = {
  spectrum: (machine) => debugSpectrum(machine as Spectrum),
  bbc: (machine) => debugBbc(machine as Bbc),
  electron: (machine) => debugElectron(machine as Electron),
  vic20: (machine) => debugVic20(machine as Vic20),
  dragon: (machine) => debugDragon(machine as Dragon),
};

export function targetOf(machine: Machine): DebugTarget {
  return TARGETS[machine.model.id](machine);
}
