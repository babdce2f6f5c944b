// What the benchmark runs inside Chromium.
import { MODELS } from "../../machines/models.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { measureSpeed } from "./measure.ts";

export interface Trial {
  readonly machine: MachineId;
  /** By role, as plain arrays so that they can cross into the page. */
  readonly roms: readonly (readonly [role: string, revision: string | undefined, bytes: readonly number[]])[];
  readonly listing: string;
  readonly seconds: number;
}

/** A page has no CPU clock, so this is by the wall. */
export function speedOf({ machine, roms, listing, seconds }: Trial): number {
  const set = Object.fromEntries(
    roms.map(([role, revision, bytes]) => [role, { revision, bytes: Uint8Array.from(bytes) }]),
  );
  return measureSpeed(MODELS[machine].create(set), listing, seconds, () => performance.now() / 1000).speed;
}
