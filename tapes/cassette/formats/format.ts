import type { MachineId } from "../../common/machine-id.ts";
import type { Tape } from "../../common/tape.ts";

/** How a reader tells what it meets on the way. Its messages and errors leave out the file's name. */
export interface Reporter {
  warn(message: string): void;
  progress(fraction: number): void;
}

export interface Reading {
  readonly tape: Tape;
  /** The machines that the file itself says it is for. */
  readonly machines?: readonly MachineId[];
  /** The model that the file says it needs, if that is not the usual one. */
  readonly model?: string;
  /** A machine that we lack, if the file says it is for one: "a ZX81". */
  readonly foreignMachine?: string;
  /** If it seems to be for a machine that we lack, that deserves a warning and no refusal. */
  readonly mayRunAnyway?: boolean;
}

/** One way of keeping a tape's signal in a file. */
export interface TapeFormat {
  /** For people: "Spectrum TAP". */
  readonly name: string;
  readonly extension: string;
  /** The machines whose tapes it holds. */
  readonly machines: readonly MachineId[];
  /** It holds sound, which may be upside down. */
  readonly isRecording?: boolean;
  /** It holds every cycle as it was on the cassette, damage and all, though not as sound. */
  readonly keepsTiming?: boolean;
  recognises(bytes: Uint8Array): boolean;
  read(bytes: Uint8Array, reporter: Reporter): Reading;
  /** Throws an InputError if the format cannot hold all the data on the tape. */
  write(tape: Tape): Uint8Array;
}

export const CUT_SHORT = "the file is cut short, so the end of the tape is missing";
