/** Sorts an article into its listings' pieces and its sections of prose, however the columns were interleaved. */

import type { Note } from "../program.ts";
import type { Article } from "./articles.ts";
import type { PrintedLine } from "./line-reader.ts";
import { titleCase } from "./plain-text.ts";
import type { Prose } from "./scan.ts";

export interface Section {
  readonly heading: string;
  /** Lines appear only among variations. */
  readonly parts: (Prose | PrintedLine)[];
  /** How many pieces of listing came before its heading. */
  readonly piecesBefore: number;
}

/** Lines that were printed one after another, with nothing but a page break between them. */
export interface Piece {
  readonly lines: PrintedLine[];
  readonly page?: number;
  /** The last prose before it that was neither notes nor hints. */
  readonly preamble: string;
}

export const VARIATIONS = "Variations";
const INTRODUCTION = "Introduction";
const FOOTNOTE = "Footnote";
const FOOTNOTE_MARK = "* ";
const ASIDE = /^(?:Line Notes|Notes|Hints?|Variations)$/;
const CROSS_REFERENCE = /\s*\bAnswers? on page \d+\.?/g;
/** "Lines 100-120:" and the like. */
const LINE_NOTE = / (?=Lines? \d+(?:\s*[-&,]\s*\d+)*:)/g;

export function sortArticle(article: Article): { sections: Section[]; pieces: Piece[] } {
  const sorter = new Sorter();
  for (const item of article.items) {
    if (item.kind === "heading") sorter.takeHeading(item.name);
    else if (item.kind === "prose") sorter.takeProse(item.text.replace(CROSS_REFERENCE, "").trim());
    else if (item.kind === "line") sorter.takeLine(item);
    else sorter.turnPage(item.number);
  }
  return { sections: sorter.sections.filter(({ parts }) => parts.length > 0), pieces: sorter.pieces };
}

class Sorter {
  readonly sections: Section[] = [];
  readonly pieces: Piece[] = [];
  /** A listing that breaks into a column of prose does not end it: what follows the listing carries on here. */
  private section = this.open(INTRODUCTION);
  private page: number | undefined = undefined;
  private preamble = "";
  private last: "listing heading" | "listing" | "variation" | "other" = "other";

  turnPage(number: number): void {
    this.page = number;
    // Lines at the top of a page carry on the listing, unless the last page promised or began a variation's.
    const part = this.section.parts.at(-1);
    if (this.last === "variation" && part?.kind === "prose" && !part.text.endsWith(":")) this.last = "other";
  }

  takeHeading(name: string): void {
    this.last = name === "LISTING" ? "listing heading" : "other";
    if (name === "LISTING") return;
    this.section = this.open(name.startsWith("VARIATION") ? VARIATIONS : titleCase(name));
    if (!ASIDE.test(this.section.heading)) this.preamble = "";
  }

  takeProse(text: string): void {
    const { last, section } = this;
    const isCaption = last === "listing heading" && !/[a-z]/.test(text);
    this.last = "other";
    if (isCaption || text === "") return;
    if (last === "listing" && text.startsWith(FOOTNOTE_MARK)) {
      this.open(FOOTNOTE).parts.push({ kind: "prose", text: text.slice(FOOTNOTE_MARK.length) });
      return;
    }
    section.parts.push({ kind: "prose", text });
    if (section.heading === VARIATIONS) this.last = "variation";
    if (!ASIDE.test(section.heading)) this.preamble = last === "listing" ? text : `${this.preamble} ${text}`.trim();
  }

  takeLine(line: PrintedLine): void {
    if (this.last === "variation") {
      this.section.parts.push(line);
      return;
    }
    const piece = this.last === "listing" ? this.pieces.at(-1) : undefined;
    if (piece && !startsAfresh(line, piece.lines)) piece.lines.push(line);
    else this.pieces.push({ lines: [line], page: this.page, preamble: this.preamble });
    this.last = "listing";
  }

  private open(heading: string): Section {
    const section = { heading, parts: [], piecesBefore: this.pieces.length };
    this.sections.push(section);
    return section;
  }
}

/** A number that merely falls back may be a misprint, or come from the next column. */
function startsAfresh(line: PrintedLine, before: readonly PrintedLine[]): boolean {
  const limit = /^REM/i.test(line.body) ? before[before.length - 1] : before[0];
  return line.number <= limit.number;
}

/** A section as the reader would see it, with a row for each line note and each line of BASIC. */
export function noteOf({ heading, parts }: Section): Note {
  const text = parts.reduce((before, part, index) => {
    if (part.kind === "line") return `${before}\n${part.number} ${part.body}`;
    if (parts[index - 1]?.kind === "line") return `${before}\n${part.text}`;
    return /[a-z]-$/.test(before) ? before.slice(0, -1) + part.text : `${before} ${part.text}`;
  }, "");
  return { heading, text: text.replace(LINE_NOTE, "\n").trim() };
}
