import { each, type Grammar } from "../syntax/grammar.ts";

const identity = (name: string): string => name.replaceAll(" ", "").toLowerCase();

const ONE_LETTER = {
  variable: "a string's",
  array: "an array's",
  counter: "a FOR variable's",
  function: "a function's",
};

export const SINCLAIR_GRAMMAR: Grammar = {
  statements: {
    ...each("CAT CLS CONTINUE COPY NEW RETURN STOP", ""),
    ...each("BORDER BRIGHT CLOSE# FLASH INK INVERSE OVER PAPER PAUSE", "number"),
    ...each("BEEP OUT POKE", "number , number"),
    ...each("CLEAR RANDOMIZE", "[ number ]"),
    ...each("ERASE FORMAT MERGE", "string"),
    ...each("GOSUB GOTO", "line"),
    ...each("RESTORE RUN", "[ line ]"),
    ...each("LIST LLIST", "< # number [ < ; | , > number ] | [ number ] >"),
    ...each("LOAD VERIFY", "string [ < CODE [ number [ , number ] ] | SCREEN$ | DATA array ( ) > ]"),
    ...each("LPRINT PRINT", "items"),
    CIRCLE: "colours number , number , number",
    DATA: "value { , value }",
    DEFFN: "definition ( [ parameter { , parameter } ] ) = result",
    DIM: "dimensions",
    DRAW: "colours number , number [ , number ]",
    FOR: "counter = number TO number [ STEP number ]",
    IF: "number THEN statement",
    INPUT: "[ question ] { separator [ question ] }",
    LET: "assignment",
    MOVE: "string , string",
    NEXT: "next",
    "OPEN#": "number , string",
    PLOT: "colours number , number",
    READ: "variable { , variable }",
    REM: "[ text ]",
    SAVE: "string [ < LINE number | CODE number , number | SCREEN$ | DATA array ( ) > ]",
  },
  functions: {
    ...each("PI RND", ""),
    ...each("ABS ACS ASN ATN CHR$ COS EXP IN INT LN PEEK SGN SIN SQR STR$ TAN", "tightNumber"),
    ...each("CODE LEN VAL VAL$", "tightString"),
    ...each("ATTR POINT SCREEN$", "( number , number )"),
    BIN: "[ digits ]",
    FN: "call ( [ value { , value } ] )",
    INKEY$: "[ # tightNumber ]",
    NOT: "comparison",
    USR: "tightValue",
  },
  phrases: {
    colour: "< INK | PAPER | FLASH | BRIGHT | INVERSE | OVER > number",
    colours: "{ colour < ; | , > }",
    control: "< AT number , number | TAB number | # number | colour >",
    items: "[ < control | value > ] { separator [ < control | value > ] }",
    question: "< control | LINE variable | ( items ) | variable | value >",
    separator: "< ; | , | ' > afresh",
  },
  name: /[a-z](?: ?[a-z\d])*\$?/iy,
  number: /0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/iy,
  identity,
  objectTo(name, purpose) {
    const isString = name.endsWith("$");
    const mayBeLong = purpose === "variable" && !isString;
    if (mayBeLong || identity(name).length === (isString ? 2 : 1)) return undefined;
    return `${ONE_LETTER[purpose]} name is one letter in Sinclair BASIC`;
  },
  habits: new Set([
    "needs LET",
    "checks on entry",
    "doubles quotes",
    "computes jumps",
    "jumps to next line",
    "skips empty loops",
    "slices strings",
  ]),
};

/** 128 BASIC adds two statements, and a RAM disc that is asked for with an exclamation mark. */
export const SINCLAIR_128_GRAMMAR: Grammar = {
  ...SINCLAIR_GRAMMAR,
  statements: {
    ...SINCLAIR_GRAMMAR.statements,
    ...Object.fromEntries(
      ["CAT", "ERASE", "LOAD", "MERGE", "SAVE", "VERIFY"].map((word) => [
        word,
        `[ ! ] ${SINCLAIR_GRAMMAR.statements[word]}`,
      ]),
    ),
    FORMAT: "string [ ; number ]",
    PLAY: "string { , string }",
    SPECTRUM: "",
  },
};
