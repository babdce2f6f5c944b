// The Program Doctor proofreads a listing for one machine.

import type { Target } from "../common/config.ts";
import type { NamedBytes } from "../common/tape.ts";
import { tidyListing, traceListing, type Listing, type ListingOptions } from "../listings/read-listing.ts";
import { checkListing } from "./check-listing.ts";
import type { Finding } from "./finding.ts";
import { inSource, safeEdits } from "./source-places.ts";

export type { Finding, Fix, Severity } from "./finding.ts";

export interface Report {
  /** Their lines and columns are those of the file. */
  readonly findings: Finding[];
  /** What was changed or assumed in reading it. */
  readonly notes: string[];
  /** The listing, clean and with its safe fixes made. */
  readonly fixed: string;
}

/** Mending one fault may bring another to light. */
const MOST_ROUNDS = 12;

/** Where a character could not be read, that is the cause of whatever else is wrong with it. */
function placed(findings: readonly Finding[], listing: Listing): Finding[] {
  const placeOf = ({ line, column }: Finding): string => `${line}:${column}`;
  const unread = new Set(listing.findings.filter(({ severity }) => severity === "error").map(placeOf));
  const others = inSource(findings, listing).filter((one) => one.fix !== undefined || !unread.has(placeOf(one)));
  return [...listing.findings, ...others].sort((a, b) => a.line - b.line || a.column - b.column);
}

/** `findings` are those of the listing as it stands. */
function withSafeFixes(first: Listing, findings: Finding[], target: Target, options: ListingOptions): Listing {
  let listing = first;
  let edits = safeEdits(findings, listing);
  for (let round = 0; round < MOST_ROUNDS && edits.length > 0; round++) {
    listing = traceListing(listing.rewrite(edits), target, options);
    edits = safeEdits(checkListing(listing, target), listing);
  }
  return listing;
}

/** All that is or may be wrong with a listing. It is read as Run reads it, and the places are in the text as given. */
export function check(source: string, target: Target, options: ListingOptions = {}): Finding[] {
  const listing = traceListing(source, target, options);
  return placed(checkListing(listing, target), listing);
}

/** The listing with every safe fix made, and nothing else changed. */
export function applySafeFixes(source: string, target: Target, options: ListingOptions = {}): string {
  const listing = traceListing(source, target, options);
  return withSafeFixes(listing, checkListing(listing, target), target, options).source;
}

/** Reads a file as people hold them, and proofreads it. */
export function checkFile(file: NamedBytes, target: Target, options: ListingOptions = {}): Report {
  const listing = tidyListing(file, target, options);
  const findings = checkListing(listing, target);
  const fixed = withSafeFixes(listing, findings, target, options).text;
  return { findings: placed(findings, listing), notes: listing.notes, fixed };
}
