import { readRows } from "../../../tapes/basic/lines.ts";
import type { Target } from "../../../tapes/common/config.ts";
import { readListing } from "../../../tapes/listings/read-listing.ts";

/** What people paste after a listing. Any other row without a number is taken to be a wrapped line. */
const CLOSING_COMMANDS = /(?:^\s*(?:RUN|LIST)\b.*\s*)*$(?![^])/im;

/** Parts pasted text into program lines, and whatever is to be typed after them. */
export function splitPaste(pasted: string, target: Target): { lines: string; commands: string } {
  const text = pasted.replace(/\r\n?/g, "\n");
  if (readRows(text).every(({ number, bodyStart, text }) => number === undefined || bodyStart === text.length)) {
    return { lines: "", commands: text };
  }
  const end = text.search(CLOSING_COMMANDS);
  const listing = { name: "The pasted text", bytes: new TextEncoder().encode(text.slice(0, end)) };
  return {
    lines: readListing(listing, target).text,
    commands: text.slice(end).trim().toUpperCase(),
  };
}
