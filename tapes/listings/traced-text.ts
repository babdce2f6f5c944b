import type { Place } from "../basic/listing-error.ts";

/** Text that remembers where each of its characters stood in the user's file. */
export interface TracedText {
  readonly text: string;
  /** The line of the file on which it begins. */
  readonly line: number;
  /** One for each UTF-16 unit of `text`. */
  readonly places: readonly Place[];
}

/** Any system's line end, among them the BBC's own LF CR. */
const ANY_LINE_END = /\r{0,2}\n(?:\r(?![\r\n]))?|[\r\v\x85\u2028\u2029]/;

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

export function trim(traced: TracedText): TracedText {
  const { text } = traced;
  return slice(traced, text.length - text.trimStart().length, text.trimEnd().length);
}

/** Where a character stood; past the end, just after the last one. */
export function placeAt({ places, line }: TracedText, index: number): Place {
  const last = places.at(-1) ?? { line, column: 0 };
  return places[index] ?? { line: last.line, column: last.column + 1 };
}

export function join(first: TracedText, glue: string, second: TracedText): TracedText {
  const gluePlaces = Array.from(glue, () => placeAt(first, first.text.length));
  return {
    text: first.text + glue + second.text,
    line: first.line,
    places: first.places.concat(gluePlaces, second.places),
  };
}

/** Each character of a replacement stands where the first of its match did. */
export function replace(traced: TracedText, pattern: RegExp, replacer: (match: string) => string): TracedText {
  const places: Place[][] = [];
  let done = 0;
  const text = traced.text.replace(pattern, (match, index: number) => {
    const replacement = replacer(match);
    if (replacement === match) return match;
    places.push(traced.places.slice(done, index), new Array<Place>(replacement.length).fill(traced.places[index]));
    done = index + match.length;
    return replacement;
  });
  return { text, line: traced.line, places: [...places, traced.places.slice(done)].flat() };
}
