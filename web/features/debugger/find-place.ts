import type { Place } from "../../../machines/debugger/program-text.ts";

type Range = readonly [from: number, to: number];

const indexesOf = (pattern: RegExp, text: string): number[] => [...text.matchAll(pattern)].map(({ index }) => index);
const squeezed = (text: string): string => text.replace(/\s/g, "").toLowerCase();

/** Where a place in a line as LIST shows it lies in that line as it was written, if they differ only in spacing and case. */
export function findExactly({ text, from, to }: Place, written: string): Range | undefined {
  if (squeezed(text) !== squeezed(written)) return undefined;
  const columns = indexesOf(/\S/g, written);
  const [first, end] = [from, to].map((column) => squeezed(text.slice(0, column)).length);
  return end > first ? [columns[first], columns[end - 1] + 1] : undefined;
}

/** The same through abbreviations and escapes: all between the same colons and commas, or failing that the whole line. */
export function findRoughly({ text, from, to }: Place, written: string): Range {
  const [listed, own] = [text, written].map((line) => indexesOf(/[:,]/g, line));
  const [before, upTo] = [from, to].map((column) => listed.filter((at) => at < column).length);
  const isAlike = listed.length === own.length;
  const [start, end] = isAlike ? [(own[before - 1] ?? -1) + 1, own[upTo] ?? written.length] : [0, written.length];
  const part = written.slice(start, end);
  return [end - part.trimStart().length, start + part.trimEnd().length];
}
