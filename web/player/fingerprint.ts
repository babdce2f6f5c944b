import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";

/** Tells one stored program from another, wherever in memory each lies. */
export function fingerprintOf(program: Uint8Array, machine: MachineId): number {
  return crc32(new TextEncoder().encode(DIALECTS[machine].list(program)));
}
