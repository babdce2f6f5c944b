import type { Piece } from "./scanner.ts";
import type { Grammar } from "./syntax/grammar.ts";

/** One BASIC: how its ROM stores programs, and its character set. */
export interface Dialect {
  readonly name: string;
  /** The most codes that the machine's editor takes in one line, line number included. */
  readonly longestTypedLine: number;
  /** The most bytes that a stored line can hold, between its header and its end. */
  readonly longestStoredLine: number;
  readonly highestLineNumber: number;
  /** As the ROM lists them. */
  readonly keywords: readonly string[];
  /** What small letters can be outside strings and remarks: keywords and names alike, names only, or neither. */
  readonly smallLetters: "keywords" | "names" | "nothing";
  readonly grammar: Grammar;
  /** The escape for a letter typed with SHIFT, on a machine where that gives a graphic rather than a capital. */
  shifted?(letter: string): string;
  /**
   * The bytes that the ROM would hold after this listing was typed, end marker included. `origin` is the address
   * of the first byte, for dialects that link their lines; it defaults to the listing's own {origin}, and then to
   * the unexpanded machine's. Throws a ListingError, which names the line and column.
   */
  tokenise(listing: string, origin?: number): Uint8Array;
  /** Text that tokenises back to the same bytes, with escapes for whatever text cannot show. */
  list(program: Uint8Array): string;
  /** The address for which a stored program's lines are linked. Undefined where lines have no links. */
  originOf(program: Uint8Array): number | undefined;
  /** How the ROM divides up what follows a line number. It never throws: a piece that it cannot store has a fault. */
  scan(body: string): Piece[];
  /**
   * What a person types to enter one line or direct command, as character codes and without Enter. On the Spectrum
   * a keyword is one code.
   */
  typedCodes(line: string): number[];
  /** A character code as Unicode text; empty for a control code. */
  characterOf(code: number): string;
  /** How a listing writes any code. */
  byteEscape(byte: number): string;
  /** The code of a Unicode character, if the machine has it. */
  codeOf(character: string): number | undefined;
}
