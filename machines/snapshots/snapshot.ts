import type { RomSet } from "../../roms-loader/rom-set.ts";
import { socketsFor } from "../../roms-loader/sockets.ts";
import { MODELS } from "../models.ts";
import type { Operator } from "../operator/operator.ts";
import { restoreOn, type Snapshot } from "./capture.ts";

export { type RomHash, romsForSnapshot, type Snapshot, takeSnapshot } from "./capture.ts";

/** Builds a new machine, so that a snapshot that is refused harms no running one. */
export function restoreSnapshot(snapshot: Snapshot, roms: RomSet): Operator {
  return restoreOn(MODELS[snapshot.machine], snapshot, roms);
}

/** The BASIC program in a snapshot's memory. It needs no ROMs. */
export function programInSnapshot(snapshot: Snapshot): Uint8Array {
  const blanks = socketsFor(snapshot).map(({ role, size }) => [role, { bytes: new Uint8Array(size) }]);
  return restoreSnapshot({ ...snapshot, roms: {} }, Object.fromEntries(blanks)).machine.basic.program();
}
