import { SPACE } from "./character-set.ts";
import type { Dialect } from "./dialect.ts";
import { originOf, type LineStore } from "./line-store.ts";
import { readRow } from "./lines.ts";
import { list, type Spelling } from "./list.ts";
import { Scanner, type Notation, type Piece } from "./scanner.ts";
import { storedBytes, tokenise } from "./tokenise.ts";

/** What differs from one BASIC to another. The rest of a Dialect follows from it. */
export interface DialectRules
  extends Notation, Omit<Dialect, "tokenise" | "list" | "originOf" | "scan" | "typedCodes"> {
  readonly store: LineStore;
  /** What LIST puts between a line's number and its body. */
  readonly numberGap: string;
  /** Keywords have keys of their own, so a line is typed as it is stored. */
  readonly typesTokens?: boolean;
  /** The ROM's tokeniser. */
  crunch(scanner: Scanner): void;
  /** The ROM's LIST, with escapes for the codes that have no character. */
  spell(body: readonly number[]): Spelling[];
}

function scan(body: string, rules: DialectRules): Piece[] {
  const scanner = new Scanner(body, rules);
  rules.crunch(scanner);
  return scanner.pieces;
}

function typedCodes(line: string, rules: DialectRules): number[] {
  const row = readRow(line);
  const number = [...row.text.slice(row.start, row.bodyStart)].map((digit) => digit.charCodeAt(0));
  const scanner = new Scanner(row.text.slice(row.bodyStart), rules);
  if (rules.typesTokens) rules.crunch(scanner);
  else scanner.copyRest();
  const typed = scanner.pieces.filter(({ kind }) => kind !== "hidden");
  const codes = storedBytes(typed, row);
  const runsOn = number.length > 0 && /\d/.test(String.fromCharCode(codes[0]));
  return [...number, ...(runsOn ? [SPACE] : []), ...codes];
}

export function defineDialect(rules: DialectRules): Dialect {
  const scanLine = (body: string): Piece[] => scan(body, rules);
  // A listing is tokenised to see that it can be stored, and at once again to store it.
  let last: { listing: string; origin?: number; program: Uint8Array } | undefined;
  return {
    ...rules,
    scan: scanLine,
    tokenise: (listing, origin) => {
      if (last === undefined || last.listing !== listing || last.origin !== origin) {
        last = { listing, origin, program: tokenise(listing, origin, rules, scanLine) };
      }
      return last.program.slice();
    },
    list: (program) => list(program, rules, scanLine),
    originOf: (program) => originOf(program, rules.store),
    typedCodes: (line) => typedCodes(line, rules),
  };
}
