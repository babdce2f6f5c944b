/** Joins the pieces of an article's listings. */

import type { NumberedLine } from "../../basic/lines.ts";
import { jumpTargets } from "./basic-words.ts";
import type { PrintedLine } from "./line-reader.ts";
import type { Piece } from "./sections.ts";

export interface Listing extends Piece {
  /** Its lines were not printed in order. */
  readonly reordered: boolean;
}

/** Pieces whose numbers lie further apart than this belong together only if one jumps into the other. */
const WIDEST_GAP = 100;

export function joinPieces(pieces: readonly Piece[]): Listing[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    // A stray line in the prose between two pieces does not keep them apart.
    const earlier = joined.findLast(({ lines }) => lines.length > 1) ?? joined.at(-1);
    if (earlier && belongTogether(earlier.lines, piece.lines)) earlier.lines.push(...piece.lines);
    else joined.push({ ...piece, lines: [...piece.lines] });
  }
  return joined.map((piece) => {
    const lines = piece.lines.toSorted((a, b) => a.number - b.number);
    return { ...piece, lines, reordered: lines.some((line, index) => line !== piece.lines[index]) };
  });
}

/** What the REM in a listing's first line calls it. */
export function nameOf(lines: readonly NumberedLine[]): string | undefined {
  return /^REM[^A-Z\d]*([A-Z\d].*?)[^A-Z\d]*$/i.exec(lines[0]?.body ?? "")?.[1];
}

function belongTogether(earlier: readonly PrintedLine[], later: readonly PrintedLine[]): boolean {
  const taken = new Set(earlier.map(({ number }) => number));
  if (later.some(({ number }) => taken.has(number)) || /SUBROUTINES$/i.test(nameOf(later) ?? "")) return false;
  const [a, b] = [spanOf(earlier), spanOf(later)];
  const gap = Math.max(a.first, b.first) - Math.min(a.last, b.last);
  if (later.length === 1) return b.first > a.last && gap <= WIDEST_GAP;
  return gap <= WIDEST_GAP || jumpsInto(earlier, later) || jumpsInto(later, earlier);
}

function spanOf(lines: readonly PrintedLine[]): { first: number; last: number } {
  return lines.reduce(
    (span, { number }) => ({ first: Math.min(span.first, number), last: Math.max(span.last, number) }),
    {
      first: Infinity,
      last: 0,
    },
  );
}

function jumpsInto(from: readonly PrintedLine[], to: readonly PrintedLine[]): boolean {
  const targets = new Set(from.flatMap(({ body }) => jumpTargets(body)));
  return to.some(({ number }) => targets.has(number));
}

/** The listing after these lines have been typed in over it. */
export function overtype(listing: readonly NumberedLine[], typed: readonly NumberedLine[]): NumberedLine[] {
  const replaced = new Set(typed.map(({ number }) => number));
  return [...listing.filter(({ number }) => !replaced.has(number)), ...typed].sort((a, b) => a.number - b.number);
}
