import type { TapeFile } from "../cassette/encodings/encoding.ts";
import type { MachineConfig } from "../common/config.ts";
import type { NamedBytes } from "../common/tape.ts";

export interface DiscFile extends NamedBytes {
  /** The .inf file that came with a single Acorn file. */
  readonly inf?: Uint8Array;
}

/** What a disc image holds. */
export interface Disc {
  readonly format: DiscFormat;
  readonly title: string;
  /** The machines that it may be for, likeliest first. */
  readonly configs: readonly MachineConfig[];
  /** In the catalogue's order, each as it would be on a tape. */
  readonly files: readonly TapeFile[];
  /** It starts itself, given a drive. */
  readonly boots: boolean;
  /** Each file that could not be read whole, and why. */
  readonly warnings: readonly string[];
}

export interface DiscFormat {
  /** For messages: "Acorn DFS disc". */
  readonly title: string;
  /** By content. The name may settle what content cannot. */
  recognises(file: DiscFile): boolean;
  /** Throws an InputError for an image that is too damaged to have a catalogue, or too large. */
  read(file: DiscFile): Disc;
}
