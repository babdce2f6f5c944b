import { type Heading, headingAt, matchAt, type PageBreak, pageBreakAt, skipSpace } from "./page-headings.ts";
import { LineReader, type PrintedLine } from "./line-reader.ts";

export interface Prose {
  readonly kind: "prose";
  readonly text: string;
}

export type Item = PageBreak | Heading | PrintedLine | Prose;

const WORD = /\S+/y;

/** Sorts a text into page breaks, headings, numbered lines and the prose between them, in the order printed. */
export function scan(text: string): Item[] {
  const reader = new LineReader(text);
  const items: Item[] = [];
  let words: string[] = [];
  let previousLine: number | undefined;
  const endProse = (): void => {
    if (words.length > 0) items.push({ kind: "prose", text: words.join(" ") });
    words = [];
  };

  for (let position = skipSpace(text, 0); position < text.length; position = skipSpace(text, position)) {
    const furniture = pageBreakAt(text, position) ?? headingAt(text, position);
    const read = furniture ? undefined : reader.lineAt(position, previousLine);
    if (furniture) {
      endProse();
      items.push(furniture.item);
      position = furniture.end;
    } else if (read) {
      endProse();
      items.push(read.line, ...(read.pageBreak ? [read.pageBreak] : []));
      previousLine = read.line.number;
      position = read.end;
    } else {
      const word = matchAt(WORD, text, position)?.[0] ?? "";
      words.push(word);
      previousLine = undefined;
      position += word.length;
    }
  }
  endProse();
  return items;
}
