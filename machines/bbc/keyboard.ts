import type { Key, KeyboardLayout } from "../io/keyboard.ts";

/** BREAK is not in the matrix: it pulls the reset line. */
export const BREAK_LINE = 15;

const RED = "#c8372d";
const OLIVE = "#4a4636";

/** A key: its id, the OS's number for it (row, then column), the host's key, and its legends if they are not its id. */
type Cap = readonly [id: string, number: number, hostCodes: string, main?: string, shifted?: string];

const letter = (id: string, number: number): Cap => [id, number, `Key${id}`];
const digit = (id: string, number: number, shifted?: string): Cap => [id, number, `Digit${id}`, id, shifted];
const sign = (id: string, number: number, host: string, shifted?: string): Cap => [id, number, host, id, shifted];

// prettier-ignore
const ROWS: readonly { x: number; caps: readonly Cap[] }[] = [
  { x: 2.75, caps: [
    ["f0", 0x20, "F10"], ["f1", 0x71, "F1"], ["f2", 0x72, "F2"], ["f3", 0x73, "F3"], ["f4", 0x14, "F4"],
    ["f5", 0x74, "F5"], ["f6", 0x75, "F6"], ["f7", 0x16, "F7"], ["f8", 0x76, "F8"], ["f9", 0x77, "F9"],
    ["BREAK", BREAK_LINE, "F12 Pause"],
  ] },
  { x: 0.25, caps: [
    ["ESCAPE", 0x70, "Escape"], digit("1", 0x30, "!"), digit("2", 0x31, '"'), digit("3", 0x11, "#"),
    digit("4", 0x12, "$"), digit("5", 0x13, "%"), digit("6", 0x34, "&"), digit("7", 0x24, "'"), digit("8", 0x15, "("),
    digit("9", 0x26, ")"), digit("0", 0x27), sign("-", 0x17, "Minus", "="), sign("^", 0x18, "Equal", "~"),
    sign("\\", 0x78, "IntlBackslash Insert", "|"), ["LEFT", 0x19, "ArrowLeft", "←"], ["RIGHT", 0x79, "ArrowRight", "→"],
  ] },
  { x: 0.25, caps: [
    ["TAB", 0x60, "Tab"], letter("Q", 0x10), letter("W", 0x21), letter("E", 0x22), letter("R", 0x33), letter("T", 0x23),
    letter("Y", 0x44), letter("U", 0x35), letter("I", 0x25), letter("O", 0x36), letter("P", 0x37),
    sign("@", 0x47, "BracketLeft"), sign("[", 0x38, "BracketRight", "{"), sign("_", 0x28, "Backquote", "£"),
    ["UP", 0x39, "ArrowUp", "↑"], ["DOWN", 0x29, "ArrowDown", "↓"],
  ] },
  { x: 0, caps: [
    ["CAPS LOCK", 0x40, "CapsLock", "CAPS\nLOCK"], ["CTRL", 0x01, "ControlLeft ControlRight"], letter("A", 0x41),
    letter("S", 0x51), letter("D", 0x32), letter("F", 0x43), letter("G", 0x53), letter("H", 0x54), letter("J", 0x45),
    letter("K", 0x46), letter("L", 0x56), sign(";", 0x57, "Semicolon", "+"), sign(":", 0x48, "Quote", "*"),
    sign("]", 0x58, "Backslash", "}"), ["RETURN", 0x49, "Enter NumpadEnter"],
  ] },
  { x: 0, caps: [
    ["SHIFT LOCK", 0x50, "Home", "SHIFT\nLOCK"], ["SHIFT", 0x00, "ShiftLeft"], letter("Z", 0x61), letter("X", 0x42),
    letter("C", 0x52), letter("V", 0x63), letter("B", 0x64), letter("N", 0x55), letter("M", 0x65),
    sign(",", 0x66, "Comma", "<"), sign(".", 0x67, "Period", ">"), sign("/", 0x68, "Slash", "?"),
    ["RIGHT SHIFT", 0x00, "ShiftRight", "SHIFT"], ["DELETE", 0x59, "Backspace Delete"], ["COPY", 0x69, "End"],
  ] },
  { x: 3.5, caps: [["SPACE", 0x62, "Space", ""]] },
];

const WIDTHS: Partial<Record<string, number>> = { TAB: 1.5, RETURN: 2, SHIFT: 1.5, "RIGHT SHIFT": 1.5, SPACE: 8 };
const SHIFTS = ["SHIFT", "RIGHT SHIFT", "CTRL"];
const CURSOR_KEYS = ["LEFT", "RIGHT", "UP", "DOWN", "COPY"];

function capColourOf(id: string): string | undefined {
  if (/^f\d$/.test(id)) return RED;
  return CURSOR_KEYS.includes(id) ? OLIVE : undefined;
}

const KEYS = ROWS.flatMap(({ x: left, caps }, y) => {
  let x = left;
  return caps.map(([id, number, hostCodes, main = id, shifted]): Key => {
    const width = WIDTHS[id] ?? 1;
    x += width;
    return {
      id,
      line: number & 0x0f,
      bit: number >> 4,
      x: x - width,
      y,
      width,
      legends: shifted === undefined ? { main } : { main, shifted },
      capColour: capColourOf(id),
      isShift: SHIFTS.includes(id),
      hostCodes: hostCodes.split(" "),
    };
  });
});

export const BBC_KEYBOARD: KeyboardLayout = {
  keys: KEYS,
  editingKeys: {
    Enter: ["RETURN"],
    Backspace: ["DELETE"],
    Delete: ["DELETE"],
    Escape: ["ESCAPE"],
    End: ["COPY"],
    ArrowLeft: ["LEFT"],
    ArrowRight: ["RIGHT"],
    ArrowUp: ["UP"],
    ArrowDown: ["DOWN"],
    ...Object.fromEntries(Array.from({ length: 10 }, (_, key) => [`F${key || 10}`, [`f${key}`]])),
  },
  lamps: [
    { id: "cassette motor", x: 0.25, y: 5 },
    { id: "caps lock", x: 1.25, y: 5, chord: ["CAPS LOCK"] },
    { id: "shift lock", x: 2.25, y: 5, chord: ["SHIFT LOCK"] },
  ],
  caseColour: "#d9d0b4",
  capColour: "#1e1d1b",
  legendColours: { main: "#f2efe6" },
};
