// The `typein/scan` package: the reader of pictures and PDFs, for Node. docs/scanning.md has an example.
import { type PageFile, type ScanOptions, scanPages } from "../../tapes/listings/scan/reader.ts";
import type { Scan } from "../../tapes/listings/scan/scanned.ts";
import { NODE_HOST } from "./scan-host.ts";

export type { PageFile, ScanOptions };
export {
  type Doubt,
  type Scan,
  type ScannedLine,
  type ScannedListing,
  textOfScan,
} from "../../tapes/listings/scan/scanned.ts";

/** Reads the listings in PNG, JPEG and PDF files, taken in order. Throws an InputError if there is none. */
export function scan(files: readonly PageFile[], options: ScanOptions = {}): Promise<Scan> {
  return scanPages(files, NODE_HOST, options);
}
