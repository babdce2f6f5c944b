// What the reader gives. It is plain data, and imports nothing that is heavy.
import type { Box } from "./picture.ts";

export type { Box };

/** A graphic or control symbol, which the reader sees but cannot name. */
export const SYMBOL = "¿";

export interface Doubt {
  /** Where in the line's text, and how many characters: 0 where one may be missing. */
  readonly at: number;
  readonly length: number;
  /** What else it may be, likeliest first. An empty one is nothing at all. */
  readonly alternatives: readonly string[];
}

export interface ScannedLine {
  /** One whole line of BASIC, as printed. `¿` stands for a symbol that could not be named. */
  readonly text: string;
  readonly doubtful: boolean;
  /** A PDF's own page number, or a picture's place among the pages given, from 1. */
  readonly page: number;
  /** Left, top, width and height in the picture. A PDF's page is measured at 200 to the inch. */
  readonly box: Box;
  readonly doubts: readonly Doubt[];
  /** Why the line as a whole is doubtful, if it is. */
  readonly warning?: string;
  /** Its print: more than one piece if it runs on into another column or page. Each is in one of the pictures given to `onPicture`, counted from 0. */
  readonly pieces: readonly { readonly sheet: number; readonly box: Box }[];
}

export interface ScannedListing {
  readonly lines: readonly ScannedLine[];
}

export interface Scan {
  /** In the order of the pages. There is at least one. */
  readonly listings: readonly ScannedListing[];
  /** What the user should know besides, such as a page with no listing. */
  readonly notes: readonly string[];
}

export function textOfScan({ lines }: ScannedListing): string {
  return lines.map(({ text }) => `${text}\n`).join("");
}

export function describeListing({ lines }: ScannedListing): string {
  const [first, last] = [lines[0], lines[lines.length - 1]].map(({ text }) => parseInt(text, 10));
  return `lines ${first} to ${last}, from page ${lines[0].page}`;
}
