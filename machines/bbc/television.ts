import type { State } from "../../cores/state.ts";
import { DrawnLines } from "../acorn/settled-lines.ts";
import type { Display } from "../io/display.ts";
import { PaintedCells } from "../io/painted-cells.ts";
import { BLACK_CELL, paintBitmapRow, paintCell } from "./cells.ts";
import { CELL_PIXELS, CELLS, FIRST_CELL, FIRST_LINE, LINES, WIDTH } from "./picture.ts";

/** Without sync pulses the beam flies back by itself, a little late. */
const LONGEST_LINE = 144;
const LONGEST_FIELD = 344;
/** Field sync has no effect so soon after a flyback. */
const SHORTEST_FIELD = 64;

/** A slow character may overhang the end of the longest line. */
const STRIDE = LONGEST_LINE + 2;

/**
 * Follows the sync pulses, and turns cells into pixels. It remembers which cells each of the display's frames holds,
 * and paints only over those that differ.
 */
export class Television {
  /** What the frame being drawn holds: for each line of the picture, every cell that the beam can reach. */
  cells: Int32Array;
  /** Which of that frame's lines were drawn whole, and have not been painted on since. */
  drawn: DrawnLines;
  private readonly display: Display;
  private readonly painted: PaintedCells;
  private readonly drawnInFrames = [new DrawnLines(LINES), new DrawnLines(LINES)];
  private line = 0;
  /** Cells since the middle of line sync. */
  private beam = 0;

  constructor(display: Display) {
    this.display = display;
    this.painted = new PaintedCells(display, STRIDE * LINES);
    this.cells = this.painted.drawing;
    this.drawn = this.drawnInFrames[display.drawingIndex];
  }

  /** Whether the beam is on a line of the picture. Nothing may be painted when it is not. */
  get showing(): boolean {
    return this.line >= FIRST_LINE && this.line < FIRST_LINE + LINES && this.display.enabled;
  }

  /** The line of the picture that the beam is on. */
  get row(): number {
    return this.line - FIRST_LINE;
  }

  /** Where the beam is in `cells`. */
  get position(): number {
    return this.row * STRIDE + this.beam;
  }

  /** How far the beam can go before it must fly back. */
  get cellsLeft(): number {
    return LONGEST_LINE - this.beam;
  }

  paint(position: number, cell: number): void {
    this.cells[position] = cell;
    this.drawn.forget(this.row);
    const x = (position % STRIDE) - FIRST_CELL;
    if (x < 0 || x >= CELLS) return;
    const upper = 2 * this.row * WIDTH + x * CELL_PIXELS;
    paintCell(cell, this.display.drawing, upper, upper + WIDTH);
  }

  /**
   * Of `length` bitmap cells from the beam on, `count` have been changed in `cells`, at `positions`. Their upper rows are
   * painted, and then copied to the lower.
   */
  paintBitmap(positions: Int32Array, count: number, length: number): void {
    const { beam, cells } = this;
    const pixels = this.display.drawing;
    this.drawn.forget(this.row);
    const firstShown = this.position - beam + FIRST_CELL;
    const row = 2 * this.row * WIDTH;
    for (let index = 0; index < count; index++) {
      const x = positions[index] - firstShown;
      if (x >= 0 && x < CELLS) paintBitmapRow(cells[firstShown + x], pixels, row + x * CELL_PIXELS);
    }
    const from = row + Math.max(0, beam - FIRST_CELL) * CELL_PIXELS;
    const to = row + Math.min(CELLS, beam + length - FIRST_CELL) * CELL_PIXELS;
    if (from < to) pixels.copyWithin(from + WIDTH, from, to);
  }

  /** Paints black from the beam on, without moving it. */
  blank(count: number): void {
    const { cells, beam, position } = this;
    const end = position + Math.min(count, FIRST_CELL + CELLS - beam);
    for (let at = position + Math.max(0, FIRST_CELL - beam); at < end; at++) {
      if (cells[at] !== BLACK_CELL) this.paint(at, BLACK_CELL);
    }
  }

  advance(count: number): void {
    this.beam = Math.max(0, this.beam + count);
    if (this.beam >= LONGEST_LINE) this.lineSync(0);
  }

  /** A pulse that was `length` cells long has just ended. The picture is placed by the pulse's middle. */
  lineSync(length: number): void {
    this.finishLine();
    this.beam = length >> 1;
    if (this.line >= LONGEST_FIELD) this.fieldSync(false);
  }

  /** A field whose sync comes in mid-line has had an extra line, and is drawn over the other so as not to jitter. */
  fieldSync(midLine: boolean): void {
    const { beam } = this;
    if (this.line < SHORTEST_FIELD) return;
    while (this.line < FIRST_LINE + LINES) this.finishLine();
    this.beam = beam;
    this.line = midLine ? -1 : 0;
    this.display.endFrame();
    this.cells = this.painted.drawing;
    this.drawn = this.drawnInFrames[this.display.drawingIndex];
  }

  serialise(state: State): void {
    this.beam = state.integer("beam", this.beam, 0, LONGEST_LINE - 1);
    this.line = state.integer("line", this.line, -1, LONGEST_FIELD);
    if (!state.loading) return;
    this.painted.forget();
    for (const drawn of this.drawnInFrames) drawn.forgetAll();
  }

  private finishLine(): void {
    if (this.showing) this.blank(LONGEST_LINE);
    this.beam = 0;
    this.line++;
  }
}
