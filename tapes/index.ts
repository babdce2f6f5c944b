// The `typein/tapes` package: the tape workshop, which needs no machine and no ROM. docs/api.md has examples.

export { unpack } from "./archive/archive.ts";
export type { Dialect } from "./basic/dialect.ts";
export { dialectFor, DIALECTS } from "./basic/dialects.ts";
export { ListingError } from "./basic/listing-error.ts";
export {
  likelyMachines,
  type Listing,
  type ListingOptions,
  readListing,
  traceListing,
} from "./listings/read-listing.ts";
export { type Book, importBook } from "./programs/book/import-book.ts";
export { applySafeFixes, check, type Finding } from "./doctor/doctor.ts";
export type { Encoding, FoundFile, TapeFile } from "./cassette/encodings/encoding.ts";
export { ENCODINGS } from "./cassette/encodings/encodings.ts";
export { InputError } from "./common/input-error.ts";
export { LIBRARY } from "./programs/library/library.ts";
export { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "./common/machine-id.ts";
export type { Collection, Program, Repair, Variation } from "./programs/program.ts";
export { type OpenedTape, type ReadOptions, readTape } from "./cassette/read-tape.ts";
export type { NamedBytes, Tape } from "./common/tape.ts";
export { collectionDiscs, collectionTapes } from "./programs/collection-tapes.ts";
export { type PreparedProgram, type PrepareOptions, prepareProgram } from "./programs/prepare.ts";
export { tapeFormatsFor, writeFiles, writeTape } from "./cassette/write-tape.ts";
export { type Cartridge, readCartridge } from "./cartridges/cartridge.ts";
export { type MachineConfig, MODEL_NAMES, type Target } from "./common/config.ts";
export { writeDisc } from "./discs/disc-files.ts";
export type { Disc } from "./discs/disc.ts";
export { readDisc } from "./discs/read-disc.ts";
export { type Convention, CONVENTIONS } from "./listings/conventions.ts";
export { renumberListing } from "./listings/renumber.ts";
