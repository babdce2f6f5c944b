import type { MachineId } from "../../../tapes/common/machine-id.ts";
import type { Snapshot } from "../snapshot.ts";

/** Another emulator's kind of snapshot. */
export interface ForeignFormat {
  readonly extension: string;
  readonly machine: MachineId;
  recognises(bytes: Uint8Array): boolean;
  read(bytes: Uint8Array): Snapshot;
  write(snapshot: Snapshot): Uint8Array;
}
