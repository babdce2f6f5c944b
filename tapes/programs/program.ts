import type { MachineId } from "../common/machine-id.ts";

/** A change to a program that its source offers. */
export interface Variation {
  /** "BOMBER-V1". */
  readonly id: string;
  readonly description: string;
}

/** One correction to a printed listing. */
export interface Repair {
  readonly line: number;
  /** "slip" mends a misprint, "rebuilt" replaces what was lost, "fix" cures a fault, and "quirk" changes nothing. */
  readonly kind: "slip" | "rebuilt" | "fix" | "quirk";
  readonly reason: string;
  /** Where it applies to some machines only. */
  readonly machines?: readonly MachineId[];
}

/** A passage that goes with a listing, such as its introduction or its line notes. */
export interface Note {
  readonly heading: string;
  readonly text: string;
}

/** A program in our library or in a user's book. */
export interface Program {
  /** "BOMBER". */
  readonly id: string;
  readonly title: string;
  readonly description: string;
  /** How it is played. */
  readonly keys?: string;
  /** Keys that bring it to a screen worth showing on its card. */
  readonly demoKeys?: string;
  readonly category?: string;
  readonly page?: number;
  readonly notes?: readonly Note[];
  readonly variations: readonly Variation[];
  readonly repairs: readonly Repair[];
  /** The listing, without its subroutines. Throws an InputError for a variation that it does not have. */
  listingFor(machine: MachineId, variation?: string): string;
}

/** Our library, or what was found in a book. */
export interface Collection {
  readonly programs: readonly Program[];
  /** The subroutines, lines 1000 and up, that its master programs call. */
  readonly subroutines: Partial<Record<MachineId, string>>;
}
