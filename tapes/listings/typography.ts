// Undoes what word processors, web pages and typesetters do to a listing.

import type { Place } from "../basic/listing-error.ts";
import type { TracedText } from "./traced-text.ts";

interface Substitution {
  /** What the user is told was changed; nothing where no one could see the difference. */
  readonly what?: string;
  readonly characters: RegExp;
  readonly plain: (character: string) => string;
  /** In a string it is meant as it looks, so it stays and is reported. */
  readonly isForCode?: boolean;
}

const SIGNS: Record<string, string> = { "≤": "<=", "≥": ">=", "≠": "<>", "×": "*", "÷": "/" };
const CURLY_QUOTES = /[“”„‟″«»]/;

const SUBSTITUTIONS: readonly Substitution[] = [
  { what: "curly quotes", characters: CURLY_QUOTES, plain: () => '"' },
  { what: "curly apostrophes", characters: /[‘’‚‛′´]/, plain: () => "'" },
  { what: "dashes", characters: /[\u2010-\u2015\u2212]/, plain: () => "-" },
  { what: "mathematical signs", characters: /[≤≥≠×÷]/, plain: (sign) => SIGNS[sign], isForCode: true },
  {
    what: "ellipses, ligatures and wide letters",
    characters: /[…\ufb00-\ufb06\uff01-\uff5e]/,
    plain: (character) => character.normalize("NFKC"),
  },
  { characters: /[\t\p{Zs}]/u, plain: () => " " },
  { characters: /↑/, plain: () => "^" },
  // Soft hyphens, joiners, and marks of direction and byte order.
  { characters: /\p{Cf}/u, plain: () => "" },
];

/** Curly quotes that open and close inside a straight-quoted string are a quotation, not the string's ends. */
const QUOTATION = /“[^"“”]*”[^"]*"/y;

/** The row in plain characters. `changed` is told of each substitution that the user might care about. */
export function plainRow(row: TracedText, changed: (what: string, place: Place) => void): TracedText {
  if (/^[ -~]*$/.test(row.text)) return row;
  let text = "";
  const places: Place[] = [];
  let opener = "";
  let isInQuotation = false;
  row.text.split("").forEach((character, index) => {
    QUOTATION.lastIndex = index;
    isInQuotation ||= opener === '"' && QUOTATION.test(row.text);
    const rule = SUBSTITUTIONS.find(({ characters }) => characters.test(character));
    const applies = rule && !(rule.isForCode && opener) && !(isInQuotation && CURLY_QUOTES.test(character));
    const plain = applies ? rule.plain(character) : character;
    if (applies && rule.what) changed(rule.what, row.places[index]);
    if (plain === '"') opener = opener ? "" : character;
    if (character === "”") isInQuotation = false;
    text += plain;
    places.push(...Array.from(plain.split(""), () => row.places[index]));
  });
  return { text, line: row.line, places };
}
