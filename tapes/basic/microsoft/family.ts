// What Commodore's BASIC and the Dragon's have from their common ancestor.

import { byteEscape } from "../brace-escapes.ts";
import { COLON, QUOTE } from "../character-set.ts";
import type { DialectRules } from "../dialect-rules.ts";
import type { LineStore } from "../line-store.ts";
import type { Spelling } from "../list.ts";
import type { Scanner } from "../scanner.ts";

export interface Keyword {
  readonly name: string;
  readonly bytes: readonly number[];
}

export interface Cousin {
  /** In the order in which the ROM searches them. */
  readonly keywords: readonly Keyword[];
  /** Those of a disc system or a cartridge that is not fitted. They are listed and read as escapes: {DIR}. */
  readonly absentKeywords?: readonly Keyword[];
  /** How many glyphs spell this keyword here; 0 if they do not. */
  matchLength(scanner: Scanner, name: string): number;
  /** Stores what begins here and is no keyword. */
  copyOther(scanner: Scanner, kind: "plain" | "verbatim"): void;
  /** How a code is written inside a string. */
  spellCharacter(code: number): string;
}

const HEADER_SIZE = 4;
const END_OF_LINE = 0;
const REMARKS = ["REM", "'"];

export function tokenTable(names: readonly string[], prefix: readonly number[] = [], first = 0x80): Keyword[] {
  return names.map((name, index) => ({ name, bytes: [...prefix, first + index] }));
}

/** The address of the next line; the number; the body; a zero. A zero link ends the program. */
export function linkedLines(usualOrigin: number, byteOrder: "high first" | "low first"): LineStore {
  const inOrder = (pair: number[]): number[] => (byteOrder === "high first" ? pair : pair.reverse());
  const bytesOf = (word: number): number[] => inOrder([word >> 8, word & 0xff]);
  const wordAt = (program: Uint8Array, offset: number): number => {
    const [high, low] = inOrder([program[offset], program[offset + 1]]);
    return (high << 8) | low;
  };
  return {
    endMarker: [0, 0],
    usualOrigin,
    overhead: HEADER_SIZE + 1,
    highestNumber: 0xffff,
    longestBody: 0xffff,
    terminator: END_OF_LINE,
    write: ({ number, body, link = 0 }) => [...bytesOf(link), ...bytesOf(number), ...body, END_OF_LINE],
    read: (program, offset) => {
      const link = wordAt(program, offset);
      const end = program.indexOf(END_OF_LINE, offset + HEADER_SIZE);
      // The 6502 looks only at the link's high byte.
      if (link < (byteOrder === "low first" ? 0x100 : 1) || end < 0 || end - offset > 0xffff) return undefined;
      return { link, number: wordAt(program, offset + 2), body: [...program.subarray(offset + HEADER_SIZE, end)] };
    },
  };
}

interface Match {
  readonly keyword: Keyword;
  readonly length: number;
}

function findKeyword(scanner: Scanner, cousin: Cousin): Match | undefined {
  const shorthand = scanner.character === "?" ? "PRINT" : scanner.glyph.keyword;
  for (const keyword of cousin.keywords) {
    const length = shorthand ? Number(keyword.name === shorthand) : cousin.matchLength(scanner, keyword.name);
    if (length > 0) return { keyword, length };
  }
  return undefined;
}

function crunch(scanner: Scanner, cousin: Cousin): void {
  let isData = false;
  scanner.skip(scanner.peek(/ +/y).length);
  while (!scanner.isDone) {
    if (scanner.character === ":") isData = false;
    const found: Match | undefined =
      isData || /[ ":\d]/.test(scanner.character) ? undefined : findKeyword(scanner, cousin);
    if (found) {
      const { name, bytes }: Keyword = found.keyword;
      scanner.add("keyword", found.length, bytes, name);
      if (REMARKS.includes(name)) scanner.copyRest();
      isData = name === "DATA";
    } else if (scanner.character === '"') {
      scanner.copyString();
    } else if (scanner.glyph.isLiteral) {
      scanner.copy(isData ? "verbatim" : "literal", 1);
    } else {
      cousin.copyOther(scanner, isData ? "verbatim" : "plain");
    }
  }
}

function spell(body: readonly number[], cousin: Cousin): Spelling[] {
  const spellings: Spelling[] = [];
  let isQuoted = false;
  let mode: "code" | "data" | "remark" = "code";
  for (let index = 0; index < body.length;) {
    const code = body[index];
    if (mode === "data" && code === COLON && !isQuoted) mode = "code";
    const mayBeToken: boolean = mode === "code" && !isQuoted && (code >= 0x80 || code === COLON);
    const isHere = ({ bytes }: Keyword): boolean => bytes.every((byte, ahead) => byte === body[index + ahead]);
    const keyword: Keyword | undefined = mayBeToken ? cousin.keywords.find(isHere) : undefined;
    const absent = mayBeToken ? cousin.absentKeywords?.find(isHere) : undefined;
    if (keyword) spellings.push({ bytes: keyword.bytes, text: keyword.name, escaped: `{${keyword.name}}` });
    else if (absent) spellings.push({ bytes: absent.bytes, text: `{${absent.name}}` });
    else spellings.push({ bytes: [code], text: cousin.spellCharacter(code) });
    if (keyword?.name === "DATA") mode = "data";
    if (keyword && REMARKS.includes(keyword.name)) mode = "remark";
    if (code === QUOTE) isQuoted = !isQuoted;
    index += (keyword ?? absent)?.bytes.length ?? 1;
  }
  return spellings;
}

type SharedRules = Pick<
  DialectRules,
  "highestLineNumber" | "keywords" | "numberGap" | "byteEscape" | "crunch" | "spell"
>;

export function familyRules(cousin: Cousin): SharedRules {
  return {
    highestLineNumber: 63999,
    keywords: cousin.keywords.map(({ name }) => name),
    numberGap: " ",
    byteEscape,
    crunch: (scanner) => crunch(scanner, cousin),
    spell: (body) => spell(body, cousin),
  };
}
