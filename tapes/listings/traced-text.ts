import type { Place } from "../basic/listing-error.ts";

/** Where one character came from. Reading hands these on whole, so a scan's can also carry a page and a box. */
export interface Origin extends Place {
  /** How many characters it stands for there, if not one. Those that reading supplied stand for none. */
  readonly length?: number;
}

/** A stretch of one row. */
export interface Span extends Place {
  readonly length: number;
}

/** Text that remembers where each of its characters stood in the user's file. */
export interface TracedText {
  readonly text: string;
  /** The line of the file on which it begins. */
  readonly line: number;
  /** One for each UTF-16 unit of `text`. */
  readonly places: readonly Origin[];
}

/** Any system's line end, among them the BBC's own LF CR. */
export const ANY_LINE_END = /\r{0,2}\n(?:\r(?![\r\n]))?|[\r\v\x85\u2028\u2029]/;

export function traceLines(text: string): TracedText[] {
  return text.split(ANY_LINE_END).map((row, index) => ({
    text: row,
    line: index + 1,
    places: Array.from({ length: row.length }, (_, column) => ({ line: index + 1, column: column + 1 })),
  }));
}

export function slice({ text, line, places }: TracedText, from: number, to?: number): TracedText {
  return { text: text.slice(from, to), line, places: places.slice(from, to) };
}

export function split(traced: TracedText, separator: string): TracedText[] {
  if (!traced.text.includes(separator)) return [traced];
  let from = 0;
  return traced.text.split(separator).map((part) => {
    const start = from;
    from += part.length + separator.length;
    return slice(traced, start, start + part.length);
  });
}

export function trim(traced: TracedText): TracedText {
  const { text } = traced;
  return slice(traced, text.length - text.trimStart().length, text.trimEnd().length);
}

/** Where a character stood; past the end, just after the last one. */
export function placeAt({ places, line }: TracedText, index: number): Place {
  const place = places.at(index);
  if (place) return { line: place.line, column: place.column };
  const last = places.at(-1) ?? { line, column: 0 };
  return { line: last.line, column: last.column + (last.length ?? 1) };
}

/** The stretches of the file that some characters came from: one for each row, and always at least one. */
export function spansOf(traced: TracedText, from: number, to: number): Span[] {
  const spans = [{ ...placeAt(traced, from), length: 0 }];
  for (const { line, column, length = 1 } of traced.places.slice(from, to)) {
    const last = spans[spans.length - 1];
    if (line === last.line) last.length = Math.max(last.length, column + length - last.column);
    else spans.push({ line, column, length });
  }
  return spans;
}

/** Text that the file does not have, but would have at `place`. */
export function supplied(text: string, place: Place): TracedText {
  return { text, line: place.line, places: new Array<Origin>(text.length).fill({ ...place, length: 0 }) };
}

export function join(first: TracedText, glue: string, second: TracedText): TracedText {
  return {
    text: first.text + glue + second.text,
    line: first.line,
    places: first.places.concat(supplied(glue, placeAt(first, first.text.length)).places, second.places),
  };
}

/** Each character of a replacement stands for the whole of its match. `pattern` is global. */
export function replace(traced: TracedText, pattern: RegExp, replacer: (match: RegExpExecArray) => string): TracedText {
  const places: Origin[][] = [];
  let text = "";
  let done = 0;
  for (const match of traced.text.matchAll(pattern)) {
    const replacement = replacer(match);
    if (replacement === match[0]) continue;
    const end = match.index + match[0].length;
    const origin = { ...traced.places[match.index], ...spansOf(traced, match.index, end)[0] };
    places.push(traced.places.slice(done, match.index), new Array<Origin>(replacement.length).fill(origin));
    text += traced.text.slice(done, match.index) + replacement;
    done = end;
  }
  if (places.length === 0) return traced;
  return { ...traced, text: text + traced.text.slice(done), places: [...places, traced.places.slice(done)].flat() };
}

export function textOf(lines: readonly TracedText[]): string {
  return lines.map(({ text }) => `${text}\n`).join("");
}
