/** Takes out what an editor or a word processor does to a text, so that every copy of a book reads alike. */

const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const LINE_END = /\r\n?|[\v\f\u0085\u2028\u2029]/g;
const SHORT_DASH = /[\u2010-\u2013\u2212]/g;
const LONG_DASH = /[\u2014\u2015]/g;
/** A long dash that can only be a minus sign or a hyphen: before a figure, or inside an expression. */
const LONG_MINUS = /[\u2014\u2015](?=\d)|(?<=[A-Z\d)=(])[\u2014\u2015](?=[A-Z(](?![a-z]))/g;
const LONG_DASHED_PAGE = /(?<!\S)[\u2014\u2015](\d+)[\u2014\u2015](?!\S)/g;
/** A line end that a word wrapper put beside a hyphen, where the text had no space. */
const BREAK_AT_HYPHEN = /(?<=[a-z]-) *\n(?=[A-Z]?[a-z])|(?<=(?:[A-Z]|[."]-)-) *\n(?=[A-Za-z])|(?<=[."]) *\n(?=--\w)/g;
/** A line end beside a line number or after a whole keyword, where no word can have been cut. */
const WORD_BREAK = /\n\d{2,} [A-Z]{2}| (?:\d{2,}|THEN|IF|LET|PRINT|DATA)\n/;
const NARROWEST_FOLD = 20;
const FEWEST_FOLDED_LINES = 8;

export function plainText(text: string): string {
  const lines = text.replace(LINE_END, "\n").split("\n");
  return plainDashes(isFolded(lines) ? lines.join("") : joinCutWords(lines))
    .replace(INVISIBLE, "")
    .replace(/[\u201c-\u201f\u2033]/g, '"')
    .replace(/[\u2018-\u201b\u2032]/g, "'")
    .replace(/[\u2026\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[^\S\n]/g, " ")
    .replace(BREAK_AT_HYPHEN, "");
}

/** Prose on one line, with single spaces. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** "GAMES OF CHANCE" becomes "Games of Chance". */
export function titleCase(text: string): string {
  return text
    .toLowerCase()
    .replace(/(?<![\w'])(?:^|(?!(?:a|and|of|or|the)\b))[a-z]/g, (initial) => initial.toUpperCase());
}

/** Capitals and figures only, for comparing one spelling of a title with another. */
export function squeeze(text: string): string {
  return text.toUpperCase().replace(/[^A-Z\d]/g, "");
}

/** Whether the text was cut every so many characters, in mid-word if need be. */
function isFolded(lines: readonly string[]): boolean {
  const width = lines[0]?.length ?? 0;
  if (width < NARROWEST_FOLD || lines.length < FEWEST_FOLDED_LINES) return false;
  return lines.filter((line) => line.length === width).length >= 0.9 * (lines.length - 2);
}

/** A word wrapper has to cut a word that is wider than the page. */
function joinCutWords(lines: readonly string[]): string {
  const width = lines.reduce((widest, { length }) => Math.max(widest, length), 0);
  const isWrapped =
    lines.filter(({ length }) => length === width).length >= Math.max(FEWEST_FOLDED_LINES, lines.length / 20);
  const isCut = (line: string, next = ""): boolean =>
    line.length === width &&
    !WORD_BREAK.test(`${line}\n${next}`) &&
    width - 1 - line.lastIndexOf(" ") + `${next} `.indexOf(" ") > width;
  return lines.map((line, index) => (isWrapped && isCut(line, lines[index + 1]) ? line : `${line}\n`)).join("");
}

/** A long dash stands for two hyphens, unless it is the only dash that the text has. */
function plainDashes(text: string): string {
  const short = text.replace(SHORT_DASH, "-");
  if (!short.includes("-")) return short.replace(LONG_DASH, "-");
  return short.replace(LONG_DASHED_PAGE, "-$1-").replace(LONG_MINUS, "-").replace(LONG_DASH, "--");
}
