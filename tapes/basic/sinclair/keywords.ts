export const FIRST_TOKEN = 0xa5;

// prettier-ignore
export const KEYWORDS: readonly string[] = [
  /* A5 */ "RND", "INKEY$", "PI",
  /* A8 */ "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE",
  /* B0 */ "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN",
  /* B8 */ "LN", "EXP", "INT", "SQR", "SGN", "ABS", "PEEK", "IN",
  /* C0 */ "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=",
  /* C8 */ ">=", "<>", "LINE", "THEN", "TO", "STEP", "DEF FN", "CAT",
  /* D0 */ "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #", "MERGE", "VERIFY", "BEEP",
  /* D8 */ "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "OUT",
  /* E0 */ "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER",
  /* E8 */ "CONTINUE", "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD",
  /* F0 */ "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT", "PLOT", "RUN",
  /* F8 */ "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN", "COPY",
];

/** The 128K gives the codes of the last two user graphics to these commands. */
export const KEYWORDS_OF_128: readonly string[] = ["SPECTRUM", "PLAY"];
const FIRST_TOKEN_OF_128 = FIRST_TOKEN - KEYWORDS_OF_128.length;

const TOKENS = new Map(
  [...KEYWORDS_OF_128, ...KEYWORDS].map((keyword, index) => [keyword, FIRST_TOKEN_OF_128 + index]),
);

export function tokenOf(keyword: string): number {
  return TOKENS.get(keyword) ?? 0;
}

/** It can begin a statement. */
export function isCommand(keyword: string): boolean {
  return tokenOf(keyword) >= tokenOf("DEF FN") || KEYWORDS_OF_128.includes(keyword);
}

/** It is a value by itself. */
export function takesNothing(keyword: string): boolean {
  return tokenOf(keyword) >= FIRST_TOKEN && tokenOf(keyword) <= tokenOf("PI");
}

/** Comes before each five-byte number in a line. LIST shows neither. */
export const NUMBER_MARK = 0x0e;
export const NUMBER_SIZE = 5;
export const ENTER = 0x0d;
