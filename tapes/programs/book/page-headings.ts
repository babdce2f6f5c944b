/** What the printer put on a page beside its prose and listings: page numbers, running heads and headings. */

import { isStatementWord } from "./basic-words.ts";
import { oneLine } from "./plain-text.ts";

export interface PageBreak {
  readonly kind: "page";
  readonly number: number;
  /** The capitals at the top of the page: "CHAPTER: TITLE". */
  readonly runningHead: string;
}

export interface Heading {
  readonly kind: "heading";
  readonly name: string;
}

export interface Found<T> {
  readonly item: T;
  readonly end: number;
}

const SPACE = /\s*/y;
const PAGE_NUMBER = /-(\d{1,3})-(?!\S)/y;
const HEADING = /(CONTENTS|INTRODUCTION|(?:LINE\s+)?NOTES|HINTS?|VARIATIONS?|LISTING):?(?!\S)/y;
/** A lone capital before a word in small letters is the start of a sentence. */
const HEAD_WORD = /\s+((?![A-Z]\s+[a-z])[A-Z][A-Z\d'&-]*:?|&|\d(?!\s+[A-Z]+\s*["=]))(?!\S)/y;

export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function skipSpace(text: string, position: number): number {
  return position + (matchAt(SPACE, text, position)?.[0].length ?? 0);
}

export function headingAt(text: string, position: number): Found<Heading> | undefined {
  const match = matchAt(HEADING, text, position);
  if (!match) return undefined;
  return { item: { kind: "heading", name: oneLine(match[1] ?? "") }, end: position + match[0].length };
}

export function pageBreakAt(text: string, position: number): Found<PageBreak> | undefined {
  const marker = matchAt(PAGE_NUMBER, text, position);
  if (!marker) return undefined;
  const head: string[] = [];
  let end = position + marker[0].length;
  for (let match = matchAt(HEAD_WORD, text, end); match; match = matchAt(HEAD_WORD, text, end)) {
    const [whole, word = ""] = match;
    const after = end + whole.length;
    // The page may open in the middle of a line of BASIC.
    const isCode = isStatementWord(word) && !headingAt(text, skipSpace(text, after));
    if (isCode || headingAt(text, after - word.length)) break;
    head.push(word);
    end = after;
  }
  return { item: { kind: "page", number: Number(marker[1]), runningHead: head.join(" ") }, end };
}
