import type { MachineId } from "../tapes/common/machine-id.ts";

/** One ROM image, ready for its socket. */
export interface Rom {
  readonly bytes: Uint8Array;
  /** Which firmware it is, whatever the dump: "mos-1.20". Undefined for an image that we do not know. */
  readonly revision?: string;
}

/** A machine's images by role: "system"; "os" and "basic"; or "kernal", "basic" and "chargen". */
export type RomSet = Readonly<Record<string, Rom>>;

/** An image that a user holds, and the socket that it is for. */
export interface RomImage extends Rom {
  readonly machine: MachineId;
  readonly role: string;
  /** The firmware's name, or the file's if we do not know it. */
  readonly title: string;
}
