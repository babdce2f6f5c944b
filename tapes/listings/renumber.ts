import { dialectFor } from "../basic/dialects.ts";
import { NO_LINE_NUMBER } from "../basic/lines.ts";
import { ListingError } from "../basic/listing-error.ts";
import { parseListing, type ProgramLine } from "../basic/syntax/program.ts";
import type { Token } from "../basic/syntax/tokens.ts";
import type { Target } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import { type Listing, type ListingOptions, traceListing } from "./read-listing.ts";
import type { Edit } from "./rewrite.ts";

export interface RenumberOptions extends ListingOptions {
  readonly start?: number;
  readonly step?: number;
}

export interface Renumbered {
  readonly text: string;
  /** Each names a line, by its new number, that may depend on the old ones. */
  readonly warnings: string[];
}

/** A number in a line that names another line. */
interface Reference {
  readonly from: number;
  readonly to: number;
  readonly value: number;
  /** What it stands for if there is no such line. A jump's meaning then depends on the dialect. */
  readonly ifMissing: "jump" | "next line" | "last line" | "nothing";
}

const STEPS = [10, 5, 2, 1];

/** By the comparison, with ERL on its left. */
const ERL_BOUNDS: Record<string, Reference["ifMissing"] | undefined> = {
  "=": "nothing",
  "<>": "nothing",
  "<": "next line",
  ">=": "next line",
  ">": "last line",
  "<=": "last line",
};

function refuse(listing: Listing, { row }: ProgramLine, index: number, reason: string): never {
  throw new ListingError(listing.locate({ line: row.line, column: row.bodyStart + index + 1 }), reason);
}

function isWhole({ kind, text }: Token): boolean {
  return kind === "number" && /^\d+$/.test(text);
}

function isArithmetic(token: Token | undefined): boolean {
  return /^([-+*/^]|DIV|MOD)$/.test(token?.text ?? "");
}

/** Throws where renumbering would break the program. */
function jumpsIn(line: ProgramLine, listing: Listing): Reference[] {
  if (line.fault)
    refuse(listing, line, line.fault.token?.from ?? line.body.length, `${line.fault.reason}; mend it first`);
  const found = line.statements.flatMap(({ operands }) => operands).filter(({ isLineNumber }) => isLineNumber);
  const computed = found.find(({ from, to }) => !/^[\d ]+$/.test(line.body.slice(from, to)));
  if (computed)
    refuse(listing, line, computed.from, "this jump is worked out as the program runs, so it cannot be renumbered");
  return found.map(({ from, to, value = 0 }) => ({ from, to, value, ifMissing: "jump" }));
}

/** The number with which the ERL at `index` is compared, if it is that simple. */
function comparedWithErl(tokens: readonly Token[], index: number): Reference[] {
  for (const side of [1, -1]) {
    const [before, sign, number, after] = [-1, 1, 2, 3].map((step): Token | undefined => tokens[index + side * step]);
    const comparison =
      side > 0 || sign?.text === "<>" ? sign?.text : sign?.text.replace(/[<>]/, (half) => (half === "<" ? ">" : "<"));
    const ifMissing = ERL_BOUNDS[comparison ?? ""];
    if (ifMissing && number && isWhole(number) && !isArithmetic(before) && !isArithmetic(after)) {
      return [{ from: number.from, to: number.to, value: Number(number.text), ifMissing }];
    }
  }
  return [];
}

/** The numbers after LIST, DEL and SAVE's LINE, which are no jumps but name lines all the same. */
function namedAfter(tokens: readonly Token[], index: number): Reference[] {
  const isAutostart = tokens[index].text === "LINE" && tokens.slice(0, index).some(({ text }) => text === "SAVE");
  if (!isAutostart && !/^(L?LIST|DEL|EDIT)$/.test(tokens[index].text)) return [];
  const end = tokens.findIndex((token, place) => place > index && !isWhole(token) && token.text !== "-");
  const range = tokens.slice(index + 1, end < 0 ? undefined : end);
  return range.flatMap((token, place) => {
    const ifMissing = range[place - 1]?.text === "-" ? "last line" : "next line";
    return isWhole(token) ? { from: token.from, to: token.to, value: Number(token.text), ifMissing } : [];
  });
}

function mentionsIn({ tokens }: ProgramLine): Reference[] {
  return tokens.flatMap(({ kind, text }, index) => {
    if (kind !== "keyword") return [];
    return text === "ERL" ? comparedWithErl(tokens, index) : namedAfter(tokens, index);
  });
}

/** It does more with ERL than print it or compare it with a number. */
function keepsErl({ tokens }: ProgramLine): boolean {
  return tokens.some(({ kind, text }, index) => {
    if (kind !== "keyword" || text !== "ERL" || comparedWithErl(tokens, index).length > 0) return false;
    const before = tokens[index - 1];
    return (
      isArithmetic(tokens[index + 1]) ||
      !(before?.kind === "string" || /^(PRINT|STR\$|[;,'])$/.test(before?.text ?? ""))
    );
  });
}

/** Subroutines that are called at 1100 may begin at 1000. */
function highestClearOf(jumps: readonly Reference[], last: number): number {
  return jumps.reduce(
    (highest, { value }) =>
      value > last ? Math.min(highest, Math.max(last + 1, value - (value % 1000)) - 1) : highest,
    Infinity,
  );
}

function chooseStep(count: number, highest: number, { start = 10, step: given }: RenumberOptions): number {
  const fits = (step: number): boolean => start + (count - 1) * step <= highest;
  const step = given ?? STEPS.find(fits) ?? 1;
  if (!Number.isInteger(start) || !Number.isInteger(step) || start < 0 || step < 1) {
    throw new InputError("renumbering needs a whole first number and a whole step of 1 or more");
  }
  if (!fits(step)) throw new InputError(`these lines must end by ${highest}; start lower, or take a smaller step`);
  return step;
}

/**
 * Gives the lines new numbers, and every jump with them, in the text as it was written. Jumps past the last line, such
 * as a master program's calls to its subroutines, stay as they are, and the new numbers stay clear of them. Throws an
 * InputError rather than change what the program does.
 */
export function renumberListing(source: string, target: Target, options: RenumberOptions = {}): Renumbered {
  const listing = traceListing(source, target, options);
  const unread = listing.findings.at(0);
  if (unread) throw new ListingError({ line: unread.line, column: unread.column }, `${unread.message}; mend it first`);
  const dialect = dialectFor(listing.target ?? target);
  const lines = parseListing(listing.text, dialect);
  const lost = listing.text.split("\n").findIndex((row) => /^[^\d{]/.test(row));
  if (lost >= 0) throw new ListingError(listing.locate({ line: lost + 1, column: 1 }), NO_LINE_NUMBER);
  const numbers = [...new Set(lines.map(({ number }) => number))].sort((a, b) => a - b);
  const jumps = lines.map((line) => jumpsIn(line, listing));
  const { start = 10 } = options;
  const highest = Math.min(dialect.highestLineNumber, highestClearOf(jumps.flat(), numbers.at(-1) ?? 0));
  const step = chooseStep(numbers.length, highest, options);
  const newNumbers = new Map(numbers.map((number, index) => [number, start + index * step]));

  const edits: Edit[] = [];
  const warnings: string[] = [];
  lines.forEach((line, place) => {
    const { row } = line;
    const warn = (reason: string): number => warnings.push(`line ${newNumbers.get(line.number)} ${reason}`);
    const change = (from: number, to: number, old: number): number =>
      edits.push({ line: row.line, column: from + 1, length: to - from, replacement: String(newNumbers.get(old)) });
    change(row.start, row.bodyStart, line.number);
    if (keepsErl(line)) warn("uses ERL, so check any line numbers that its value is compared with");
    const mentions = mentionsIn(line).filter(({ from }) => !jumps[place].some((jump) => jump.from === from));
    for (const { from, to, value, ifMissing } of [...jumps[place], ...mentions]) {
      let meant: number | undefined = value;
      if (!newNumbers.has(value)) {
        meant =
          ifMissing === "last line"
            ? numbers.findLast((number) => number < value)
            : numbers.find((number) => number > value);
        if (ifMissing === "jump" && meant !== undefined && !dialect.grammar.habits.has("jumps to next line")) {
          refuse(listing, line, from, `there is no line ${value}; mend this jump first`);
        }
        // ERL is 0 after an error outside the program.
        if (ifMissing !== "jump" && value === 0) continue;
        if (ifMissing === "nothing") meant = undefined;
      }
      if (meant !== undefined) change(row.bodyStart + from, row.bodyStart + to, meant);
      else if (ifMissing !== "jump") warn(`mentions line ${value}, which was not there, so that number is unchanged`);
    }
  });
  // Printed checksums would no longer hold.
  const text = listing.rewrite(edits);
  const isSound = traceListing(text, target, options).findings.length === 0;
  return { text: isSound ? text : traceListing(listing.text, target, options).rewrite(edits), warnings };
}

/** The same, for a caller that wants only the text. */
export function renumber(source: string, target: Target, options: RenumberOptions = {}): string {
  return renumberListing(source, target, options).text;
}
