/** Divides a book into articles: the pages that go under one title. */

import type { ContentsEntry } from "./contents.ts";
import type { PageBreak } from "./page-headings.ts";
import type { PagedItem } from "./pages.ts";
import { squeeze, titleCase } from "./plain-text.ts";

export interface Article {
  readonly title?: string;
  readonly chapter?: string;
  readonly page?: number;
  /** Its first pages are missing. */
  readonly startLost: boolean;
  readonly items: PagedItem[];
}

export function splitArticles(items: readonly PagedItem[], contents: readonly ContentsEntry[]): Article[] {
  let article: Article = { startLost: false, items: [] };
  const articles = [article];
  for (const item of items) {
    if (item.kind === "page" || item.kind === "lost") {
      const entry = contents.findLast(({ page }) => page <= item.number);
      const named = entry ?? (item.kind === "page" ? fromRunningHead(item) : undefined);
      const startLost = item.kind === "lost";
      if (startLost || (named && named.title !== article.title)) {
        article = { ...named, startLost, items: [] };
        articles.push(article);
      }
    }
    article.items.push(item);
    const subheading = item.kind === "page" ? afterTitle(item.runningHead, article.title) : "";
    if (subheading) article.items.push({ kind: "heading", name: subheading });
  }
  return articles;
}

function fromRunningHead({ runningHead, number }: PageBreak): ContentsEntry | undefined {
  const [title, chapter] = runningHead
    .split(":")
    .map((part) => titleCase(part.trim()))
    .reverse();
  return title ? { title, chapter, page: number } : undefined;
}

/** Capitals that go on past the title are a heading of their own. */
function afterTitle(runningHead: string, title: string | undefined): string {
  const words = runningHead.replace(/^.*: /, "").split(" ");
  const length = words.findIndex((_, index) => squeeze(words.slice(0, index + 1).join("")) === squeeze(title ?? ""));
  return length < 0 ? "" : words.slice(length + 1).join(" ");
}
