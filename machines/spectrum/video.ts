import type { State } from "../../cores/state.ts";
import type { Display, DisplayShape } from "../io/display.ts";
import { PaintedLines } from "../io/painted-lines.ts";
import { CellCanvas, FLASH, lookOf } from "./cell-canvas.ts";
import {
  attributeAddress,
  bitmapAddress,
  FETCH_DELAY,
  fetchAt,
  firstLineOf,
  isAttribute,
  PAPER_COLUMNS,
  PAPER_LINES,
  type Timing,
  TIMING_128K,
} from "./timing.ts";

/** The picture is drawn in cells of eight pixels, each of which lasts four T-states. */
const CELL_TICKS = 4;
const BORDER_COLUMNS = 4;
const BORDER_LINES = 32;
const COLUMNS = PAPER_COLUMNS + 2 * BORDER_COLUMNS;
const LINES = PAPER_LINES + 2 * BORDER_LINES;
const LONGEST_LINE_TICKS = TIMING_128K.lineTicks;
const FLASH_FRAMES = 16;
const LINE_WORDS = PAPER_COLUMNS / 4;

export const SPECTRUM_DISPLAY: DisplayShape = { width: 8 * COLUMNS, height: LINES, pixelAspect: 1.055 };

/** For each T-state of a line, how many of its cells the ULA has latched before it. Paper is latched in pairs. */
function latchedCells(hasPaper: boolean): Uint8Array {
  const latchTicks = Array.from({ length: COLUMNS }, (_, column) => {
    const isPaper = hasPaper && column >= BORDER_COLUMNS && column < BORDER_COLUMNS + PAPER_COLUMNS;
    return isPaper ? ((column & ~1) - 1) * CELL_TICKS + FETCH_DELAY : column * CELL_TICKS;
  });
  return Uint8Array.from(
    { length: LONGEST_LINE_TICKS },
    (_, tick) => latchTicks.filter((latch) => latch < tick).length,
  );
}

const LATCHED_IN_BORDER = latchedCells(false);
const LATCHED_IN_PAPER = latchedCells(true);

const hasPaper = (line: number): boolean => line >= BORDER_LINES && line < BORDER_LINES + PAPER_LINES;

/** The ULA's picture. */
export class Video {
  border = 0;
  /** How far on in memory from the usual one the screen that is shown lies. */
  screenOffset = 0;
  private readonly timing: Timing;
  private readonly firstCell: number;
  private readonly memory: Uint8Array;
  private readonly words: Int32Array;
  private readonly display: Display;
  private readonly painted: PaintedLines;
  private readonly canvases: readonly CellCanvas[];
  /** The next cell to draw. */
  private line = 0;
  private column = 0;
  private flashCount = 0;

  constructor(memory: Uint8Array, display: Display, timing: Timing) {
    this.timing = timing;
    // The paper appears one cell after its fetch begins.
    this.firstCell = timing.firstFetch + CELL_TICKS - BORDER_LINES * timing.lineTicks - BORDER_COLUMNS * CELL_TICKS;
    this.memory = memory;
    this.words = new Int32Array(memory.buffer, memory.byteOffset, memory.length / 4);
    this.display = display;
    this.painted = new PaintedLines(display, 2 * LINE_WORDS + 1);
    this.canvases = [new CellCanvas(display.drawing), new CellCanvas(display.picture)];
  }

  /** Draws every cell that is latched before a T-state of this frame. */
  drawUntil(frameTick: number): void {
    const since = frameTick - this.firstCell;
    if (since <= 0) return;
    const { lineTicks } = this.timing;
    const line = Math.min((since / lineTicks) | 0, LINES);
    while (this.line < line) {
      this.drawLineUntil(COLUMNS);
      this.line = this.display.enabled ? this.line + 1 : line;
      this.column = 0;
    }
    if (line !== this.line || line === LINES) return;
    this.drawLineUntil((hasPaper(line) ? LATCHED_IN_PAPER : LATCHED_IN_BORDER)[since - line * lineTicks]);
  }

  /** Before a write to either screen, draws the line that shows it, if the beam has reached that and it is not drawn. */
  beforeStore(address: number, frameTick: number): void {
    const first = BORDER_LINES + firstLineOf(address);
    const last = isAttribute(address) ? first + 7 : first;
    if (last >= this.line && frameTick - this.firstCell > first * this.timing.lineTicks) this.drawUntil(frameTick);
  }

  /** The byte that the ULA is reading on a T-state, if it is reading. */
  fetchedAt(frameTick: number): number | undefined {
    const fetch = fetchAt(this.timing, frameTick);
    if (fetch === undefined) return undefined;
    const start = fetch.isAttribute ? attributeAddress(fetch.line) : bitmapAddress(fetch.line);
    return this.memory[this.screenOffset + start + fetch.column];
  }

  /** Draws a cell of the paper again, from other addresses than its own. */
  redraw(line: number, column: number, bitmap: number, attribute: number): void {
    if (!this.display.enabled) return;
    const { memory, screenOffset } = this;
    const look = lookOf(memory[screenOffset + attribute] & this.flashMask, memory[screenOffset + bitmap]);
    this.painted.forgetLine(BORDER_LINES + line);
    this.canvas.draw((BORDER_LINES + line) * COLUMNS + BORDER_COLUMNS + column, look);
  }

  startFrame(): void {
    this.line = this.column = 0;
    this.flashCount = (this.flashCount + 1) % (2 * FLASH_FRAMES);
  }

  serialise(state: State): void {
    this.border = state.integer("border", this.border, 0, 7);
    this.line = state.integer("line", this.line, 0, LINES);
    this.column = state.integer("column", this.column, 0, COLUMNS);
    this.flashCount = state.u8("flashCount", this.flashCount);
    if (state.loading) for (const record of [this.painted, ...this.canvases]) record.forget();
  }

  private get canvas(): CellCanvas {
    return this.canvases[this.display.drawingIndex];
  }

  private get flashMask(): number {
    return this.flashCount < FLASH_FRAMES ? ~FLASH : ~0;
  }

  private drawLineUntil(end: number): void {
    const { line, column: start } = this;
    if (end <= start) return;
    this.column = end;
    if (!this.display.enabled) return;
    if (end - start < COLUMNS) this.painted.forgetLine(line);
    else if (this.isPaintedAlready()) return;
    const { canvas } = this;
    const first = line * COLUMNS;
    if (!hasPaper(line)) return this.drawBorder(canvas, first + start, first + end);
    const paperEnd = BORDER_COLUMNS + PAPER_COLUMNS;
    this.drawBorder(canvas, first + start, first + Math.min(end, BORDER_COLUMNS));
    this.drawPaper(canvas, Math.max(start, BORDER_COLUMNS), Math.min(end, paperEnd));
    this.drawBorder(canvas, first + Math.max(start, paperEnd), first + end);
  }

  /** A line's recipe is its bitmap and its attributes, and then the border and the flash. */
  private isPaintedAlready(): boolean {
    const { line, painted, words } = this;
    const { recipe } = painted;
    if (hasPaper(line)) {
      const bitmap = (this.screenOffset + bitmapAddress(line - BORDER_LINES)) >> 2;
      const attributes = (this.screenOffset + attributeAddress(line - BORDER_LINES)) >> 2;
      for (let word = 0; word < LINE_WORDS; word++) {
        recipe[word] = words[bitmap + word];
        recipe[LINE_WORDS + word] = words[attributes + word];
      }
    }
    recipe[2 * LINE_WORDS] = (this.flashMask << 4) | this.border;
    return painted.holds(line, hasPaper(line) ? 0 : 2 * LINE_WORDS);
  }

  private drawBorder(canvas: CellCanvas, start: number, end: number): void {
    const look = lookOf(this.border << 3, 0);
    for (let cell = start; cell < end; cell++) canvas.draw(cell, look);
  }

  private drawPaper(canvas: CellCanvas, start: number, end: number): void {
    const { memory, line, flashMask, screenOffset } = this;
    const bitmap = screenOffset + bitmapAddress(line - BORDER_LINES) - BORDER_COLUMNS;
    const attributes = screenOffset + attributeAddress(line - BORDER_LINES) - BORDER_COLUMNS;
    for (let column = start; column < end; column++) {
      canvas.draw(line * COLUMNS + column, lookOf(memory[attributes + column] & flashMask, memory[bitmap + column]));
    }
  }
}
