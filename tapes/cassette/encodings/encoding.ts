import type { Tape } from "../../common/tape.ts";

/** What one SAVE puts on a tape. */
export interface TapeFile {
  readonly name: string;
  /** "basic" is a stored program, "text" one saved as characters, and "headerless" a block with no name. */
  readonly kind: "basic" | "text" | "code" | "data" | "headerless";
  /** For "basic", exactly what a dialect's `tokenise` gives; anything saved after the program follows it. */
  readonly data: Uint8Array;
  readonly loadAddress?: number;
  /** Where machine code is entered. */
  readonly startAddress?: number;
  /** The line at which a Spectrum program starts by itself. */
  readonly autostartLine?: number;
  /** How much of `data` is program, where variables follow it. */
  readonly programLength?: number;
  /** Set for an Acorn file that was saved at the slow speed. */
  readonly baud?: 300;
}

export interface FoundFile extends TapeFile {
  /** The span of the tape that holds it, leader included. */
  readonly firstPulse: number;
  readonly endPulse: number;
  /** One message for each bad or missing block. `data` then holds all that could be read. */
  readonly damage: readonly string[];
}

/** How one maker's ROMs turn files into sound. */
export interface Encoding {
  /** The machine hears only falling edges, so a recording has to be the right way up. */
  readonly needsPolarity?: boolean;
  encode(files: readonly TapeFile[]): Tape;
  /** Finds nothing on a tape in another encoding, and never throws. */
  decode(tape: Tape): FoundFile[];
}
