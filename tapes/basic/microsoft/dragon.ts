import { byteEscape, readBraceEscape, readBraces } from "../brace-escapes.ts";
import { ascii, characterSet, COLON, QUADRANTS } from "../character-set.ts";
import { defineDialect } from "../dialect-rules.ts";
import type { Dialect } from "../dialect.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { COCO_KEYWORDS, DRAGON_KEYWORDS, type KeywordTables } from "./dragon-keywords.ts";
import { familyRules, type Keyword, linkedLines, tokenTable } from "./family.ts";
import { COCO_GRAMMAR, DRAGON_GRAMMAR } from "./grammars.ts";

const FUNCTION_PREFIX = 0xff;

/** These end a statement, so the ROM stores a colon before them, which LIST hides. */
const AFTER_COLON = ["ELSE", "'"];

const FIRST_BLOCK = 0x80;
const COLOURS = 8;

/** The Dragon's blocks have the top left quarter in bit 3. Each comes in every colour. */
const BLOCKS = Array.from({ length: 16 }, (_, bits) => {
  return QUADRANTS[((bits & 8) >> 3) | ((bits & 4) >> 1) | ((bits & 2) << 1) | ((bits & 1) << 3)];
}).join("");

const CHARACTERS = characterSet(
  { 0x20: `${ascii(" ", "^")}←${ascii("`", "~")}`, [FIRST_BLOCK]: BLOCKS.repeat(COLOURS) },
  { "↑": 0x5e, _: 0x5f },
);

/** Once a name has begun, the ROM looks for no keyword until it ends. */
const NAME = /[A-Z][A-Z\d]*/y;

function extendedBasic(name: string, grammar: Grammar, tables: KeywordTables): Dialect {
  const { statements, functions, discStatements, discFunctions } = tables;
  const all = [
    ...tokenTable([...statements, ...discStatements]),
    ...tokenTable([...functions, ...discFunctions], [FUNCTION_PREFIX]),
  ].map(({ name, bytes }) => ({
    name,
    bytes: AFTER_COLON.includes(name) ? [COLON, ...bytes] : bytes,
  }));
  const tokens = new Map(all.map(({ name, bytes }) => [name, bytes]));
  const isForDisc = ({ name }: Keyword): boolean => discStatements.includes(name) || discFunctions.includes(name);
  return defineDialect({
    name,
    longestTypedLine: 249,
    // Only memory limits a line that comes from tape.
    longestStoredLine: 0x7fff,
    smallLetters: "nothing",
    grammar,
    store: linkedLines(0x1e01, "high first"),
    ...CHARACTERS,
    readEscape: (text, index, isQuoted) =>
      readBraceEscape(readBraces(text, index), isQuoted, (name) => tokens.get(name)),
    ...familyRules({
      keywords: all.filter((keyword) => !isForDisc(keyword)),
      absentKeywords: all.filter(isForDisc),
      matchLength: ({ text, position }, name) => (text.startsWith(name, position) ? name.length : 0),
      copyOther: (scanner, kind) => scanner.copy(kind, scanner.peek(NAME).length || 1),
      spellCharacter: (code) => (code < FIRST_BLOCK && CHARACTERS.characterOf(code)) || byteEscape(code),
    }),
  });
}

export const DRAGON_BASIC = extendedBasic("Dragon BASIC", DRAGON_GRAMMAR, DRAGON_KEYWORDS);
export const COCO_BASIC = extendedBasic("Extended Color BASIC", COCO_GRAMMAR, COCO_KEYWORDS);
