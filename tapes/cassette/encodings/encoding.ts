import type { Tape } from "../../common/tape.ts";
import type { Span } from "../signal.ts";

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
  /** The model that its tape file says it needs. */
  readonly model?: string;
}

export interface FoundFile extends TapeFile {
  /** The span of the tape that holds it, leader included. */
  readonly firstPulse: number;
  readonly endPulse: number;
  /** One message for each bad or missing block. `data` then holds all that could be read. */
  readonly damage: readonly string[];
}

/** Something that is wrong with a tape, and the pulse where it is. */
export interface Fault {
  readonly message: string;
  readonly pulse: number;
}

export interface BlockSpan extends Span {
  /** 0 if its cycles start on even pulses, and 1 if on odd ones. Left out where the machine has no need of it. */
  readonly phase?: number;
  /** The lengths that its cycles should have, where the ROM needs them truer than a cassette keeps them. */
  readonly cycles?: readonly number[];
}

/** All that an encoding can make of a tape. */
export interface Survey {
  readonly files: FoundFile[];
  /** The stretches that were read, leaders included, in order. */
  readonly blocks: readonly BlockSpan[];
  /** The files' damage. */
  readonly faults: readonly Fault[];
}

export type FileWithFaults = Omit<FoundFile, "damage"> & { readonly faults: readonly Fault[] };

export function surveyOf(found: readonly FileWithFaults[], blocks: readonly BlockSpan[]): Survey {
  const files = found.map(({ faults, ...file }) => ({ ...file, damage: faults.map(({ message }) => message) }));
  return { files, blocks, faults: found.flatMap(({ faults }) => faults) };
}

/** How one maker's ROMs turn files into sound. */
export interface Encoding {
  /** The machine hears only falling edges, so a recording has to be the right way up. */
  readonly needsPolarity?: boolean;
  encode(files: readonly TapeFile[]): Tape;
  /** Finds nothing on a tape in another encoding, and never throws. */
  decode(tape: Tape): FoundFile[];
}

/** An encoding, with what it takes to say where a recording of it is damaged. */
export interface SurveyedEncoding extends Encoding {
  /** The pitches of its cycles. */
  readonly hertz: readonly number[];
  /** In seconds, between two blocks of a file. Left out where the blocks are numbered. */
  readonly longestPause?: number;
  /** In seconds, where blocks are short. Unbroken data that lasts longer is no remnant of one. */
  readonly longestBlock?: number;
  survey(tape: Tape): Survey;
}
