import type { Launch } from "../../machines/launch/launch.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { Finding } from "../../tapes/doctor/doctor.ts";
import type { Program } from "../../tapes/programs/program.ts";
import type {
  BookRecord,
  Contents,
  ListingRecord,
  MediumRecord,
  Records,
  SnapshotRecord,
  TapeRecord,
} from "../storage/records.ts";

export type ProgramSummary = Omit<Program, "listingFor">;

/** Our library, or what was found in one of the user's books. */
export interface ProgramList {
  /** The id of its BookRecord. */
  readonly book?: string;
  readonly title: string;
  readonly programs: readonly ProgramSummary[];
  readonly doubts: readonly string[];
}

export interface ProgramChoice {
  readonly book?: string;
  readonly program: ProgramSummary;
  readonly variation?: string;
}

export interface Diagnosis {
  /** The text that was examined, which the editor may since have changed. */
  readonly text: string;
  readonly findings: readonly Finding[];
  /** What was changed or assumed in reading it. */
  readonly notes: readonly string[];
  /** The rows of the text that each BASIC line takes up. */
  readonly lines: readonly { readonly number: number; readonly first: number; readonly last: number }[];
  readonly bytesFree: number;
  /** Of the stored program, if it can be stored. */
  readonly fingerprint: number | undefined;
}

export type CollectionForm = "zip" | "longTape" | "discs";

/** A BASIC program from a tape or a disc. */
export type FoundListing = Pick<ListingRecord, "name" | "machine" | "text">;

export interface Catalogue {
  readonly title: string;
  readonly boots: boolean;
  readonly entries: readonly {
    readonly name: string;
    readonly kind: TapeFile["kind"];
    readonly size: number;
    /** It is BASIC, so it can be listed, and run with no drive. */
    readonly isProgram: boolean;
  }[];
}

/** How a disc or a cartridge is to be run, and the BASIC that will run, if that is known. */
export interface LaunchPlan {
  readonly launch: Launch;
  readonly listing?: FoundListing;
}

/** What a file that the user gave us turned out to be. */
export type Opened =
  | { readonly kind: "roms"; readonly images: readonly RomImage[] }
  | { readonly kind: "unknown-rom"; readonly file: NamedBytes }
  | { readonly kind: "sideways"; readonly file: NamedBytes }
  | { readonly kind: "backup"; readonly records: Records }
  | { readonly kind: "book"; readonly contents: Contents<BookRecord> }
  | Runnable
  /** `tape` is set if it might yet load on a machine that the user names. */
  | { readonly kind: "refused"; readonly message: string; readonly tape?: NamedBytes };

export type Runnable = { readonly notes: readonly string[] } & (
  | { readonly kind: "listing"; readonly contents: Contents<ListingRecord> }
  | { readonly kind: "tape"; readonly contents: Contents<TapeRecord> }
  | { readonly kind: "disc"; readonly contents: Contents<MediumRecord> }
  | { readonly kind: "cartridge"; readonly contents: Contents<MediumRecord> }
  | { readonly kind: "snapshot"; readonly contents: Contents<SnapshotRecord> }
);
