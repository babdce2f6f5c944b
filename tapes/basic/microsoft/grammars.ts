import { each, type Grammar } from "../syntax/grammar.ts";

const STATEMENTS = {
  ...each("CONT END NEW RESTORE RETURN STOP", ""),
  ...each("GOSUB GOTO", "line"),
  DATA: "{ < text | quoted > }",
  DIM: "dimensions { , dimensions }",
  FOR: "counter = number TO number [ STEP number ]",
  LET: "assignment",
  LIST: "anything",
  NEXT: "[ next { , next } ]",
  ON: "number < GOTO | GOSUB > [ line ] { , [ line ] }",
  POKE: "number , number",
  READ: "variables",
  REM: "[ text ]",
  RUN: "[ lineIfAny ]",
};

const FUNCTIONS = {
  ...each("ABS ATN CHR$ COS EXP INT LOG PEEK RND SGN SIN SQR STR$ TAN", "( number )"),
  ...each("ASC LEN VAL", "( string )"),
  ...each("LEFT$ RIGHT$", "( string , number )"),
  FN: "call ( number )",
  MID$: "( string , number [ , number ] )",
  NOT: "comparison",
  POS: "( value )",
};

const PHRASES = {
  formula: "FN definition ( parameter ) = result",
  variables: "variable { , variable }",
};

/** Only a name's first two characters count. */
function identity(name: string): string {
  const [, stem, suffix] = /^(\w*)(.*)$/.exec(name.replaceAll(" ", "")) ?? [];
  return stem.slice(0, 2) + suffix;
}

const HABITS: Grammar["habits"] = new Set([
  "closes strings",
  "zeroes variables",
  "dimensions arrays",
  "ignores spaces",
]);

const DECIMAL = String.raw`(?:\d(?: *\d)*(?: *\.(?: *\d)*)?|\.(?: *\d)*)(?: *E[+-]?\d*)?`;

export const COMMODORE_GRAMMAR: Grammar = {
  statements: {
    ...STATEMENTS,
    ...each("LOAD SAVE VERIFY", "[ string [ , number [ , number ] ] ]"),
    ...each("CMD PRINT#", "number [ , items ]"),
    // One routine reads the arguments of both, and CLOSE uses only the first.
    ...each("CLOSE OPEN", "number [ , number [ , number [ , string ] ] ]"),
    CLR: "",
    DEF: "formula",
    GET: "[ # number , ] variables",
    IF: "value < THEN branch | GOTO line >",
    INPUT: "[ quoted ; ] variables",
    "INPUT#": "number , variables",
    PRINT: "items",
    // Machine code may read arguments of its own from the line.
    SYS: "number anything",
    WAIT: "number , number [ , number ]",
  },
  functions: { ...FUNCTIONS, ...each("FRE USR", "( value )") },
  phrases: { ...PHRASES, items: "{ < , | ; | < TAB( | SPC( > number ) | value > }" },
  name: /[A-Z](?: *[A-Z\d])*(?: *[$%])?/y,
  // Code 0xff is pi.
  number: new RegExp(`\xff|${DECIMAL}`, "y"),
  identity,
  objectTo: (name, purpose) =>
    purpose === "counter" && name.endsWith("%") ? "FOR cannot count in an integer" : undefined,
  builtInVariables: /^(TI\$?|ST)$/,
  habits: HABITS,
};

/** The VIC-1211A cartridge. */
export const SUPER_EXPANDER_GRAMMAR: Grammar = {
  ...COMMODORE_GRAMMAR,
  statements: {
    ...COMMODORE_GRAMMAR.statements,
    ...each("GRAPHIC REGION", "number"),
    CHAR: "number , number , value",
    CIRCLE: "number , number , number , number , number [ , number , number ]",
    COLOR: "number , number , number , number",
    DRAW: "number [ , number , number ] { TO number , number }",
    KEY: "[ number , string ]",
    PAINT: "number , number , number",
    POINT: "number , number , number { , number , number }",
    SCNCLR: "",
    SOUND: "number , number , number , number , number",
  },
  functions: {
    ...COMMODORE_GRAMMAR.functions,
    ...each("RCOLR RGR RJOY RPEN RPOT RSND", "( number )"),
    RDOT: "( number , number )",
  },
};

export const DRAGON_GRAMMAR: Grammar = {
  statements: {
    ...STATEMENTS,
    ...each("TRON TROFF", ""),
    ...each("AUDIO MOTOR", "< ON | OFF >"),
    ...each("CLS EXEC PCLS", "[ number ]"),
    ...each("CLOAD CSAVE DEL DLOAD EDIT LLIST RENUM SKIPF", "anything"),
    ...each("COLOR PMODE SCREEN", "[ number ] [ , number ]"),
    ...each("DRAW PLAY", "string"),

    ...each("PRESET RESET", "point"),
    "'": "[ text ]",
    CIRCLE: "point , number { , [ number ] }",
    CLEAR: "[ number [ , number ] ]",
    CLOSE: "[ [ # ] number { , [ # ] number } ]",
    DEF: "< formula | USR [ digits ] = number >",
    ELSE: "branch",
    GET: "point - point , array [ , G ]",
    IF: "number < THEN branch | < GOTO | GOSUB > line >",
    INPUT: "[ # number , ] [ quoted ; ] variables",
    LINE: "< INPUT [ # number , ] [ quoted ; ] variable | [ point ] - point , < PSET | PRESET > [ , < B | BF > ] >",
    MID$: "( variable , number [ , number ] ) = string",
    OPEN: "string , [ # ] number [ , string [ , number ] ]",
    PAINT: "point { , [ number ] }",
    PCLEAR: "number",
    PCOPY: "number TO number",
    PRINT: "< < @ | # > number [ , items ] | items >",
    PSET: "[ @ ] ( number , number [ , number ] )",
    PUT: "point - point , array [ , < PSET | PRESET | AND | OR | NOT > ]",
    SET: "( number , number , number )",
    SOUND: "number , number",
    TIMER: "= number",
  },
  functions: {
    ...FUNCTIONS,
    ...each("INKEY$ MEM TIMER", ""),
    ...each("EOF FIX HEX$ JOYSTK", "( number )"),
    ...each("POINT PPOINT", "( number , number )"),
    INSTR: "( value , string [ , string ] )",
    STRING$: "( number , value )",
    USR: "[ digits ] ( value )",
    VARPTR: "( variable )",
  },
  phrases: {
    ...PHRASES,
    items: "{ < , | ; | TAB( number ) | USING string ; | value > }",
    point: "[ @ ] ( number , number )",
  },
  name: /[A-Z](?: *[A-Z\d])*(?: *\$)?/y,
  number: new RegExp(`&H[\\dA-F]*|&O?[0-7]*|${DECIMAL}`, "y"),
  identity,
  objectTo: () => undefined,
  habits: HABITS,
};

/** Extended Color BASIC has other tokens than the Dragon's, for the same language. */
export const COCO_GRAMMAR: Grammar = DRAGON_GRAMMAR;
