import { PETSCII } from "../../tapes/basic/microsoft/petscii.ts";
import type { Chord, Key, KeyboardLayout } from "../io/keyboard.ts";

export type Switch = Pick<Key, "line" | "bit">;

const SHIFT = "LEFT SHIFT";
const COMMODORE = "COMMODORE";
const CTRL = "CTRL";

/** A line for each pin of the second VIA's port B, and a bit for each of its port A. The last is outside the matrix. */
const MATRIX = [
  ["1", "3", "5", "7", "9", "+", "£", "DEL"],
  ["←", "W", "R", "Y", "I", "P", "*", "RETURN"],
  [CTRL, "A", "D", "G", "J", "L", ";", "CURSOR RIGHT"],
  ["STOP", SHIFT, "X", "V", "N", ",", "/", "CURSOR DOWN"],
  ["SPACE", "Z", "C", "B", "M", ".", "RIGHT SHIFT", "F1"],
  [COMMODORE, "S", "F", "H", "K", ":", "=", "F3"],
  ["Q", "E", "T", "U", "O", "@", "↑", "F5"],
  ["2", "4", "6", "8", "0", "-", "HOME", "F7"],
  ["RESTORE", "SHIFT LOCK"],
];

function switchOf(id: string): Switch {
  const line = MATRIX.findIndex((ids) => ids.includes(id));
  return { line, bit: MATRIX[line].indexOf(id) };
}

export const LEFT_SHIFT = switchOf(SHIFT);
export const RESTORE = switchOf("RESTORE");
export const SHIFT_LOCK = switchOf("SHIFT LOCK");

/** A key before it has a place, with the codes that it types: alone, and with SHIFT, Commodore and CTRL. */
interface Cap extends Omit<Key, "line" | "bit" | "x" | "y"> {
  readonly codes: readonly (number | undefined)[];
}

const codeOf = (character: string): number | undefined => PETSCII.codeOf(character);

function symbol(id: string, host: string, shifted?: string): Cap {
  const legends = shifted ? { main: id, shifted } : { main: id };
  return { id, width: 1, legends, hostCodes: [host], codes: [codeOf(id), shifted ? codeOf(shifted) : undefined] };
}

/** The front of a digit key names what it does with CTRL. */
function digit(id: string, shifted: string | undefined, front: string, withCtrl: number): Cap {
  const cap = symbol(id, `Digit${id}`, shifted);
  return { ...cap, legends: { ...cap.legends, front }, codes: [...cap.codes, undefined, withCtrl] };
}

/** The front of the key shows the graphic that it gives with Commodore on the left, and with SHIFT on the right. */
function graphic(id: string, host: string, left: number, right: number): Cap {
  const legends = { main: id, frontLeft: PETSCII.characterOf(left), frontRight: PETSCII.characterOf(right) };
  return { id, width: 1, legends, hostCodes: [host], codes: [codeOf(id), right, left] };
}

/** `lefts` holds each letter's Commodore graphic. Its SHIFT graphic is its own code with the top bit set. */
function letters(ids: string, lefts: readonly number[]): Cap[] {
  return [...ids].map((id, index) => graphic(id, `Key${id}`, lefts[index], id.charCodeAt(0) | 0x80));
}

function named(id: string, legends: Key["legends"], hostCodes: string[], width = 1, codes: number[] = []): Cap {
  return { id, width, legends, hostCodes, codes };
}

function shift(id: string, main: string, hostCodes: string[], width: number): Cap {
  return { ...named(id, { main }, hostCodes, width), isShift: true };
}

function functionKey(index: number): Cap {
  const id = `F${2 * index + 1}`;
  const legends = { main: id.toLowerCase(), front: `f${2 * index + 2}` };
  const cap = named(id, legends, [id], 1.5, [0x85 + index, 0x89 + index]);
  return { ...cap, capColour: "#d19a4a", legendColours: { main: "#1f1610", front: "#1f1610" } };
}

/** Each row's indent, and its keys from the left. */
const ROWS: readonly [number, readonly Cap[]][] = [
  [
    0.25,
    [
      symbol("←", "Backquote"),
      digit("1", "!", "BLK", 0x90),
      digit("2", '"', "WHT", 0x05),
      digit("3", "#", "RED", 0x1c),
      digit("4", "$", "CYN", 0x9f),
      digit("5", "%", "PUR", 0x9c),
      digit("6", "&", "GRN", 0x1e),
      digit("7", "'", "BLU", 0x1f),
      digit("8", "(", "YEL", 0x9e),
      digit("9", ")", "RVS ON", 0x12),
      digit("0", undefined, "RVS OFF", 0x92),
      graphic("+", "Minus", 0xa6, 0xdb),
      graphic("-", "Equal", 0xdc, 0xdd),
      graphic("£", "Insert", 0xa8, 0xa9),
      named("HOME", { main: "HOME", shifted: "CLR" }, ["Home"], 1, [0x13, 0x93]),
      named("DEL", { main: "DEL", shifted: "INST" }, ["Backspace"], 1, [0x14, 0x94]),
    ],
  ],
  [
    0.25,
    [
      shift(CTRL, CTRL, ["ControlLeft", "ControlRight"], 1.5),
      ...letters("QWERTYUIOP", [0xab, 0xb3, 0xb1, 0xb2, 0xa3, 0xb7, 0xb8, 0xa2, 0xb9, 0xaf]),
      graphic("@", "BracketLeft", 0xa4, 0xba),
      graphic("*", "BracketRight", 0xdf, 0xc0),
      // The screen editor turns the code that the key gives for π into the one that BASIC keeps.
      named("↑", { main: "↑", front: "π" }, ["Delete"], 1, [0x5e, 0xff]),
      named("RESTORE", { main: "RESTORE" }, ["PageUp"], 1.5),
    ],
  ],
  [
    0,
    [
      named("STOP", { main: "STOP", shifted: "RUN" }, ["Escape"]),
      shift("SHIFT LOCK", "SHIFT LOCK", [], 1),
      ...letters("ASDFGHJKL", [0xb0, 0xae, 0xac, 0xbb, 0xa5, 0xb4, 0xb5, 0xa1, 0xb6]),
      symbol(":", "Semicolon", "["),
      symbol(";", "Quote", "]"),
      symbol("=", "Backslash"),
      named("RETURN", { main: "RETURN" }, ["Enter", "NumpadEnter"], 2, [0x0d, 0x8d]),
    ],
  ],
  [
    0,
    [
      shift(COMMODORE, "C=", ["AltLeft"], 1),
      shift(SHIFT, "SHIFT", ["ShiftLeft"], 1.5),
      ...letters("ZXCVBNM", [0xad, 0xbd, 0xbc, 0xbe, 0xbf, 0xaa, 0xa7]),
      symbol(",", "Comma", "<"),
      symbol(".", "Period", ">"),
      symbol("/", "Slash", "?"),
      shift("RIGHT SHIFT", "SHIFT", ["ShiftRight"], 1.5),
      named("CURSOR DOWN", { main: "CRSR↓", shifted: "↑" }, ["ArrowDown"], 1, [0x11, 0x91]),
      named("CURSOR RIGHT", { main: "CRSR→", shifted: "←" }, ["ArrowRight"], 1, [0x1d, 0x9d]),
    ],
  ],
  [2.75, [named("SPACE", { main: "" }, ["Space"], 9, [0x20, 0xa0])]],
];
const FUNCTION_KEYS = [0, 1, 2, 3].map(functionKey);
const FUNCTION_KEYS_X = 16.75;

const CHORDS = new Map<number, Chord>();
for (const { id, codes } of [...ROWS.flatMap(([, caps]) => caps), ...FUNCTION_KEYS]) {
  [[], [SHIFT], [COMMODORE], [CTRL]].forEach((shifts, index) => {
    const code = codes[index];
    if (code !== undefined) CHORDS.set(code, [...shifts, id]);
  });
}

export function chordFor(code: number): Chord | undefined {
  return CHORDS.get(code);
}

function place(cap: Cap, x: number, y: number): Key {
  return { ...cap, ...switchOf(cap.id), x, y };
}

function placeRow([indent, caps]: (typeof ROWS)[number], y: number): Key[] {
  const widthOf = (before: readonly Cap[]): number => before.reduce((sum, cap) => sum + cap.width, indent);
  return caps.map((cap, index) => place(cap, widthOf(caps.slice(0, index)), y));
}

export const VIC20_KEYBOARD: KeyboardLayout = {
  keys: [...ROWS.flatMap(placeRow), ...FUNCTION_KEYS.map((cap, y) => place(cap, FUNCTION_KEYS_X, y))],
  editingKeys: {
    Enter: ["RETURN"],
    Backspace: ["DEL"],
    Escape: ["STOP"],
    Delete: ["DEL"],
    Insert: [SHIFT, "DEL"],
    Home: ["HOME"],
    PageUp: ["RESTORE"],
    ArrowDown: ["CURSOR DOWN"],
    ArrowUp: [SHIFT, "CURSOR DOWN"],
    ArrowRight: ["CURSOR RIGHT"],
    ArrowLeft: [SHIFT, "CURSOR RIGHT"],
    ...Object.fromEntries(
      FUNCTION_KEYS.flatMap(({ id }, index) => [
        [id, [id]],
        [`F${2 * index + 2}`, [SHIFT, id]],
      ]),
    ),
  },
  lamps: [],
  caseColour: "#e6dfcb",
  capColour: "#33261f",
  legendColours: { main: "#f5f1e6", front: "#d6cfbf", frontLeft: "#d6cfbf", frontRight: "#d6cfbf" },
};
