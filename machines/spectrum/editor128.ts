import type { Chord } from "../io/keyboard.ts";
import { CAPS_SHIFT } from "./keyboard.ts";
import { BANK_OFFSETS, LAST_BANK, PAGED_RAM } from "./memory-map.ts";
import type { Spectrum } from "./spectrum.ts";
import { FLAGS, IN_128_MODE, word } from "./system-variables.ts";
import { type EditorLandmarks, editorLandmarksOf } from "./watch128.ts";

/** The editor keeps its state in the last bank. */
const WORKSPACE = BANK_OFFSETS[LAST_BANK] - PAGED_RAM;
const MENU_CHOICE = WORKSPACE + 0xec0c;
const EDITOR_FLAGS = WORKSPACE + 0xec0d;
const EDITOR_MODE = WORKSPACE + 0xec0e;
const MENU_TEXT = WORKSPACE + 0xf6ec;
const CURSOR_ROW = WORKSPACE + 0xf6ee;
const CURSOR_COLUMN = WORKSPACE + 0xf6ef;
const LAST_ROW = WORKSPACE + 0xf6f3;
const [MENU_SHOWING, LINE_ALTERED, IN_LOWER_SCREEN] = [0x02, 0x08, 0x40];
const TAPE_LOADER_MODE = 0xff;

/** The rows on the screen, and those of the same line that have run off its top and its bottom. */
const ROWS = WORKSPACE + 0xec16;
const [ROWS_ABOVE, COUNT_ABOVE] = [WORKSPACE + 0xf9de, WORKSPACE + 0xf9db];
const [ROWS_BELOW, COUNT_BELOW] = [WORKSPACE + 0xf6f8, WORKSPACE + 0xf6f5];
/** A row is its characters, with 0 where there is none, then its flags and a line number. */
const [COLUMNS, ROW_SIZE, MOST_ROWS] = [32, 35, 21];
const [STARTS_LINE, ENDS_LINE] = [0x01, 0x08];

/** While the editor runs, its stack is in what was the printer's buffer. */
const [STACK_BOTTOM, STACK_TOP] = [0x5b00, 0x5bff];
const BASIC_IN_MAIN_MENU = 1;
const [UP, DOWN, SELECT]: Chord[] = [[CAPS_SHIFT, "7"], [CAPS_SHIFT, "6"], ["ENTER"]];

/** Reads the state of the 128K's menus and screen editor. */
export class Editor128 {
  private readonly spectrum: Spectrum;
  private readonly memory: Uint8Array;
  private readonly landmarks: EditorLandmarks | undefined;

  constructor(spectrum: Spectrum) {
    this.spectrum = spectrum;
    this.memory = spectrum.memory;
    this.landmarks = editorLandmarksOf(spectrum);
  }

  /** Whether the next key goes to it, and not to a program or to 48 BASIC. */
  get isActive(): boolean {
    const { sp, interruptMode } = this.spectrum.cpu;
    const hasWorkspace = this.spectrum.bankAt(PAGED_RAM) === `ram${LAST_BANK}` && sp > STACK_BOTTOM && sp <= STACK_TOP;
    return hasWorkspace && interruptMode === 1 && (this.memory[FLAGS] & IN_128_MODE) !== 0;
  }

  /** The keys that lead from a menu to where lines are typed. */
  get wayIn(): Chord[] {
    const { memory } = this;
    const flags = memory[EDITOR_FLAGS];
    if (this.showsReport) {
      const leadsToMenu = memory[EDITOR_MODE] === TAPE_LOADER_MODE && (flags & IN_LOWER_SCREEN) === 0;
      return leadsToMenu ? choose(BASIC_IN_MAIN_MENU, 0) : [];
    }
    if ((flags & MENU_SHOWING) === 0) return [];
    // The other menus are called up from the editor or the calculator, and their first choice goes back there.
    const isMain = this.landmarks === undefined || word(memory.subarray(MENU_TEXT), 0) === this.landmarks.mainMenu;
    return choose(isMain ? BASIC_IN_MAIN_MENU : 0, memory[MENU_CHOICE]);
  }

  /** The characters of the line that is being typed. */
  get typed(): number[] {
    const { memory } = this;
    if (this.showsReport || (memory[EDITOR_FLAGS] & (LINE_ALTERED | MENU_SHOWING)) !== LINE_ALTERED) return [];
    const above = this.rowsAt(ROWS_ABOVE, memory[COUNT_ABOVE]);
    // The first of the rows below repeats the last on the screen.
    const below = this.rowsAt(ROWS_BELOW, memory[COUNT_BELOW] + 1).slice(1);
    const rows = [...above, ...this.rowsAt(ROWS, memory[LAST_ROW] + 1), ...below];
    let first = Math.min(above.length + memory[CURSOR_ROW], rows.length - 1);
    let last = first;
    while (first > 0 && (rows[first][COLUMNS] & STARTS_LINE) === 0) first--;
    while (last < rows.length - 1 && (rows[last][COLUMNS] & ENDS_LINE) === 0) last++;
    return rows.slice(first, last + 1).flatMap((row) => [...row.subarray(0, COLUMNS)].filter((code) => code !== 0));
  }

  /** Whether no character of the line that is being typed lies beyond the cursor. */
  get isAtEndOfLine(): boolean {
    if (this.typed.length === 0) return true;
    const row = this.cursorRow;
    const rest = row.subarray(this.memory[CURSOR_COLUMN], COLUMNS);
    return (row[COLUMNS] & ENDS_LINE) !== 0 && rest.every((code) => code === 0);
  }

  /** Typing would go into the middle of a line that the cursor has only strayed onto. Enter leaves such a line. */
  get wayToEmptyRow(): Chord[] {
    const isIdle = !this.showsReport && (this.memory[EDITOR_FLAGS] & (LINE_ALTERED | MENU_SHOWING)) === 0;
    return isIdle && this.cursorRow.subarray(0, COLUMNS).some((code) => code !== 0) ? [SELECT] : [];
  }

  private get cursorRow(): Uint8Array {
    return this.rowsAt(ROWS + ROW_SIZE * this.memory[CURSOR_ROW], 1)[0];
  }

  /** What a command printed stays on the screen until a key is pressed, and that key is then the editor's. */
  private get showsReport(): boolean {
    // The last call or interrupt has left its return address at the top of the stack.
    const after = word(this.memory, STACK_TOP - 2);
    return this.landmarks !== undefined && Math.abs(after - this.landmarks.waitAfterReport) <= 3;
  }

  private rowsAt(start: number, count: number): Uint8Array[] {
    return Array.from({ length: Math.min(count, MOST_ROWS) }, (_, row) =>
      this.memory.subarray(start + row * ROW_SIZE, start + (row + 1) * ROW_SIZE),
    );
  }
}

function choose(wanted: number, highlighted: number): Chord[] {
  return [...Array<Chord>(Math.abs(wanted - highlighted)).fill(wanted > highlighted ? DOWN : UP), SELECT];
}
