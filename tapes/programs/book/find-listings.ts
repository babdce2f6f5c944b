/** From a book's text to its listings as printed, each with what the pages say about it. */

import { type Article, splitArticles } from "./articles.ts";
import { readContents } from "./contents.ts";
import { joinPieces, type Listing, nameOf } from "./listings.ts";
import { mendPages } from "./pages.ts";
import { plainText, squeeze, titleCase } from "./plain-text.ts";
import type { Printed } from "./printed-program.ts";
import { scan } from "./scan.ts";
import { noteOf, type Section, sortArticle, VARIATIONS } from "./sections.ts";
import { restoreSpaces } from "./space-marks.ts";
import { readSuggestions } from "./variations.ts";

export interface Findings {
  readonly listings: Printed[];
  readonly doubts: string[];
  readonly wordsOfProse: number;
}

const LONGEST_ID = 10;
const LONGEST_DESCRIPTION = 280;

export function findListings(text: string): Findings {
  const doubts: string[] = [];
  const items = restoreSpaces(scan(plainText(text)), doubts);
  const contents = readContents(items);
  const ids = new Set<string>();
  const articles = splitArticles(mendPages(items, contents, doubts), contents);
  return {
    listings: articles.flatMap((article) => listingsIn(article, ids, doubts)),
    doubts,
    wordsOfProse: items.reduce((sum, item) => sum + (item.kind === "prose" ? item.text.split(" ").length : 0), 0),
  };
}

function listingsIn(article: Article, ids: Set<string>, doubts: string[]): Printed[] {
  const { sections, pieces } = sortArticle(article);
  // Lines whose start is lost, ahead of a whole listing, can only be what is left of a variation.
  const orphan = article.startLost && pieces.some(({ lines }) => nameOf(lines)) && !nameOf(pieces[0]?.lines ?? []);
  if (orphan) sections.unshift({ heading: VARIATIONS, parts: pieces.shift()?.lines ?? [], piecesBefore: 0 });
  const joined = joinPieces(pieces);
  const listings = joined.filter(({ lines }) => lines.length > 1);
  // Variations go with the listing before them, or else with the first.
  const ownerOf = ({ piecesBefore }: Section): Listing | undefined =>
    listings.find(({ lines }) => lines.includes(pieces[piecesBefore - 1]?.lines[0])) ?? listings[0];

  for (const { lines, page } of joined.filter(({ lines }) => lines.length === 1)) {
    doubts.push(`A line ${lines[0]?.number} stands alone${page ? ` on page ${page}` : ""}, and was left out.`);
  }
  return listings.map((listing) => {
    const name = nameOf(listing.lines);
    const id = uniqueId(name ?? article.title ?? "", ids);
    if (!name) doubts.push(`${id}: no REM names the listing that starts at line ${listing.lines[0]?.number}.`);
    if (listing.reordered) doubts.push(`${id}: its lines were not printed in order, and have been sorted.`);
    const title = titleOf(article, name ?? id, listings.length);
    return {
      id,
      title,
      description: describe(listing) || title,
      category: article.chapter,
      page: article.page ?? listing.page,
      notes: article.title || listings.length === 1 ? sections.map(noteOf) : [],
      lines: listing.lines.map(({ number, body }) => ({ number, body })),
      suggestions: sections
        .filter((section) => section.heading === VARIATIONS && ownerOf(section) === listing)
        .flatMap(({ parts }) => readSuggestions(parts)),
    };
  });
}

function uniqueId(name: string, taken: Set<string>): string {
  const stem = squeeze(name).slice(0, LONGEST_ID);
  let id = stem || "LISTING1";
  for (let count = 2; taken.has(id); count++) id = `${stem || "LISTING"}${count}`;
  taken.add(id);
  return id;
}

/** Listings that share an article are told apart by their own names, or by the figures in which those end. */
function titleOf({ title }: Article, name: string, sharing: number): string {
  if (!title) return titleCase(name);
  if (sharing === 1) return title;
  return /\D\d$/.test(name) ? `${title} ${name.at(-1)}` : `${title}: ${titleCase(name)}`;
}

/** As many of the opening sentences as are short enough together. */
function describe({ preamble }: Listing): string {
  if (preamble.length <= LONGEST_DESCRIPTION) return preamble;
  const opening = preamble.slice(0, LONGEST_DESCRIPTION);
  return /^.*[.!?]"?(?= )/.exec(opening)?.[0] ?? `${opening.replace(/\S*$/, "")}...`;
}
