// The Dragon and the CoCo have the same words, and number them differently.

/** Each in the order of its tokens, from 0x80. */
export interface KeywordTables {
  readonly statements: readonly string[];
  readonly functions: readonly string[];
  /** The disc system's, whose tokens follow on. */
  readonly discStatements: readonly string[];
  readonly discFunctions: readonly string[];
}

// prettier-ignore
export const DRAGON_KEYWORDS: KeywordTables = {
  statements: [
    /* 80 */ "FOR", "GO", "REM", "'", "ELSE", "IF", "DATA", "PRINT",
    /* 88 */ "ON", "INPUT", "END", "NEXT", "DIM", "READ", "LET", "RUN",
    /* 90 */ "RESTORE", "RETURN", "STOP", "POKE", "CONT", "LIST", "CLEAR", "NEW",
    /* 98 */ "DEF", "CLOAD", "CSAVE", "OPEN", "CLOSE", "LLIST", "SET", "RESET",
    /* A0 */ "CLS", "MOTOR", "SOUND", "AUDIO", "EXEC", "SKIPF", "DEL", "EDIT",
    /* A8 */ "TRON", "TROFF", "LINE", "PCLS", "PSET", "PRESET", "SCREEN", "PCLEAR",
    /* B0 */ "COLOR", "CIRCLE", "PAINT", "GET", "PUT", "DRAW", "PCOPY", "PMODE",
    /* B8 */ "PLAY", "DLOAD", "RENUM", "TAB(", "TO", "SUB", "FN", "THEN",
    /* C0 */ "NOT", "STEP", "OFF", "+", "-", "*", "/", "^",
    /* C8 */ "AND", "OR", ">", "=", "<", "USING",
  ],
  functions: [
    /* 80 */ "SGN", "INT", "ABS", "POS", "RND", "SQR", "LOG", "EXP",
    /* 88 */ "SIN", "COS", "TAN", "ATN", "PEEK", "LEN", "STR$", "VAL",
    /* 90 */ "ASC", "CHR$", "EOF", "JOYSTK", "FIX", "HEX$", "LEFT$", "RIGHT$",
    /* 98 */ "MID$", "POINT", "INKEY$", "MEM", "VARPTR", "INSTR", "TIMER", "PPOINT",
    /* A0 */ "STRING$", "USR",
  ],
  discStatements: [
    /* CE */ "AUTO", "BACKUP",
    /* D0 */ "BEEP", "BOOT", "CHAIN", "COPY", "CREATE", "DIR", "DRIVE", "DSKINIT",
    /* D8 */ "FREAD", "FWRITE", "ERROR", "KILL", "LOAD", "MERGE", "PROTECT", "WAIT",
    /* E0 */ "RENAME", "SAVE", "SREAD", "SWRITE", "VERIFY", "FROM", "FLREAD", "SWAP",
  ],
  discFunctions: [/* A2 */ "LOF", "FREE", "ERL", "ERR", "HIMEM", "LOC", "FRE$"],
};

/** Color BASIC's come first. Extended BASIC's begin at DEL and ATN. */
// prettier-ignore
export const COCO_KEYWORDS: KeywordTables = {
  statements: [
    /* 80 */ "FOR", "GO", "REM", "'", "ELSE", "IF", "DATA", "PRINT",
    /* 88 */ "ON", "INPUT", "END", "NEXT", "DIM", "READ", "RUN", "RESTORE",
    /* 90 */ "RETURN", "STOP", "POKE", "CONT", "LIST", "CLEAR", "NEW", "CLOAD",
    /* 98 */ "CSAVE", "OPEN", "CLOSE", "LLIST", "SET", "RESET", "CLS", "MOTOR",
    /* A0 */ "SOUND", "AUDIO", "EXEC", "SKIPF", "TAB(", "TO", "SUB", "THEN",
    /* A8 */ "NOT", "STEP", "OFF", "+", "-", "*", "/", "^",
    /* B0 */ "AND", "OR", ">", "=", "<", "DEL", "EDIT", "TRON",
    /* B8 */ "TROFF", "DEF", "LET", "LINE", "PCLS", "PSET", "PRESET", "SCREEN",
    /* C0 */ "PCLEAR", "COLOR", "CIRCLE", "PAINT", "GET", "PUT", "DRAW", "PCOPY",
    /* C8 */ "PMODE", "PLAY", "DLOAD", "RENUM", "FN", "USING",
  ],
  functions: [
    /* 80 */ "SGN", "INT", "ABS", "USR", "RND", "SIN", "PEEK", "LEN",
    /* 88 */ "STR$", "VAL", "ASC", "CHR$", "EOF", "JOYSTK", "LEFT$", "RIGHT$",
    /* 90 */ "MID$", "POINT", "INKEY$", "MEM", "ATN", "COS", "TAN", "EXP",
    /* 98 */ "FIX", "LOG", "POS", "SQR", "HEX$", "VARPTR", "INSTR", "TIMER",
    /* A0 */ "PPOINT", "STRING$",
  ],
  discStatements: [
    /* CE */ "DIR", "DRIVE",
    /* D0 */ "FIELD", "FILES", "KILL", "LOAD", "LSET", "MERGE", "RENAME", "RSET",
    /* D8 */ "SAVE", "WRITE", "VERIFY", "UNLOAD", "DSKINI", "BACKUP", "COPY", "DSKI$",
    /* E0 */ "DSKO$", "DOS",
  ],
  discFunctions: [/* A2 */ "CVN", "FREE", "LOC", "LOF", "MKN$", "AS"],
};
