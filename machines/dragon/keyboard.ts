import type { Key, KeyboardLayout } from "../io/keyboard.ts";

/** Each row is a bit of PIA 0's port A, and each column a bit of its port B. */
const DRAGON_MATRIX = [
  ["0", "1", "2", "3", "4", "5", "6", "7"],
  ["8", "9", ":", ";", ",", "-", ".", "/"],
  ["@", "A", "B", "C", "D", "E", "F", "G"],
  ["H", "I", "J", "K", "L", "M", "N", "O"],
  ["P", "Q", "R", "S", "T", "U", "V", "W"],
  ["X", "Y", "Z", "UP", "DOWN", "LEFT", "RIGHT", "SPACE"],
  ["ENTER", "CLEAR", "BREAK", "", "", "", "", "SHIFT"],
];

/** The CoCo has the same rows, with the letters first. */
const COCO_MATRIX = [2, 3, 4, 5, 0, 1, 6].map((row) => DRAGON_MATRIX[row]);

/** The rows of caps, each with its indent. */
const ROWS: readonly [number, string[]][] = [
  [0.5, [..."1234567890:-", "BREAK"]],
  [0, ["UP", ..."QWERTYUIOP@", "LEFT", "RIGHT"]],
  [0.25, ["DOWN", ..."ASDFGHJKL;", "ENTER", "CLEAR"]],
  [0.25, ["LEFT SHIFT", ..."ZXCVBNM,./", "RIGHT SHIFT"]],
  [2.75, ["SPACE"]],
];

const SHIFTED_KEYS = "123456789:-;,./";
const SHIFTED_SIGNS = "!\"#$%&'()*=+<>?";

const CAPS: Record<string, { hostCodes: string[]; legend?: string; width?: number } | undefined> = {
  ":": { hostCodes: ["Minus"] },
  "-": { hostCodes: ["Equal"] },
  "@": { hostCodes: ["BracketLeft"] },
  ";": { hostCodes: ["Semicolon"] },
  ",": { hostCodes: ["Comma"] },
  ".": { hostCodes: ["Period"] },
  "/": { hostCodes: ["Slash"] },
  UP: { hostCodes: ["ArrowUp"], legend: "↑" },
  DOWN: { hostCodes: ["ArrowDown"], legend: "↓" },
  LEFT: { hostCodes: ["ArrowLeft", "Backspace"], legend: "←" },
  RIGHT: { hostCodes: ["ArrowRight"], legend: "→" },
  BREAK: { hostCodes: ["Escape"] },
  ENTER: { hostCodes: ["Enter", "NumpadEnter"], width: 1.75 },
  CLEAR: { hostCodes: ["Home", "Backquote"] },
  "LEFT SHIFT": { hostCodes: ["ShiftLeft"], legend: "SHIFT", width: 1.5 },
  "RIGHT SHIFT": { hostCodes: ["ShiftRight"], legend: "SHIFT", width: 1.5 },
  SPACE: { hostCodes: ["Space"], legend: "", width: 8 },
};

function keyAt(matrix: string[][], id: string, x: number, y: number): Key {
  const { hostCodes = [/\d/.test(id) ? `Digit${id}` : `Key${id}`], legend = id, width = 1 } = CAPS[id] ?? {};
  const isShift = legend === "SHIFT";
  const name = isShift ? legend : id;
  const bit = matrix.findIndex((row) => row.includes(name));
  const shifted = SHIFTED_SIGNS[SHIFTED_KEYS.indexOf(id)];
  const legends = shifted === undefined ? { main: legend } : { main: legend, shifted };
  return { id, line: matrix[bit].indexOf(name), bit, x, y, width, legends, isShift, hostCodes };
}

function keysOf(matrix: string[][]): Key[] {
  return ROWS.flatMap(([indent, ids], y) => {
    let x = indent;
    return ids.map((id) => {
      const key = keyAt(matrix, id, x, y);
      x += key.width;
      return key;
    });
  });
}

/** On the CoCo BREAK is red, and the other keys that type nothing are white. */
function inCocoColours(key: Key): Key {
  if (key.id === "BREAK") return { ...key, capColour: "#b8261e" };
  const typesNothing = key.id.length > 1 && key.id !== "SPACE";
  return typesNothing ? { ...key, capColour: "#f6f4ee", legendColours: { main: "#222326" } } : key;
}

export const DRAGON_KEYBOARD: KeyboardLayout = {
  keys: keysOf(DRAGON_MATRIX),
  editingKeys: {
    Enter: ["ENTER"],
    Backspace: ["LEFT"],
    Escape: ["BREAK"],
    Home: ["CLEAR"],
    ArrowUp: ["UP"],
    ArrowDown: ["DOWN"],
    ArrowLeft: ["LEFT"],
    ArrowRight: ["RIGHT"],
  },
  lamps: [],
  caseColour: "#ddd2b4",
  capColour: "#2b2724",
  legendColours: { main: "#f4f1e8", shifted: "#f4f1e8" },
};

export const COCO_KEYBOARD: KeyboardLayout = {
  ...DRAGON_KEYBOARD,
  keys: keysOf(COCO_MATRIX).map(inCocoColours),
  caseColour: "#d9d6cc",
  capColour: "#4a4b4f",
};
