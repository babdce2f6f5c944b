// What forums, mail programs, web pages and word processors wrap a listing in.

import { CLOSING_TAGS, ENTITY } from "../basic/foreign-marks.ts";
import { markBeforeNumber, withoutText } from "./clues.ts";
import type { Notes, Tell } from "./notes.ts";
import { replace, slice, spansOf, type TracedText } from "./traced-text.ts";

const OPENING_TAGS =
  /^ *(?:\[(?:code|pre|quote|tt|font|size|color|b|i)(?:[= ][^\]]*)?\]|<(?:pre|code|tt)(?: [^>]*)?>)+/i;
const QUOTATION_MARKS = /^(?:> ?)+/;
const HTML_TAG = /<\/[a-z]+\d?>|<br ?\/>|<br>$|<(a|p|div|span|font|img) (class|style|href|id|src|color|face)="/i;
const ENTITIES: Record<string, string> = {
  lt: "<",
  gt: ">",
  amp: "&",
  quot: '"',
  apos: "'",
  nbsp: " ",
  pound: "£",
  copy: "©",
};

function asPlainText(format: string): string {
  return `this is ${format}, not plain text; copy the listing out of it, or save it as plain text`;
}

/** Why a whole document cannot be read as a listing, if it is of a kind that only looks like text. */
export function documentFault(text: string): string | undefined {
  if (/^\s*\{\\rtf/.test(text)) return asPlainText("an RTF document");
  return /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)\b/i.test(text)
    ? asPlainText("an HTML page")
    : undefined;
}

export function refuseHtml(lines: readonly TracedText[], notes: Notes): void {
  for (const line of lines) {
    const tag = HTML_TAG.exec(withoutText(line.text));
    if (tag) return notes.refuse(spansOf(line, tag.index, tag.index + tag[0].length)[0], asPlainText("HTML"));
  }
}

function withoutTags(row: TracedText, tell: Tell): TracedText {
  if (/^`\d.*`$/.test(row.text)) return slice(row, 1, -1);
  const start = OPENING_TAGS.exec(row.text)?.[0].length ?? 0;
  const end = CLOSING_TAGS.exec(row.text)?.index ?? row.text.length;
  if (start === 0 && end === row.text.length) return row;
  tell(row.line, "has a forum's or a web page's tag, which was left out");
  return slice(row, start, end);
}

function characterOf(entity: string): string {
  const name = entity.slice(1, -1);
  return name.startsWith("#") ? String.fromCodePoint(Number(name.slice(1).replace("x", "0x"))) : ENTITIES[name];
}

/** A page that escapes one sign escapes all, so a bare < or & shows that an entity in a string is meant. */
function withoutEntities(rows: TracedText[], tell: Tell): TracedText[] {
  const entities = new RegExp(ENTITY, "g");
  const isInCode = rows.some(({ text }) => ENTITY.test(withoutText(text)));
  if (!isInCode && rows.some(({ text }) => /[<&]/.test(text.replace(entities, "")))) return rows;
  return rows.map((row) => {
    // Some pages escape twice.
    const once = replace(row, /&(?:amp;)+(?=\w+;|#\w+;)/g, () => "&");
    const read = replace(once, entities, ([entity]) => characterOf(entity));
    if (read !== row) tell(row.line, "has HTML's codes, such as &lt; and &amp;, which were read as their characters");
    return read;
  });
}

export function withoutMarkup(rows: TracedText[], tell: Tell): TracedText[] {
  return withoutEntities(
    rows.map((row) => withoutTags(row, tell)),
    tell,
  );
}

/** Leaves out a footnote's star or a prompt before a line's number, and the marks of a reply that quotes every row. */
export function withoutMarks(rows: TracedText[], tell: Tell): TracedText[] {
  const isQuoted = rows.some(({ text }) => /^>+ [> ]*\d+ /.test(text)) && rows.every(({ text }) => !/^ *\d/.test(text));
  return rows.map((row) => {
    const end = isQuoted ? (QUOTATION_MARKS.exec(row.text)?.[0].length ?? 0) : markBeforeNumber(row.text) + 1;
    if (end > 0) tell(row.line, `has ${row.text.trimStart()[0]} before its number, which was left out`);
    return end > 0 ? slice(row, end) : row;
  });
}
