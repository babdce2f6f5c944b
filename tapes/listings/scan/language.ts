// How likely each character is to come next: in BASIC at large, and on the page in hand.
import counts from "./language.json" with { type: "json" };
import { type Mode, modeAfter } from "./statements.ts";

/** A run of characters, led by the letter of its table, and how often it was seen. */
export type Counts = Record<string, number>;

export const LINE_START = "\n";
export const LINE_END = "\n";
const CONTEXT = 4;
const PAGE_CONTEXT = 5;
const TABLES: Record<Mode, string> = { code: "c", data: "d", string: "t", remark: "t", "data string": "t" };

/** One digit is as likely as another, except that numbers are often round. */
function general(text: string): string {
  return text.replace(/[1-9]/g, "9");
}

/** Calls `visit` for each character of a line, spaces aside and in capitals, with what came before it. */
function eachCharacter(line: string, visit: (table: string, before: string, character: string) => void): void {
  let mode: Mode = "code";
  let recent = LINE_START;
  for (const character of line.replaceAll(" ", "").toUpperCase() + LINE_END) {
    visit(TABLES[mode], recent, character);
    recent = recentAfter(recent, character);
    mode = modeAfter(mode, recent);
  }
}

export function recentAfter(recent: string, character: string): string {
  return (recent + character).slice(-8);
}

/** Counts of what follows each context, smoothed by Witten and Bell's method. */
class Model {
  private readonly contexts = new Map<string, { total: number; next: Map<string, number> }>();

  add(context: string, character: string, count: number): void {
    const seen = this.contexts.get(context) ?? { total: 0, next: new Map<string, number>() };
    const times = (seen.next.get(character) ?? 0) + count;
    this.contexts.set(context, seen);
    seen.total += count;
    if (times > 0) seen.next.set(character, times);
    else seen.next.delete(character);
  }

  /** `caution` is how many sightings each different follower counts for, in favour of the shorter context. */
  refine(odds: number, context: string, character: string, caution: number): number {
    const seen = this.contexts.get(context);
    if (!seen?.total) return odds;
    const unseen = seen.next.size * caution;
    return ((seen.next.get(character) ?? 0) + unseen * odds) / (seen.total + unseen);
  }
}

const tail = (text: string, length: number): string => (length > 0 ? text.slice(-length) : "");

/** Makes language.json, for scripts/scan/count.ts. */
export function countLanguage(lines: Iterable<string>, rarest: number): Counts {
  const all = new Map<string, number>();
  for (const line of lines) {
    eachCharacter(general(line), (table, before, character) => {
      for (let length = 0; length <= Math.min(table === "c" ? CONTEXT : CONTEXT - 1, before.length); length++) {
        const key = table + tail(before, length) + character;
        all.set(key, (all.get(key) ?? 0) + 1);
      }
    });
  }
  return Object.fromEntries([...all].filter(([key, count]) => key.length <= 3 || count >= rarest).sort());
}

let basic: Model | undefined;

function basicModel(): Model {
  const model = new Model();
  for (const [key, count] of Object.entries(counts as Counts)) model.add(key.slice(0, -1), key.slice(-1), count);
  return model;
}

export class Language {
  private readonly basic = (basic ??= basicModel());
  private readonly page = new Model();

  /** Learns a line of the page, or with -1 forgets it, so that a line is never its own witness. */
  learn(line: string, count: 1 | -1): void {
    eachCharacter(line, (table, before, character) => {
      for (let length = 1; length <= Math.min(PAGE_CONTEXT, before.length); length++) {
        this.page.add(table + tail(before, length), character, count);
      }
    });
  }

  /** `before` and `character` are in capitals. */
  odds(mode: Mode, before: string, character: string): number {
    const table = TABLES[mode];
    const [context, next] = [general(before), general(character)];
    let odds = 0.01;
    for (let length = 0; length <= Math.min(CONTEXT, before.length); length++) {
      odds = this.basic.refine(odds, table + tail(context, length), next, 12);
    }
    if (next === "9") odds /= 9;
    // The page's names and phrases recur, but one number says little about the next.
    if (/\d$/.test(before) && /\d/.test(character)) return odds;
    let onPage = odds;
    for (let length = 1; length <= Math.min(PAGE_CONTEXT, before.length); length++) {
      onPage = this.page.refine(onPage, table + tail(before, length), character, 3);
    }
    return 0.3 * odds + 0.7 * onPage;
  }
}
