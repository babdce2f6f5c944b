// Searches for the likeliest edits that would make good BASIC of the text between two colons.

import type { Mention } from "../basic/syntax/cursor.ts";
import { parseLine, type ParsedLine } from "../basic/syntax/parser.ts";
import { mentionsOf } from "../basic/syntax/program.ts";
import type { Span } from "./finding.ts";
import { codeOf, COST, type Guess, type KindOfSlip } from "./guess.ts";
import { MISREADINGS } from "./misreadings.ts";
import { jumpsOf, type ParsedProgram } from "./parsed-program.ts";
import { OTHER_SLIPS, PLAIN_SLIPS } from "./slips.ts";

export interface Edit extends Guess {
  readonly isSafe: boolean;
}

/** How much more text may be parsed in trying guesses for a listing. One that needs more is for some other machine. */
export interface Budget {
  characters: number;
  /** The same for the searches that try every kind of slip. */
  wideSearches: number;
}

/** The text after some guesses. They are made from left to right, and their places are in the text as it was. */
interface Attempt {
  readonly text: string;
  readonly guesses: readonly Guess[];
  /** In `text`: where the last change ends, the first fault, and what parses but looks wrong. */
  readonly settled: number;
  readonly fault: Span | undefined;
  readonly doubts: readonly Span[];
  readonly parsed: ParsedLine;
  /** The lower, the likelier. */
  readonly score: number;
}

const PARSE_OVERHEAD = 20;
const BEAM = 4;
const MOST_GUESSES = 16;
const MOST_COSTLY_GUESSES = 2;
const COST_OF_DOUBT = 2;
/** A rival that scores within this of the best makes a guess unsafe. */
const MARGIN = { misreading: 0.4, other: 1.6 };

export function withEdits(text: string, edits: readonly Pick<Guess, "from" | "to" | "replacement">[]): string {
  return edits.reduceRight(
    (rest, { from, to, replacement }) => rest.slice(0, from) + replacement + rest.slice(to),
    text,
  );
}

/** Microsoft's BASICs run LE T=6 without a murmur, and set a variable called LE. */
export function isSpaced({ token }: Mention): boolean {
  return token.text.replace(/^(FN|PROC) /, "").includes(" ");
}

/** Names that nothing sets or nothing reads, and jumps to nowhere. */
function doubtsIn(parsed: ParsedLine, program: ParsedProgram): Span[] {
  const mentions = mentionsOf(parsed);
  const keysOf = (isRead: boolean): string[] =>
    mentions.filter(({ role }) => (role === "read") === isRead).map((mention) => program.keyOf(mention));
  const [read, given] = [keysOf(true), keysOf(false)];
  const names = mentions.flatMap((mention) => {
    const key = program.keyOf(mention);
    const isLoose =
      (program.isUnknown(mention) && !given.includes(key)) || (program.isUnused(mention) && !read.includes(key));
    const isOdd = isSpaced(mention) && (isLoose || program.dialect.grammar.habits.has("ignores spaces"));
    return [isLoose, isOdd].filter(Boolean).map(() => mention.token);
  });
  const jumps = parsed.statements
    .flatMap(jumpsOf)
    .filter(({ value }) => value !== undefined && !program.isTarget(value));
  return [...names, ...jumps];
}

function commonEnding(a: string, b: string): number {
  let count = 0;
  while (count < Math.min(a.length, b.length) && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

class Search {
  readonly start: Attempt;
  readonly attempts = new Map<string, Attempt>();
  private readonly program: ParsedProgram;
  private readonly budget: Budget;
  private readonly wasMisread: boolean;

  constructor(text: string, program: ParsedProgram, budget: Budget, wasMisread: boolean) {
    this.program = program;
    this.budget = budget;
    this.wasMisread = wasMisread;
    this.start = this.attempt(text, [], 0);
  }

  /** Those that parse, and are better than what was written. The likeliest is first. */
  get solutions(): Attempt[] {
    const { start } = this;
    const found = [...this.attempts.values()].filter(
      ({ fault, doubts }) => !fault && (start.fault || doubts.length < start.doubts.length),
    );
    return found.sort((a, b) => a.score - b.score);
  }

  run(kinds: readonly KindOfSlip[]): void {
    const seen = new Set([this.start.text]);
    let beam = [this.start];
    for (let depth = 0; depth < MOST_GUESSES && beam.length > 0; depth++) {
      const next = beam
        .flatMap((attempt) => this.extend(attempt, kinds))
        .sort((a, b) => a.score - b.score)
        .filter(({ text }) => !seen.has(text) && seen.add(text));
      for (const attempt of next) if (!this.attempts.has(attempt.text)) this.attempts.set(attempt.text, attempt);
      // What is merely doubtful in a faulty clause waits until the whole program has been mended, and more is known.
      beam = next
        .filter(({ fault, doubts, settled }) => (fault ? fault.to >= settled : !this.start.fault && doubts.length > 0))
        .sort((a, b) => this.promise(a) - this.promise(b))
        .slice(0, BEAM);
    }
  }

  /** How much is left from the fault on. */
  unread({ text, fault }: Attempt): number {
    return fault ? text.length - fault.from + 1 : 0;
  }

  /** Getting the parser further counts for something, but a costly guess can do that by chance. */
  private promise(attempt: Attempt): number {
    const cost = attempt.guesses.reduce((sum, guess) => sum + guess.cost, 0);
    return 2 * cost + attempt.doubts.length + this.unread(attempt) / 4;
  }

  private attempt(text: string, guesses: readonly Guess[], settled: number): Attempt {
    this.budget.characters -= text.length + PARSE_OVERHEAD;
    const parsed = parseLine(text, this.program.dialect);
    const found = parsed.statements.find((statement) => statement.fault)?.fault;
    const fault = found && (found.token ?? { from: text.length, to: text.length });
    const doubts = doubtsIn(parsed, this.program);
    // Of two words in which one change can be shown, the longer is the one to show.
    const score = guesses.reduce(
      (sum, { cost, from, to }) => sum + cost - (to - from) / 1000,
      doubts.length * COST_OF_DOUBT,
    );
    return { text, guesses, settled, fault, doubts, parsed, score };
  }

  private extend(attempt: Attempt, kinds: readonly KindOfSlip[]): Attempt[] {
    if (this.budget.characters <= 0) return [];
    const { text, guesses, settled, fault, doubts, parsed } = attempt;
    const { tokens } = parsed;
    const wasMisread = this.wasMisread || guesses.some(({ isMisreading, trust }) => isMisreading && trust !== "offer");
    const clause = { program: this.program, text, tokens, code: codeOf(text, tokens), isFaulty: !!fault, wasMisread };
    const costly = guesses.filter(({ cost }) => cost >= COST.misspelt);
    const dearest = costly.length < MOST_COSTLY_GUESSES && costly.every(({ cost }) => cost < COST.misspelt + 1);
    const isAffordable = ({ cost }: Guess): boolean =>
      cost < COST.misspelt || costly.length === 0 || (dearest && cost === COST.misspelt);
    const couldHelp = ({ from, to }: Guess): boolean =>
      fault ? from <= fault.to : doubts.some((doubt) => from <= doubt.to && to >= doubt.from);
    return kinds
      .flatMap((kind) => kind(clause))
      .filter((guess) => guess.from >= settled && isAffordable(guess) && couldHelp(guess))
      .map((guess) => this.make(guess, attempt));
  }

  private make(guess: Guess, { text, guesses }: Attempt): Attempt {
    const shift = text.length - this.start.text.length;
    const placed = { ...guess, from: guess.from - shift, to: guess.to - shift };
    // The last guess gives up whatever of its unchanged ending this one needs.
    const earlier = guesses.map((each) => {
      const overlap = each.to - placed.from;
      return overlap > 0 ? { ...each, to: placed.from, replacement: each.replacement.slice(0, -overlap) } : each;
    });
    const unchanged = commonEnding(text.slice(guess.from, guess.to), guess.replacement);
    return this.attempt(
      withEdits(text, [guess]),
      [...earlier, placed],
      guess.from + guess.replacement.length - unchanged,
    );
  }

  /** Without this guess, the others leave a fault. */
  needs(guess: Guess, { guesses }: Attempt): boolean {
    const others = guesses.filter((other) => other !== guess);
    return this.attempt(withEdits(this.start.text, others), others, 0).fault !== undefined;
  }
}

/** Two guesses may make one change, and show it in longer or shorter words. */
function makes({ guesses }: Attempt, guess: Guess, text: string): boolean {
  return guesses.some((other) => withEdits(text, [other]) === withEdits(text, [guess]));
}

/** A clause that parses is right as it stands, unless it has something that nobody would write. */
function isSurelyDamaged(start: Attempt, { guesses }: Attempt, program: ParsedProgram): boolean {
  const setsSpacedName =
    program.dialect.grammar.habits.has("ignores spaces") &&
    mentionsOf(start.parsed).some((mention) => program.isUnused(mention) && isSpaced(mention));
  const misreadings = guesses.filter(({ isMisreading, trust }) => isMisreading && trust !== "offer");
  return !!start.fault || setsSpacedName || misreadings.length > 1 || guesses.some(({ trust }) => trust === "evident");
}

function judge(search: Search, [best, ...others]: readonly Attempt[], program: ParsedProgram): Edit[] {
  const { start } = search;
  const isDamaged = isSurelyDamaged(start, best, program);
  const edits = best.guesses.flatMap((guess): Edit[] => {
    const isNeeded = search.needs(guess, best) || (!start.fault && best.guesses.length === 1);
    if (start.fault && !isNeeded && guess.trust !== "evident") return [];
    const margin = guess.isMisreading ? MARGIN.misreading : MARGIN.other;
    const hasRival = others.some((other) => other.score <= best.score + margin && !makes(other, guess, start.text));
    const isTrusted = guess.trust === "evident" || (guess.trust === "if needed" && isDamaged && isNeeded);
    // A keyword that is spelt out of a neighbour's letters leaves the rest of that name unknown.
    const end = guess.from + guess.replacement.length;
    const leavesDoubt =
      guess.cost > COST.misspelt && best.doubts.some(({ from, to }) => from <= end && to >= guess.from);
    return [{ ...guess, isSafe: isTrusted && !hasRival && !leavesDoubt }];
  });
  // What makes sense only beside a doubtful guess is doubtful too.
  const isSure = edits.every(({ isSafe }) => isSafe) && (best.doubts.length === 0 || edits.length === 1);
  return edits.map((edit) => {
    const standsAlone = edit.trust === "evident" || (edit.isMisreading && edits.every(({ isSafe }) => isSafe));
    return { ...edit, isSafe: edit.isSafe && (isSure || !!standsAlone) };
  });
}

/** Where nothing mends the whole, the evident misreadings that get the parser furthest. */
function partialRepair(search: Search): Edit[] {
  const [best] = [...search.attempts.values()]
    .filter((attempt) => attempt.guesses.every(({ trust }) => trust === "evident"))
    .filter((attempt) => search.unread(attempt) < search.unread(search.start))
    .sort((a, b) => search.unread(a) - search.unread(b) || a.score - b.score);
  return best?.guesses.map((guess) => ({ ...guess, isSafe: true })) ?? [];
}

/** The likeliest edits, from left to right. There are none if nothing would make the text better. */
export function repair(text: string, program: ParsedProgram, budget: Budget, wasMisread: boolean): Edit[] {
  if (budget.characters <= 0) return [];
  const search = new Search(text, program, budget, wasMisread);
  const plain = [...MISREADINGS, ...PLAIN_SLIPS];
  search.run(plain);
  const [best] = search.solutions;
  const isMisread = best?.guesses.every(({ isMisreading, trust }) => isMisreading && trust !== "offer");
  const isWide = !isMisread && budget.wideSearches-- > 0;
  if (isWide) search.run([...plain, ...OTHER_SLIPS]);
  const { solutions } = search;
  // A search that was cut short may have missed a rival.
  const isComplete = budget.characters > 0 && (isMisread || isWide || best?.doubts.length === 0);
  if (solutions.length > 0)
    return judge(search, solutions, program).map((edit) => (isComplete ? edit : { ...edit, isSafe: false }));
  return search.start.fault ? partialRepair(search) : [];
}
