// Carries findings from a listing's clean text to the text as the user wrote it.

import type { Listing } from "../listings/read-listing.ts";
import type { Edit } from "../listings/rewrite.ts";
import { ANY_LINE_END } from "../listings/traced-text.ts";
import type { Finding } from "./finding.ts";

type Place = Pick<Finding, "line" | "column" | "length">;

/** What a place holds, in the clean text and in the source. */
function textsOf(listing: Listing): (place: Place) => { read: string; written: string } {
  const [readRows, writtenRows] = [listing.text, listing.source].map((text) => text.split(ANY_LINE_END));
  const at = (rows: string[], { line, column, length }: Place): string =>
    rows[line - 1]?.slice(column - 1, column - 1 + length) ?? "";
  return (place) => ({ read: at(readRows, place), written: at(writtenRows, listing.locateSpan(place)) });
}

/** The replacement in the user's own manner, where the reading only changed the case or the style of quotes. */
function asWritten(replacement: string, read: string, written: string): string | undefined {
  if (written === read) return replacement;
  if (written.length !== read.length) return undefined;
  if (replacement.startsWith(read)) return written + replacement.slice(read.length);
  if (written.toUpperCase() !== read.toUpperCase()) return undefined;
  return written === written.toLowerCase() ? replacement.toLowerCase() : replacement;
}

/** A fix stays only if it can be made at the one place that is shown, which it cannot in a word cut across two rows. */
export function inSource(findings: readonly Finding[], listing: Listing): Finding[] {
  const textsAt = textsOf(listing);
  return findings.map(({ fix, ...finding }) => {
    const { read, written } = textsAt(finding);
    const replacement = fix && asWritten(fix.replacement, read, written);
    return {
      ...finding,
      ...listing.locateSpan(finding),
      ...(fix && replacement !== undefined && { fix: { ...fix, replacement } }),
    };
  });
}

/** The safe fixes among findings in the clean text. */
export function safeEdits(findings: readonly Finding[], listing: Listing): Edit[] {
  const textsAt = textsOf(listing);
  return findings.flatMap(({ line, column, length, fix }) => {
    if (!fix?.safe) return [];
    const { read, written } = textsAt({ line, column, length });
    const isOnlyCase = written.toUpperCase() === read.toUpperCase();
    const replacement = (isOnlyCase && asWritten(fix.replacement, read, written)) || fix.replacement;
    return { line, column, length, replacement };
  });
}
