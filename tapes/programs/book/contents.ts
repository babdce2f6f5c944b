import { titleCase } from "./plain-text.ts";
import type { Item } from "./scan.ts";

export interface ContentsEntry {
  readonly title: string;
  readonly page: number;
  readonly chapter?: string;
}

/** A title, a row of dots, and a page or a range of pages. */
const ENTRY = /([^.]{1,120})\.(?: ?\.){2,} ?(\d+)(?:-\d+)?/g;
/** The chapter's name is in capitals, and ends where the first title begins. */
const CHAPTER = /^(?:CHAPTER|PART|SECTION) \w+:? ((?:[A-Z'&]{2,} )*)(?=\S)/;

/** The table of contents, if the book has one. */
export function readContents(items: readonly Item[]): ContentsEntry[] {
  const heading = items.findIndex((item) => item.kind === "heading" && item.name === "CONTENTS");
  const table = items[heading + 1];
  if (heading < 0 || table?.kind !== "prose") return [];
  let chapter: string | undefined;
  return [...table.text.matchAll(ENTRY)].map(([, words = "", page]) => {
    const opening = CHAPTER.exec(words.trim());
    if (opening) chapter = titleCase(opening[1]?.trim() ?? "") || undefined;
    return { title: words.trim().slice(opening?.[0].length ?? 0), page: Number(page), chapter };
  });
}
