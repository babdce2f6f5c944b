import type { Key, KeyboardLayout } from "../io/keyboard.ts";

/** Each line is selected by one address bit, and its four keys answer on the low data bits. */
const MATRIX = [
  ["RIGHT", "COPY", "", "SPACE"],
  ["LEFT", "DOWN", "RETURN", "DELETE"],
  ["-", "UP", ":", ""],
  ...["0P;/", "9OL.", "8IK,", "7UJM", "6YHN", "5TGB", "4RFV", "3EDC", "2WSX", "1QAZ"].map((keys) => [...keys]),
  ["ESCAPE", "FUNC", "CTRL", "SHIFT"],
  ["BREAK"],
];
/** BREAK is not in the matrix: it pulls the reset line. */
export const BREAK_LINE = MATRIX.length - 1;
export const SHIFTS_LINE = BREAK_LINE - 1;
export const FUNC_BIT = 1 << MATRIX[SHIFTS_LINE].indexOf("FUNC");

/** Each row of caps starts at `x`. */
const ROWS = [
  { x: 0.5, ids: ["ESCAPE", ..."1234567890-", "LEFT", "RIGHT", "BREAK"] },
  { x: 1, ids: ["FUNC", ..."QWERTYUIOP", "UP", "DOWN", "COPY"] },
  { x: 1.25, ids: ["CTRL", ..."ASDFGHJKL;:", "RETURN"] },
  { x: 1.25, ids: ["SHIFT", ..."ZXCVBNM,./", "RIGHT SHIFT", "DELETE"] },
  { x: 3.75, ids: ["SPACE"] },
];

// prettier-ignore
const SHIFTED: Record<string, string | undefined> = {
  1: "!", 2: '"', 3: "#", 4: "$", 5: "%", 6: "&", 7: "'", 8: "(", 9: ")", 0: "@",
  "-": "=", ";": "+", ":": "*", ",": "<", ".": ">", "/": "?", LEFT: "^", RIGHT: "|", UP: "£", DOWN: "_", COPY: "[",
};

/** The editing keys have a third character, which CTRL types. */
export const WITH_CTRL: Record<string, string | undefined> = { LEFT: "~", RIGHT: "\\", UP: "{", DOWN: "}", COPY: "]" };

/** What FUNC types, as printed on the front of each key. */
// prettier-ignore
const KEYWORDS: Record<string, string | undefined> = {
  A: "AUTO", B: "RENUM", C: "COLOUR", D: "DRAW", E: "ELSE", F: "FOR", G: "GOTO", H: "DEG", I: "INPUT", J: "RAD",
  K: "CHAIN", L: "LIST", M: "MODE", N: "NEXT", O: "OLD", P: "PLOT", Q: "LOCAL", R: "RUN", S: "STEP", T: "THEN",
  U: "UNTIL", V: "VDU", W: "RESTORE", X: "PROC", Y: "REPEAT", Z: "END", ",": "LOAD", ".": "SAVE", "/": "PRINT",
  FUNC: "FUNC",
};

const CAPS: Record<string, Partial<Pick<Key, "hostCodes" | "width" | "isShift"> & { main: string }> | undefined> = {
  "-": { hostCodes: ["Minus"] },
  ";": { hostCodes: ["Semicolon"] },
  ":": { hostCodes: ["Quote"] },
  ",": { hostCodes: ["Comma"] },
  ".": { hostCodes: ["Period"] },
  "/": { hostCodes: ["Slash"] },
  ESCAPE: { hostCodes: ["Escape"] },
  BREAK: { hostCodes: ["F12", "Pause"] },
  LEFT: { hostCodes: ["ArrowLeft"], main: "←" },
  RIGHT: { hostCodes: ["ArrowRight"], main: "→" },
  UP: { hostCodes: ["ArrowUp"], main: "↑" },
  DOWN: { hostCodes: ["ArrowDown"], main: "↓" },
  COPY: { hostCodes: ["End"] },
  DELETE: { hostCodes: ["Backspace", "Delete"] },
  RETURN: { hostCodes: ["Enter", "NumpadEnter"], width: 2 },
  SPACE: { hostCodes: ["Space"], main: "", width: 8 },
  FUNC: { hostCodes: ["Tab", "AltLeft"], main: "CAPS LK", isShift: true },
  CTRL: { hostCodes: ["ControlLeft", "ControlRight"], isShift: true },
  SHIFT: { hostCodes: ["ShiftLeft"], width: 1.5, isShift: true },
  "RIGHT SHIFT": { hostCodes: ["ShiftRight"], main: "SHIFT", width: 1.5, isShift: true },
};

function keyAt(id: string, x: number, y: number): Key {
  const isDigit = /\d/.test(id);
  const { main = id, ...cap } = CAPS[id] ?? {};
  const name = id === "RIGHT SHIFT" ? "SHIFT" : id;
  const line = MATRIX.findIndex((names) => names.includes(name));
  const printed = { shifted: SHIFTED[id], keyword: WITH_CTRL[id], front: isDigit ? `f${id}` : KEYWORDS[id] };
  const legends = { main, ...Object.fromEntries(Object.entries(printed).filter(([, text]) => text !== undefined)) };
  const hostCodes = [isDigit ? `Digit${id}` : `Key${id}`];
  return { id, line, bit: MATRIX[line].indexOf(name), x, y, width: 1, legends, hostCodes, ...cap };
}

const CAPS_LOCK = ["SHIFT", "FUNC"];

export const ELECTRON_KEYBOARD: KeyboardLayout = {
  keys: ROWS.flatMap(({ x, ids }, y) =>
    ids.map((id) => {
      const key = keyAt(id, x, y);
      x += key.width;
      return key;
    }),
  ),
  editingKeys: {
    Enter: ["RETURN"],
    Backspace: ["DELETE"],
    Delete: ["DELETE"],
    Escape: ["ESCAPE"],
    End: ["COPY"],
    ArrowUp: ["UP"],
    ArrowDown: ["DOWN"],
    ArrowLeft: ["LEFT"],
    ArrowRight: ["RIGHT"],
    ...Object.fromEntries([..."1234567890"].map((digit, index) => [`F${index + 1}`, ["FUNC", digit]])),
  },
  lamps: [{ id: "caps lock", x: 0, y: 1, chord: CAPS_LOCK }],
  caseColour: "#e3d9bd",
  capColour: "#f0e9d4",
  legendColours: { main: "#26221e", shifted: "#26221e", keyword: "#26221e", front: "#8a3d12" },
};
