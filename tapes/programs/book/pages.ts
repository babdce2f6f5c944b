/** Puts right the page numbers of a transcription, and finds the places where whole pages have dropped out. */

import type { ContentsEntry } from "./contents.ts";
import type { PageBreak } from "./page-headings.ts";
import type { Item } from "./scan.ts";

/** Stands where pages are missing. What follows it is the tail of something whose start was on them. */
export interface LostPages {
  readonly kind: "lost";
  /** The page on which that began, as near as can be told. */
  readonly number: number;
}

export type PagedItem = Item | LostPages;

export function mendPages(items: readonly Item[], contents: readonly ContentsEntry[], doubts: string[]): PagedItem[] {
  const mended: PagedItem[] = [];
  const numbers = items.flatMap((item) => (item.kind === "page" ? [item.number] : []));
  let seen = 0;
  let current: { number: number; index: number } | undefined;

  for (const item of items) {
    if (item.kind !== "page") {
      mended.push(item);
      continue;
    }
    const page = renumbered(item, current?.number, numbers[++seen]);
    if (!page) {
      mended.push({ kind: "prose", text: `-${item.number}- ${item.runningHead}`.trim() });
      continue;
    }
    if (page.number !== item.number) doubts.push(`A second page ${item.number} was read as page ${page.number}.`);
    if (current && page.number > current.number + 1) {
      markLoss(mended, current.index, { from: current.number + 1, to: page.number - 1 }, contents, doubts);
    }
    current = { number: page.number, index: mended.push(page) };
  }
  return mended;
}

/** Undefined for a number so far out of order that it is no page number. */
function renumbered(page: PageBreak, previous: number | undefined, next: number | undefined): PageBreak | undefined {
  if (next !== undefined && page.number > next && (previous ?? 0) < next) return undefined;
  const isRepeat = page.number === previous && (next ?? Infinity) > page.number + 1;
  return isRepeat ? { ...page, number: page.number + 1 } : page;
}

/**
 * Where pages are lost from the middle of one listing to the middle of another, the two read as one. The seam shows
 * in the line numbers: they fall back, or else, where the contents say that a new program began, they leap.
 */
function markLoss(
  items: PagedItem[],
  pageStart: number,
  missing: { from: number; to: number },
  contents: readonly ContentsEntry[],
  doubts: string[],
): void {
  const steps = items.slice(pageStart).flatMap((item, offset) => {
    const before = items[pageStart + offset - 1];
    if (item.kind !== "line" || before?.kind !== "line" || item.body.startsWith("REM")) return [];
    return [{ index: pageStart + offset, size: item.number - before.number }];
  });
  const entry = contents.findLast(({ page }) => page >= missing.from && page <= missing.to);
  const usual = Math.min(...steps.map(({ size }) => size));
  const seam = steps.find(({ size }) => size <= 0) ?? (entry && steps.find(({ size }) => size > 2 * usual));
  if (!seam && !entry) return;
  items.splice(seam?.index ?? items.length, 0, { kind: "lost", number: entry?.page ?? missing.from });
  const pages = missing.from === missing.to ? `Page ${missing.from} is` : `Pages ${missing.from}-${missing.to} are`;
  doubts.push(`${pages} missing, wholly or in part${entry ? `, with the start of "${entry.title}"` : ""}.`);
}
