// The Spectrum has no tokeniser: each keyword is a key. So this decides, from where a word stands, whether the
// person who wrote it down would have pressed that key or spelt out a name. Then it adds what the ROM's syntax
// check adds: the hidden numbers.

import type { Scanner } from "../scanner.ts";
import { ENTER, isCommand, KEYWORDS, NUMBER_MARK, takesNothing, tokenOf } from "./keywords.ts";
import { nearestNumber, romNumber } from "./numbers.ts";

/** What the line has reached: the start of a statement, a place for a value, or the end of a value. */
type Expecting = "command" | "operand" | "operator";

const SPELLINGS = [...KEYWORDS, "RANDOMISE"].sort((a, b) => b.length - a.length);
const PATTERNS = SPELLINGS.map((spelling) => ({
  keyword: spelling.replace("ISE", "IZE"),
  pattern: new RegExp(spelling.replace("$", "\\$").replace(" ", " *"), "iy"),
}));
const BY_INITIAL = new Map(
  SPELLINGS.map(([initial]) => [initial, PATTERNS.filter(({ keyword }) => keyword.startsWith(initial))]),
);
const JOINING_WORDS = ["THEN", "TO", "STEP", "AND", "OR"];

const NAME = /[a-z][a-z0-9]*\$?/iy;
const REST_OF_NAME = /[a-z0-9]+/iy;
const DECIMAL = /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/iy;
const BINARY = /0x[0-9a-f]+|[01]*/iy;
const SPACES = / +/y;
const LETTER = /[a-z]/iy;
const DIGIT = /\d/y;
const ARGUMENT = / *[a-z0-9(".]| -\S/iy;
const END_OF_EDIT_LINE = [ENTER, 0x80];

class Cruncher {
  private readonly scanner: Scanner;
  private readonly addedCommands: readonly string[];
  private expecting: Expecting = "command";
  /** This statement's command is in small letters, so its other keywords probably are too. */
  private isInSmallLetters = false;
  private isInDefinition = false;
  /** The pieces that name DEF FN's parameters. */
  private readonly parameters: number[] = [];

  constructor(scanner: Scanner, addedCommands: readonly string[]) {
    this.scanner = scanner;
    this.addedCommands = addedCommands;
  }

  run(): void {
    while (!this.scanner.isDone) this.step();
    this.parameters.reverse().forEach((index) => this.reserveArgument(index));
  }

  private step(): void {
    const { scanner } = this;
    const { keyword, isLiteral } = scanner.glyph;
    if (keyword) return this.keyword(keyword, 1);
    if (isLiteral) return scanner.copy("literal", 1);
    if (scanner.character === " ") return this.spaces();
    const found = this.findKeyword();
    if (found) this.keyword(found.keyword, found.length);
    else this.value();
  }

  private value(): void {
    const { scanner } = this;
    const { character } = scanner;
    const name = scanner.peek(NAME);
    const digits = scanner.peek(DECIMAL);
    const follows = scanner.pieces.at(-1);
    this.expecting = "operator";
    if (character === '"') {
      scanner.copyString();
    } else if (name) {
      if (this.isInDefinition && /^[(,]$/.test(follows?.text ?? "")) this.parameters.push(scanner.pieces.length);
      scanner.copy("plain", name.length);
    } else if (digits && follows?.text === " ") {
      scanner.copy("plain", scanner.peek(REST_OF_NAME).length);
    } else if (digits) {
      this.number(digits, romNumber(digits));
    } else {
      scanner.copy("plain", 1);
      if (character !== ")") this.expecting = character === ":" ? "command" : "operand";
      if (/[):=]/.test(character)) this.isInDefinition = false;
    }
  }

  /** LIST supplies the spaces around keywords, so only those inside a name are kept: "high score". */
  private spaces(): void {
    const { scanner } = this;
    const count = scanner.peek(SPACES).length;
    const last = scanner.pieces.at(-1);
    // Without its space, "1 2" would be typed as 12.
    const followsName = last?.kind === "hidden" || (last?.kind === "plain" && /[a-z0-9]$/i.test(last.text));
    scanner.skip(count);
    if (followsName && scanner.peek(REST_OF_NAME) && !this.findKeyword()) {
      scanner.skip(-1);
      scanner.copy("plain", 1);
    }
  }

  private findKeyword(): { keyword: string; length: number } | undefined {
    for (const { keyword, pattern } of BY_INITIAL.get(this.scanner.character.toUpperCase()) ?? []) {
      const written = this.scanner.peek(pattern);
      if (written && this.meansKeyword(keyword, written)) return { keyword, length: written.length };
    }
    if (this.expecting !== "command") return undefined;
    const word = this.scanner.peek(NAME).toUpperCase();
    const keyword = this.addedCommands.find((command) => word.startsWith(command));
    return keyword === undefined ? undefined : { keyword, length: keyword.length };
  }

  private meansKeyword(keyword: string, written: string): boolean {
    const { scanner, expecting } = this;
    if (!/[A-Z]$/.test(keyword)) return true;
    if (expecting === "command" && isCommand(keyword)) return true;
    const runsOn = scanner.peek(LETTER, written.length) !== "";
    if (expecting === "operator" && JOINING_WORDS.includes(keyword)) {
      // After a name and a space, a longer word is more of the name: "GRAND TOTAL".
      const last = scanner.pieces.at(-1);
      return !runsOn || keyword === "THEN" || last?.kind !== "plain" || !/[a-z0-9 ]$/i.test(last.text);
    }
    if (runsOn) return false;
    if (written === written.toUpperCase()) return true;
    // In small letters, "len", "pi" and "in1" are good names.
    if (expecting !== "operand") return false;
    if (keyword === "TO" || keyword === "BIN") return this.isInSmallLetters || this.hasArgument(written);
    if (takesNothing(keyword)) return this.isInSmallLetters && !scanner.peek(DIGIT, written.length);
    return this.hasArgument(written) && (this.isInSmallLetters || !scanner.peek(DIGIT, written.length));
  }

  private hasArgument(written: string): boolean {
    const isJoined = this.scanner.peek(/ +(then|to|step|and|or)\b/iy, written.length) !== "";
    return !isJoined && this.scanner.peek(ARGUMENT, written.length) !== "";
  }

  private keyword(keyword: string, length: number): void {
    const { scanner } = this;
    if (this.expecting === "command") this.isInSmallLetters = /[a-z]/.test(scanner.peek(/../y));
    scanner.add("keyword", length, [tokenOf(keyword)], keyword);
    this.expecting = keyword === "THEN" ? "command" : takesNothing(keyword) ? "operator" : "operand";
    if (keyword === "DEF FN") this.isInDefinition = true;
    if (keyword === "REM") {
      if (scanner.character === " ") scanner.skip(1);
      scanner.copyRest();
    } else if (keyword === "BIN") {
      scanner.skip(scanner.peek(SPACES).length);
      const digits = scanner.peek(BINARY);
      const value = /x/i.test(digits) ? Number(digits) : parseInt(`0${digits}`, 2);
      this.number(digits, value <= 0xffff ? nearestNumber(value) : undefined);
      this.expecting = "operator";
    }
  }

  private number(digits: string, hidden: number[] | undefined): void {
    const { scanner } = this;
    const given = scanner.glyphs[scanner.position + digits.length];
    const isGiven = given?.bytes[0] === NUMBER_MARK;
    if (!hidden && !isGiven) return scanner.refuse(digits.length, "this number is too big for Sinclair BASIC");
    scanner.copy("plain", digits.length);
    if (isGiven) scanner.copy("literal", 1);
    else scanner.add("hidden", 0, [NUMBER_MARK, ...(hidden ?? [])], "");
  }

  /** The ROM opens a gap for each argument, and leaves in it whatever was there as the line moved up. */
  private reserveArgument(index: number): void {
    const { pieces } = this.scanner;
    const { bytes, to } = pieces[index];
    if (pieces[index + 1]?.bytes[0] === NUMBER_MARK) return;
    const typed = pieces.slice(index + 1, index + 12).flatMap((piece) => (piece.kind === "hidden" ? [] : piece.bytes));
    const leftOver = [...typed, ...END_OF_EDIT_LINE, 0, 0, 0].slice(1, 5);
    const gap = [NUMBER_MARK, ...leftOver, bytes[bytes.length - 1]];
    pieces.splice(index + 1, 0, { kind: "hidden", text: "", bytes: gap, from: to, to });
  }
}

/** `addedCommands` are keywords only at the start of a statement, so a 48K program can still have them as names. */
export function crunch(scanner: Scanner, addedCommands: readonly string[]): void {
  new Cruncher(scanner, addedCommands).run();
}
