import type { Key, KeyboardLayout } from "../io/keyboard.ts";

export const CAPS_SHIFT = "CAPS SHIFT";
export const SYMBOL_SHIFT = "SYMBOL SHIFT";

/**
 * A key's name; its keyword; what SYMBOL SHIFT gives; what extended mode gives; and what extended mode gives with
 * a shift. A digit has its block graphic in place of a keyword, and what CAPS SHIFT gives above it.
 */
type Legends = readonly [id: string, keyword?: string, symbol?: string, above?: string, below?: string];

const ROWS: readonly (readonly Legends[])[] = [
  [
    ["1", "▝", "!", "EDIT", "DEF FN"],
    ["2", "▘", "@", "CAPS LOCK", "FN"],
    ["3", "▀", "#", "TRUE VIDEO", "LINE"],
    ["4", "▗", "$", "INV. VIDEO", "OPEN #"],
    ["5", "▐", "%", "⇦", "CLOSE #"],
    ["6", "▚", "&", "⇩", "MOVE"],
    ["7", "▜", "'", "⇧", "ERASE"],
    ["8", "□", "(", "⇨", "POINT"],
    ["9", undefined, ")", "GRAPHICS", "CAT"],
    ["0", undefined, "_", "DELETE", "FORMAT"],
  ],
  [
    ["Q", "PLOT", "<=", "SIN", "ASN"],
    ["W", "DRAW", "<>", "COS", "ACS"],
    ["E", "REM", ">=", "TAN", "ATN"],
    ["R", "RUN", "<", "INT", "VERIFY"],
    ["T", "RAND", ">", "RND", "MERGE"],
    ["Y", "RETURN", "AND", "STR$", "["],
    ["U", "IF", "OR", "CHR$", "]"],
    ["I", "INPUT", "AT", "CODE", "IN"],
    ["O", "POKE", ";", "PEEK", "OUT"],
    ["P", "PRINT", '"', "TAB", "©"],
  ],
  [
    ["A", "NEW", "STOP", "READ", "~"],
    ["S", "SAVE", "NOT", "RESTORE", "|"],
    ["D", "DIM", "STEP", "DATA", "\\"],
    ["F", "FOR", "TO", "SGN", "{"],
    ["G", "GOTO", "THEN", "ABS", "}"],
    ["H", "GOSUB", "↑", "SQR", "CIRCLE"],
    ["J", "LOAD", "-", "VAL", "VAL$"],
    ["K", "LIST", "+", "LEN", "SCREEN$"],
    ["L", "LET", "=", "USR", "ATTR"],
    ["ENTER"],
  ],
  [
    [CAPS_SHIFT],
    ["Z", "COPY", ":", "LN", "BEEP"],
    ["X", "CLEAR", "£", "EXP", "INK"],
    ["C", "CONT", "?", "LPRINT", "PAPER"],
    ["V", "CLS", "/", "LLIST", "FLASH"],
    ["B", "BORDER", "*", "BIN", "BRIGHT"],
    ["N", "NEXT", ",", "INKEY$", "OVER"],
    ["M", "PAUSE", ".", "PI", "INVERSE"],
    [SYMBOL_SHIFT],
    ["SPACE", "BREAK"],
  ],
];

const ROW_INDENTS = [0, 0.5, 0.75, 0.25];
const KEYS_PER_LINE = 5;
const WHITE = "#f4f4f0";
const RED = "#ff8a7a";

const UNUSUAL: Readonly<Record<string, Partial<Key>>> = {
  ENTER: { hostCodes: ["Enter", "NumpadEnter"] },
  SPACE: { hostCodes: ["Space"], width: 1.5 },
  [CAPS_SHIFT]: { hostCodes: ["ShiftLeft"], isShift: true, x: 0, width: 1.25 },
  [SYMBOL_SHIFT]: {
    hostCodes: ["ShiftRight", "ControlLeft", "ControlRight"],
    isShift: true,
    legendColours: { main: RED },
  },
};

/** Each row is two half-rows of the matrix, whose bits count from the outer edge inwards. */
function describeKey([id, keyword, shifted, above, below]: Legends, row: number, place: number): Key {
  const onLeft = place < KEYS_PER_LINE;
  return {
    id,
    line: onLeft ? 3 - row : 4 + row,
    bit: onLeft ? place : 2 * KEYS_PER_LINE - 1 - place,
    x: ROW_INDENTS[row] + place,
    y: row,
    width: 1,
    legends: { main: id, keyword, shifted, above, below },
    ...(row === 0 ? { hostCodes: [`Digit${id}`], legendColours: { above: WHITE } } : { hostCodes: [`Key${id}`] }),
    ...UNUSUAL[id],
  };
}

export const SPECTRUM_KEYBOARD: KeyboardLayout = {
  keys: ROWS.flatMap((keys, row) => keys.map((legends, place) => describeKey(legends, row, place))),
  editingKeys: {
    Enter: ["ENTER"],
    Backspace: [CAPS_SHIFT, "0"],
    Escape: [CAPS_SHIFT, "SPACE"],
    CapsLock: [CAPS_SHIFT, "2"],
    ArrowLeft: [CAPS_SHIFT, "5"],
    ArrowDown: [CAPS_SHIFT, "6"],
    ArrowUp: [CAPS_SHIFT, "7"],
    ArrowRight: [CAPS_SHIFT, "8"],
  },
  lamps: [],
  caseColour: "#17171a",
  capColour: "#46525a",
  legendColours: { main: WHITE, keyword: WHITE, shifted: RED, above: "#6fd08c", below: RED },
};
