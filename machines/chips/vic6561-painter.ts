import type { State } from "../../cores/state.ts";
import { type Display, paintDots, rgb } from "../io/display.ts";
import { PaintedLines } from "../io/painted-lines.ts";
import type { VicVariant } from "./vic6561-variants.ts";

// prettier-ignore
export const PALETTE = Int32Array.of(
  rgb(0, 0, 0), rgb(255, 255, 255), rgb(168, 48, 44), rgb(104, 224, 232), // black, white, red, cyan
  rgb(176, 72, 200), rgb(80, 200, 80), rgb(48, 40, 200), rgb(224, 220, 64), // purple, green, blue, yellow
  rgb(200, 108, 32), rgb(236, 180, 124), rgb(232, 156, 152), rgb(172, 244, 248), // orange, and the light shades
  rgb(228, 164, 244), rgb(160, 236, 156), rgb(148, 144, 248), rgb(248, 244, 164),
);

export const MOST_COLUMNS = 32;
const RECIPE_WORDS = MOST_COLUMNS / 2 + 2;
const DOTS_PER_CYCLE = 4;
/** A cell shows six cycles after the origin that placed it: four to its first fetch, and two to fetch it. */
const DISPLAY_DELAY = 6;
/** How many dots into its own cycle a write takes effect. */
const COLOUR_LAG = 1;
const REVERSE_LAG = 3;
const MULTICOLOUR = 0x08;
/** In the colour register. When it is clear, a one-colour cell's ink and paper change places. */
const NOT_REVERSED = 0x08;
/** The meanings of a pair of dots in a multicolour cell. */
const PAPER = 0;
const BORDER = 1;
const INK = 2;
const AUXILIARY = 3;

/** The chip's output stage: it turns the cells fetched for a line into dots, as far as the beam has got. */
export class Painter {
  /** These three lie in the line's recipe, and its last word is the line's layout. */
  readonly dots: Uint8Array;
  readonly colours: Uint8Array;
  /** The colours that a pair of dots chooses from, but for the ink, which each cell has for itself. */
  private readonly pens: Uint8Array;
  private readonly painted: PaintedLines;
  private readonly display: Display;
  private readonly left: number;
  private readonly top: number;
  private readonly width: number;
  private readonly height: number;
  /** $FF when reversed. */
  private inversion = 0xff;
  private y = 0;
  /** Positions on the line, from the left of the picture. */
  private beam = 0;
  private windowStart = 0;
  private windowEnd = 0;

  constructor(display: Display, { picture, pictureLeft, pictureTop }: VicVariant) {
    this.display = display;
    this.left = pictureLeft;
    this.top = pictureTop;
    this.width = picture.width;
    this.height = picture.height;
    this.y = -pictureTop;
    this.painted = new PaintedLines(display, RECIPE_WORDS);
    const { buffer } = this.painted.recipe;
    this.dots = new Uint8Array(buffer, 0, MOST_COLUMNS);
    this.colours = new Uint8Array(buffer, MOST_COLUMNS, MOST_COLUMNS);
    this.pens = new Uint8Array(buffer, 2 * MOST_COLUMNS, 4);
  }

  startLine(line: number): void {
    this.y = line - this.top;
    this.beam = -this.left - DISPLAY_DELAY * DOTS_PER_CYCLE;
    this.windowStart = this.windowEnd = 0;
  }

  setWindow(leftOrigin: number, cells: number): void {
    this.windowStart = leftOrigin * DOTS_PER_CYCLE - this.left;
    this.windowEnd = this.windowStart + 8 * cells;
  }

  /** Paints all that a write in this cycle of the line would be too late for. */
  paintThrough(cycle: number): void {
    this.paintTo((cycle - DISPLAY_DELAY) * DOTS_PER_CYCLE + COLOUR_LAG - this.left);
  }

  setAuxiliaryColour(colour: number): void {
    this.pens[AUXILIARY] = colour;
  }

  setColours(register: number): void {
    this.pens[PAPER] = register >> 4;
    this.pens[BORDER] = register & 0x07;
    this.paintTo(this.beam + REVERSE_LAG - COLOUR_LAG);
    this.inversion = register & NOT_REVERSED ? 0 : 0xff;
  }

  serialise(state: State): void {
    state.array("dots", this.dots);
    state.array("colours", this.colours);
    state.array("pens", this.pens);
    this.inversion = state.u8("inversion", this.inversion);
    const position = (name: string, value: number): number => state.integer(name, value, -0x400, 0x400);
    this.y = position("y", this.y);
    this.beam = position("beam", this.beam);
    this.windowStart = position("windowStart", this.windowStart);
    this.windowEnd = position("windowEnd", this.windowEnd);
    if (state.loading) this.painted.forget();
  }

  private paintTo(beam: number): void {
    const from = Math.max(this.beam, 0);
    const to = Math.min(beam, this.width);
    this.beam = Math.max(this.beam, beam);
    if (from >= to || this.y < 0 || this.y >= this.height || !this.display.enabled) return;
    const pixels = this.display.drawing;
    if (to - from < this.width) this.painted.forgetLine(this.y);
    else if (this.isPaintedAlready()) return;
    const row = this.y * this.width;
    const cellsFrom = Math.min(Math.max(this.windowStart, from), to);
    const cellsTo = Math.min(Math.max(this.windowEnd, cellsFrom), to);
    const border = PALETTE[this.pens[BORDER]];
    if (cellsFrom === cellsTo) return void pixels.fill(border, row + from, row + to);
    for (let at = row + from; at < row + cellsFrom; at++) pixels[at] = border;
    this.paintCells(pixels, row + this.windowStart, cellsFrom - this.windowStart, cellsTo - this.windowStart);
    for (let at = row + cellsTo; at < row + to; at++) pixels[at] = border;
  }

  private isPaintedAlready(): boolean {
    const layout = (this.windowStart << 20) | ((this.windowEnd - this.windowStart) << 10) | (this.inversion << 1) | 1;
    this.painted.recipe[RECIPE_WORDS - 1] = layout;
    return this.painted.holds(this.y);
  }

  /** `from` and `to` count dots from the start of the window, which is at `start` in `pixels`. */
  private paintCells(pixels: Int32Array, start: number, from: number, to: number): void {
    const { dots, colours, inversion } = this;
    const paper = PALETTE[this.pens[PAPER]];
    const wholeFrom = Math.min((from + 7) & ~7, to);
    const wholeTo = Math.max(to & ~7, wholeFrom);
    for (let dot = from; dot < wholeFrom; dot++) pixels[start + dot] = this.pixelAt(dot);
    for (let cell = wholeFrom >> 3; cell < wholeTo >> 3; cell++) {
      const colour = colours[cell];
      if (colour & MULTICOLOUR) this.paintPairs(pixels, start + 8 * cell, dots[cell], colour);
      else paintDots(pixels, start + 8 * cell, dots[cell] ^ inversion, PALETTE[colour], paper);
    }
    for (let dot = wholeTo; dot < to; dot++) pixels[start + dot] = this.pixelAt(dot);
  }

  private paintPairs(pixels: Int32Array, at: number, pairs: number, colour: number): void {
    pixels[at] = pixels[at + 1] = this.pixelOf(pairs >> 6, colour);
    pixels[at + 2] = pixels[at + 3] = this.pixelOf((pairs >> 4) & 3, colour);
    pixels[at + 4] = pixels[at + 5] = this.pixelOf((pairs >> 2) & 3, colour);
    pixels[at + 6] = pixels[at + 7] = this.pixelOf(pairs & 3, colour);
  }

  /** For a cell that a write, or the edge of the picture, cuts in two. */
  private pixelAt(dot: number): number {
    const colour = this.colours[dot >> 3];
    const dots = this.dots[dot >> 3];
    const single = ((dots ^ this.inversion) >> (~dot & 7)) & 1 ? INK : PAPER;
    return this.pixelOf(colour & MULTICOLOUR ? (dots >> (~dot & 6)) & 3 : single, colour);
  }

  private pixelOf(pen: number, colour: number): number {
    return PALETTE[pen === INK ? colour & 0x07 : this.pens[pen]];
  }
}
