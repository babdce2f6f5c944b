import { defineDialect } from "../dialect-rules.ts";
import type { Dialect } from "../dialect.ts";
import type { Scanner } from "../scanner.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { familyRules, type Keyword, linkedLines, tokenTable } from "./family.ts";
import { COMMODORE_GRAMMAR, SUPER_EXPANDER_GRAMMAR } from "./grammars.ts";
import { PETSCII, PI, readEscape, SHIFT, spellCharacter } from "./petscii.ts";

// prettier-ignore
const KEYWORDS = tokenTable([
  /* 80 */ "END", "FOR", "NEXT", "DATA", "INPUT#", "INPUT", "DIM", "READ",
  /* 88 */ "LET", "GOTO", "RUN", "IF", "RESTORE", "GOSUB", "RETURN", "REM",
  /* 90 */ "STOP", "ON", "WAIT", "LOAD", "SAVE", "VERIFY", "DEF", "POKE",
  /* 98 */ "PRINT#", "PRINT", "CONT", "LIST", "CLR", "CMD", "SYS", "OPEN",
  /* A0 */ "CLOSE", "GET", "NEW", "TAB(", "TO", "FN", "SPC(", "THEN",
  /* A8 */ "NOT", "STEP", "+", "-", "*", "/", "^", "AND",
  /* B0 */ "OR", ">", "=", "<", "SGN", "INT", "ABS", "USR",
  /* B8 */ "FRE", "POS", "SQR", "RND", "LOG", "EXP", "COS", "SIN",
  /* C0 */ "TAN", "ATN", "PEEK", "LEN", "STR$", "VAL", "ASC", "CHR$",
  /* C8 */ "LEFT$", "RIGHT$", "MID$", "GO",
]);

// prettier-ignore
const SUPER_EXPANDER_KEYWORDS = tokenTable([
  /* CC */ "KEY", "GRAPHIC", "SCNCLR", "CIRCLE",
  /* D0 */ "DRAW", "REGION", "COLOR", "POINT", "SOUND", "CHAR", "PAINT", "RPOT",
  /* D8 */ "RPEN", "RSND", "RCOLR", "RGR", "RJOY", "RDOT",
], [], 0xcc);

export const COMMODORE_STORE = linkedLines(0x1001, "low first");

/** The ROM marks a keyword's last letter with bit 7, so it takes a shifted letter for the end of any keyword. */
function matchLength({ text, position }: Scanner, name: string): number {
  for (let index = 0; index < name.length; index++) {
    const difference = text.charCodeAt(position + index) - name.charCodeAt(index);
    if (difference === SHIFT && index > 0 && index < name.length - 1) return index + 1;
    if (difference !== 0) return 0;
  }
  return name.length;
}

/** One character at a time, for the ROM finds keywords even inside names. */
function copyOther(scanner: Scanner, kind: "plain" | "verbatim"): void {
  const [code] = scanner.glyph.bytes;
  if (code < SHIFT || code === PI) scanner.copy(kind, 1);
  else scanner.refuse(1, "Commodore BASIC drops a graphic that is outside quotes; put it in a string");
}

function commodoreBasic(name: string, grammar: Grammar, keywords: readonly Keyword[]): Dialect {
  const absentKeywords = SUPER_EXPANDER_KEYWORDS.filter((keyword) => !keywords.includes(keyword));
  const tokens = new Map([...keywords, ...absentKeywords].map(({ name, bytes }) => [name, bytes]));
  return defineDialect({
    name,
    // Four rows of the screen, less one: filling them moves the cursor to a new line, where RETURN enters nothing.
    longestTypedLine: 87,
    // After LOAD the ROM relinks the lines with an 8-bit count, and never gets past a longer one.
    longestStoredLine: 250,
    smallLetters: "keywords",
    grammar,
    store: COMMODORE_STORE,
    ...PETSCII,
    shifted: (letter) => `{SHIFT-${letter}}`,
    readEscape: (text, index, isQuoted) => readEscape(text, index, isQuoted, (name) => tokens.get(name)),
    ...familyRules({ keywords, absentKeywords, matchLength, copyOther, spellCharacter }),
  });
}

export const COMMODORE_BASIC = commodoreBasic("Commodore BASIC", COMMODORE_GRAMMAR, KEYWORDS);
export const SUPER_EXPANDER_BASIC = commodoreBasic("Super Expander BASIC", SUPER_EXPANDER_GRAMMAR, [
  ...KEYWORDS,
  ...SUPER_EXPANDER_KEYWORDS,
]);
