/** Books often print a mark for each space in a string, so that the typist can count them. */

import type { Item } from "./scan.ts";

const MARKS = { ".": "full stops", _: "underscores", "\u00b7": "raised dots", "\u2423": "open boxes" };
const STRING = /"[^"]*"/g;
/** Fewer than this could be abbreviations or file names. */
const FEWEST_MARKS = 4;

/** Turns the marks back into spaces, if words in the text's strings are more often parted by one than by a space. */
export function restoreSpaces(items: readonly Item[], doubts: string[]): readonly Item[] {
  const strings = items.flatMap((item) => (item.kind === "line" ? (item.body.match(STRING) ?? []) : [])).join("");
  const betweenWords = (mark: string): number =>
    strings.match(new RegExp(`[A-Z]{2}[${mark}]+(?=[A-Z]{2})`, "gi"))?.length ?? 0;
  const used = Object.entries(MARKS).find(([mark]) => betweenWords(mark) >= Math.max(FEWEST_MARKS, betweenWords(" ")));
  if (!used) return items;
  const [mark, name] = used;
  doubts.push(`Between quotes, ${name} were read as spaces. A few may have been meant as they stand.`);
  return items.map((item) =>
    item.kind === "line" ? { ...item, body: item.body.replace(STRING, (text) => text.replaceAll(mark, " ")) } : item,
  );
}
