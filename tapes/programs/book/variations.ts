/** Reads the changes that a book suggests: lines to add, and edits that it spells out in a sentence. */

import type { NumberedLine } from "../../basic/lines.ts";
import type { PrintedLine } from "./line-reader.ts";
import type { Prose } from "./scan.ts";

export interface Edit {
  readonly line: number;
  readonly find: RegExp;
  readonly put: string;
}

/** With neither lines nor edits, it is an idea that the reader is left to carry out. */
export interface Suggestion {
  description: string;
  readonly lines: NumberedLine[];
  readonly edits: Edit[];
}

const SENTENCE_END = /(?<=[.!?:])\s+(?=[A-Z][a-z ])/;
const OPENING = /^(?:If|For|By|To|Try|You)\b/;
const VERB = /\b(?:[Cc]hang(?:e|ing)|[Rr]eplac(?:e|ing)|[Aa]lter(?:ing)?)\b/;
const LINE_NUMBERS = /\b[Ll]ines? (\d+(?:(?:,| and) \d+)*)/g;
/** A scrap of BASIC has no small letters, and the full stop that ends a sentence is no part of it. */
const CODE = String.raw`[A-Z\d$%*/+=<>().-]*[A-Z\d$%)](?![a-z])`;
const IN_LINE = String.raw`(?: in line \d+)?`;
const NEW_VALUE = new RegExp(String.raw`value of ([A-Z]\w*)${IN_LINE} to (-?[\d.]*\d)`, "g");
const NEW_RANGE = new RegExp(String.raw`(${CODE} to \d+)${IN_LINE} into (${CODE} to \d+)`, "g");
const NEW_TEXT = new RegExp(
  String.raw`(?<=(?:${VERB.source}|and) )(${CODE})${IN_LINE} (?:to|into|by|with) (${CODE})`,
  "g",
);

export function readSuggestions(parts: readonly (Prose | PrintedLine)[]): Suggestion[] {
  const suggestions: Suggestion[] = [];
  /** The sentences since the last suggestion. */
  let said: string[] = [];
  let continues = false;
  const begin = (): Suggestion => {
    // The first sentences after one suggestion may still be about it.
    const opening = suggestions.length > 0 ? said.findIndex((sentence) => OPENING.test(sentence)) : 0;
    const suggestion = { description: said.slice(Math.max(0, opening)).join(" "), lines: [], edits: [] };
    suggestions.push(suggestion);
    said = [];
    return suggestion;
  };

  parts.forEach((part, index) => {
    if (part.kind === "line") {
      const open = parts[index - 1]?.kind === "line" ? suggestions.at(-1) : undefined;
      (open ?? begin()).lines.push({ number: part.number, body: part.body });
      return;
    }
    const sentences = part.text.split(SENTENCE_END);
    sentences.forEach((sentence, position) => {
      said.push(sentence);
      const edits = editsIn(sentence, said.join(" "));
      const leadsToLines = position === sentences.length - 1 && parts[index + 1]?.kind === "line";
      continues = /^Also\b/.test(sentence) || (continues && edits.length > 0);
      if (continues) {
        suggestions.at(-1)?.edits.push(...edits);
        said = [];
      } else if (edits.length > 0) {
        begin().edits.push(...edits);
      } else if (!leadsToLines && VERB.test(sentence) && sentence.search(LINE_NUMBERS) >= 0) {
        begin();
      }
    });
  });
  return suggestions;
}

/** The listing with the edits made; undefined if a line is missing or does not hold what the book says it does. */
export function applyEdits(
  listing: readonly NumberedLine[],
  edits: readonly Edit[],
): readonly NumberedLine[] | undefined {
  let lines = listing;
  for (const { line, find, put } of edits) {
    const target = lines.find(({ number, body }) => number === line && find.test(body));
    if (!target) return undefined;
    lines = lines.map((each) => (each === target ? { ...each, body: each.body.replace(find, () => put) } : each));
  }
  return lines;
}

/** `context` ends with the sentence. The lines meant are the last that it names. */
function editsIn(sentence: string, context: string): Edit[] {
  if (!VERB.test(sentence)) return [];
  // Edits may be set out one under another, with no full stop between them.
  const clauses = sentence.split(/ (?=In lines? \d)/);
  return clauses.flatMap((clause) => {
    const named = [...(clauses.length > 1 ? clause : context).matchAll(LINE_NUMBERS)].at(-1)?.[1] ?? "";
    const lines = (named.match(/\d+/g) ?? []).map(Number);
    return lines.flatMap((line) => changesIn(clause).map((change) => ({ line, ...change })));
  });
}

function changesIn(clause: string): Omit<Edit, "line">[] {
  const values = [...clause.matchAll(NEW_VALUE)];
  if (values.length > 0) {
    return values.map(([, name, value]) => ({
      find: new RegExp(String.raw`\b${name}=-?[\d.]+`),
      put: `${name}=${value}`,
    }));
  }
  const ranges = [...clause.matchAll(NEW_RANGE)];
  return (ranges.length > 0 ? ranges : [...clause.matchAll(NEW_TEXT)]).map(([, from = "", to = ""]) => {
    const escaped = from.toUpperCase().replace(/[$*+().]/g, "\\$&");
    // A writer may leave out the name the second time: "T=5 to =4".
    const name = to.startsWith("=") ? from.split("=")[0] : "";
    return { find: new RegExp(String.raw`(?<![\w.])${escaped}(?![\w.])`), put: name + to.toUpperCase() };
  });
}
