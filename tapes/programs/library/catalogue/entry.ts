import type { MachineId } from "../../../common/machine-id.ts";

/** One of our programs, as the catalogue describes it. */
export interface Entry {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly keys: string;
  /** Keys that bring it to a screen worth showing. */
  readonly demoKeys?: string;
  /** The listing that every machine can run. */
  readonly master: string;
  /** Listings for one machine, which make more of it or fit its memory. */
  readonly editions?: Partial<Record<MachineId, string>>;
}
