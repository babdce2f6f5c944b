import type { State } from "../../cores/state.ts";
import {
  CONTIGUOUS,
  LETTERS,
  LINES,
  MOSAIC,
  prepareShapes,
  SEPARATED,
  SHAPE_COUNT,
  SHAPE_LINES,
  SHAPES,
  SPACE,
} from "./saa5050-shapes.ts";

/** The chip's output for one character is a line of `SHAPES`, with its two colours at these bits. */
export const INK_SHIFT = 24;
export const PAPER_SHIFT = 27;
const MOST_OUTPUT = (1 << 30) - 1;

/** Control codes. Those from 1 to 7 choose letters in that colour, and with this bit, graphics. */
const GRAPHICS = 0x10;
const FLASH = 0x08;
const STEADY = 0x09;
const NORMAL_HEIGHT = 0x0c;
const DOUBLE_HEIGHT = 0x0d;
const CONCEAL = 0x18;
const CONTIGUOUS_GRAPHICS = 0x19;
const SEPARATED_GRAPHICS = 0x1a;
const BLACK_BACKGROUND = 0x1c;
const NEW_BACKGROUND = 0x1d;
const HOLD_GRAPHICS = 0x1e;
const RELEASE_GRAPHICS = 0x1f;

const BLACK = 0;
const WHITE = 7;
const FLASH_FIELDS = 64;
const FLASH_HIDDEN_FIELDS = 16;

/**
 * The Mullard SAA5050 teletext character generator. It has no address lines: it counts lines and rows for itself,
 * and sees every control code again on each line. It gives both fields' dots at once, for its board to choose from.
 */
export class Saa5050 {
  private ink = WHITE;
  private paper = BLACK;
  private graphics = false;
  private separated = false;
  private flashing = false;
  private concealed = false;
  private doubleHeight = false;
  private holding = false;
  private heldShape = SPACE;
  private line = 0;
  private fields = 0;
  private rowHasDoubleHeight = false;
  private lowerRow = false;
  private displaying = false;
  /** A character takes two clocks to come out. */
  private entering = 0;
  private leaving = 0;

  constructor() {
    prepareShapes();
  }

  /** Nothing more will come out until the next line's display starts. */
  get idle(): boolean {
    return !this.displaying && (this.entering | this.leaving) === 0;
  }

  /** The LOSE pin, which is high while a line is displayed. */
  setDisplaying(level: boolean): void {
    if (this.displaying && !level) this.endLine();
    this.displaying = level;
  }

  /** The DEW pin has fallen, at the end of vertical sync. */
  beginField(): void {
    this.line = 0;
    this.lowerRow = false;
    this.fields = (this.fields + 1) % FLASH_FIELDS;
  }

  /** Whether it will matter, once this line is over, if there was a double-height code in it. */
  get isOnLastLine(): boolean {
    return this.line === LINES - 1;
  }

  /** All that decides a line's dots apart from its codes, in six bits. */
  get phase(): number {
    return (this.line << 2) | (this.lowerRow ? 2 : 0) | (this.fields < FLASH_HIDDEN_FIELDS ? 1 : 0);
  }

  /** In place of a whole line whose output nobody wants. Its first `count` codes are given if they matter. */
  passLine(codes: Int32Array, count: number): void {
    for (let at = 0; at < count; at++) this.rowHasDoubleHeight ||= codes[at] === DOUBLE_HEIGHT;
    this.endLine();
  }

  /** Clocks in the first `count` of `stream`, seven-bit codes, and replaces each with what comes out on that clock. */
  run(stream: Int32Array, count: number): void {
    let { entering, leaving } = this;
    for (let at = 0; at < count;) {
      // Up to the next control code, all characters have the same colours and come from the same set.
      const { displaying, graphics, set, colours, shapeLine } = this;
      const visible = this.visible ? -1 : 0;
      let held = this.heldShape;
      for (; at < count && displaying && stream[at] >= SPACE; at++) {
        const shape = set + stream[at];
        if (!graphics) held = SPACE;
        else if (shape & MOSAIC) held = shape;
        stream[at] = leaving;
        leaving = entering;
        entering = colours | (SHAPES[shape * SHAPE_LINES + shapeLine] & visible);
      }
      this.heldShape = held;
      if (at === count) break;
      const code = stream[at];
      stream[at++] = leaving;
      leaving = entering;
      entering = displaying ? this.obey(code) : 0;
    }
    this.entering = entering;
    this.leaving = leaving;
  }

  serialise(state: State): void {
    this.ink = state.integer("ink", this.ink, BLACK, WHITE);
    this.paper = state.integer("paper", this.paper, BLACK, WHITE);
    this.graphics = state.bool("graphics", this.graphics);
    this.separated = state.bool("separated", this.separated);
    this.flashing = state.bool("flashing", this.flashing);
    this.concealed = state.bool("concealed", this.concealed);
    this.doubleHeight = state.bool("doubleHeight", this.doubleHeight);
    this.holding = state.bool("holding", this.holding);
    this.heldShape = state.integer("heldShape", this.heldShape, 0, SHAPE_COUNT - 1);
    this.line = state.integer("line", this.line, 0, LINES - 1);
    this.fields = state.integer("fields", this.fields, 0, FLASH_FIELDS - 1);
    this.rowHasDoubleHeight = state.bool("rowHasDoubleHeight", this.rowHasDoubleHeight);
    this.lowerRow = state.bool("lowerRow", this.lowerRow);
    this.displaying = state.bool("displaying", this.displaying);
    this.entering = state.integer("entering", this.entering, 0, MOST_OUTPUT);
    this.leaving = state.integer("leaving", this.leaving, 0, MOST_OUTPUT);
  }

  private get set(): number {
    return !this.graphics ? LETTERS : this.separated ? SEPARATED : CONTIGUOUS;
  }

  private get colours(): number {
    return (this.ink << INK_SHIFT) | (this.paper << PAPER_SHIFT);
  }

  private get shapeLine(): number {
    return this.line + (!this.doubleHeight ? 0 : this.lowerRow ? 2 * LINES : LINES);
  }

  /** Under a row with double height in it, only the double-height characters show. */
  private get visible(): boolean {
    if (this.concealed || (this.flashing && this.fields < FLASH_HIDDEN_FIELDS)) return false;
    return this.doubleHeight || !this.lowerRow;
  }

  /** A control code shows as a space, or as the last mosaic if graphics are held. Some act on that, and some after. */
  private obey(code: number): number {
    const wasDoubleHeight = this.doubleHeight;
    this.setAt(code);
    if (!this.graphics || !this.holding || this.doubleHeight !== wasDoubleHeight) this.heldShape = SPACE;
    const output = this.colours | (this.visible ? SHAPES[this.heldShape * SHAPE_LINES + this.shapeLine] : 0);
    this.setAfter(code);
    return output;
  }

  private setAt(code: number): void {
    if (code === STEADY) this.flashing = false;
    else if (code === NORMAL_HEIGHT) this.doubleHeight = false;
    else if (code === DOUBLE_HEIGHT) this.doubleHeight = this.rowHasDoubleHeight = true;
    else if (code === CONCEAL) this.concealed = true;
    else if (code === BLACK_BACKGROUND) this.paper = BLACK;
    else if (code === NEW_BACKGROUND) this.paper = this.ink;
    else if (code === HOLD_GRAPHICS) this.holding = true;
  }

  private setAfter(code: number): void {
    const colour = code & ~GRAPHICS;
    if (colour > BLACK && colour <= WHITE) {
      this.ink = colour;
      this.graphics = (code & GRAPHICS) !== 0;
      this.concealed = false;
    } else if (code === FLASH) this.flashing = true;
    else if (code === CONTIGUOUS_GRAPHICS) this.separated = false;
    else if (code === SEPARATED_GRAPHICS) this.separated = true;
    else if (code === RELEASE_GRAPHICS) this.holding = false;
  }

  private endLine(): void {
    if (++this.line === LINES) {
      this.line = 0;
      this.lowerRow = this.rowHasDoubleHeight && !this.lowerRow;
    }
    this.ink = WHITE;
    this.paper = BLACK;
    this.heldShape = SPACE;
    this.graphics = this.separated = this.flashing = this.concealed = this.holding = false;
    this.doubleHeight = this.rowHasDoubleHeight = false;
  }
}
