import type { Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import { type Display, paintDots } from "../io/display.ts";
import { PaintedCells } from "../io/painted-cells.ts";
import { PaintedLines } from "../io/painted-lines.ts";
import { CELL_ROWS } from "./vdg6847-font.ts";
import { ARTIFACT_MODE, borderColour, GRAPHICS, layoutOf, paintCell, paintPairs, stretch } from "./vdg6847-modes.ts";
import {
  BORDER_CELLS,
  BORDER_LINES,
  CELL_WIDTH,
  CELLS_ACROSS,
  PICTURE_HEIGHT,
  VISIBLE_CELLS,
} from "./vdg6847-picture.ts";
import { ACTIVE_LINES, type FrameTiming, LINE_TICKS } from "./vdg6847-sync.ts";

/** The beam moves in cells of eight dots, counted from the fall of HS. */
const CELL_TICKS = 16;
const LINE_CELLS = LINE_TICKS / CELL_TICKS;
const FIRST_ACTIVE_CELL = 16;
const LINE_WORDS = CELLS_ACROSS / 4;
const FIRST_VISIBLE_CELL = FIRST_ACTIVE_CELL - BORDER_CELLS;

/** The 6847 goes on fetching into the right border: this many bytes after a line of 32, or of 16. */
const OVERRUN_OF_32 = 10;
const OVERRUN_OF_16 = 6;

/** Whatever counts addresses for the VDG and reads the RAM. */
export interface VideoMemory {
  fetchVideo(bytes: Uint8Array, from: number, to: number): void;
  skipVideo(count: number): void;
  horizontalSync(): void;
  fieldSync(): void;
}

/** The beam of the Motorola MC6847 video display generator. A cell is fetched and drawn as the beam enters it. */
export class Vdg6847 {
  mode = 0;
  /** The row within a character's cell. */
  private row = 0;
  /** What has been fetched for this line. It lies in the line's recipe, whose last word is the mode and the row. */
  private readonly bytes: Uint8Array;
  private line = 0;
  private lineStart = 0;
  /** How many of this line's cells have been drawn. */
  private cell = 0;
  private readonly clock: Clock;
  private readonly display: Display;
  private readonly painted: PaintedCells;
  private readonly lines: PaintedLines;
  private readonly memory: VideoMemory;
  private readonly frame: FrameTiming;
  private readonly artifacts: Int32Array | undefined;

  constructor(clock: Clock, display: Display, memory: VideoMemory, frame: FrameTiming, artifacts?: Int32Array) {
    this.artifacts = artifacts;
    this.clock = clock;
    this.display = display;
    this.painted = new PaintedCells(display, VISIBLE_CELLS * PICTURE_HEIGHT);
    this.lines = new PaintedLines(display, LINE_WORDS + 1);
    this.bytes = new Uint8Array(this.lines.recipe.buffer, 0, CELLS_ACROSS);
    this.memory = memory;
    this.frame = frame;
  }

  setMode(mode: number): void {
    if (mode === this.mode) return;
    this.catchUp();
    // Leaving graphics presets the row counter.
    if (this.mode & ~mode & GRAPHICS) this.row = 0;
    this.mode = mode;
  }

  catchUp(): void {
    this.finishLines();
    this.drawTo(Math.ceil((this.clock.now - this.lineStart) / CELL_TICKS) | 0);
  }

  /** Catches up as far as the start of the line that the beam is on. */
  finishLines(): void {
    const { now } = this.clock;
    while (now - this.lineStart >= LINE_TICKS) {
      this.drawTo(LINE_CELLS);
      this.endLine();
    }
  }

  /** The bytes that each line of a field would get from a spare counter, in the present mode. */
  readField(counter: VideoMemory): Uint8Array[] {
    return Array.from({ length: ACTIVE_LINES }, () => {
      const bytes = new Uint8Array(layoutOf(this.mode).bytesAcross);
      counter.fetchVideo(bytes, 0, bytes.length);
      this.finishFetching(counter);
      return bytes;
    });
  }

  serialise(state: State): void {
    const { now } = this.clock;
    this.mode = state.integer("mode", this.mode, 0, 0x1f);
    this.row = state.integer("row", this.row, 0, CELL_ROWS - 1);
    this.line = state.integer("line", this.line, 0, this.frame.lines - 1);
    this.lineStart = state.integer("lineStart", this.lineStart, now - LINE_TICKS, now);
    this.cell = state.integer("cell", this.cell, 0, LINE_CELLS);
    state.array("bytes", this.bytes);
    if (state.loading) for (const record of [this.painted, this.lines]) record.forget();
  }

  private get isActiveLine(): boolean {
    const line = this.line - this.frame.firstActiveLine;
    return line >= 0 && line < ACTIVE_LINES;
  }

  private drawTo(end: number): void {
    const start = this.cell;
    if (end <= start) return;
    this.cell = end;
    const y = this.line - this.frame.firstActiveLine + BORDER_LINES;
    const { isActiveLine, lines } = this;
    const from = Math.max(start - FIRST_ACTIVE_CELL, 0);
    const to = Math.min(end - FIRST_ACTIVE_CELL, CELLS_ACROSS);
    if (isActiveLine && from < to) this.fetch(from, to);
    if (!this.display.enabled || y < 0 || y >= PICTURE_HEIGHT) return;
    lines.recipe[LINE_WORDS] = (this.mode << 8) | (this.row << 1) | 1;
    if (end - start < LINE_CELLS) lines.forgetLine(y);
    else if (lines.holds(y, isActiveLine ? 0 : LINE_WORDS)) return;
    if (!isActiveLine) return this.drawBorder(y, start, end);
    this.drawBorder(y, start, Math.min(end, FIRST_ACTIVE_CELL));
    this.drawActive(y, from, to);
    this.drawBorder(y, Math.max(start, FIRST_ACTIVE_CELL + CELLS_ACROSS), end);
  }

  private fetch(from: number, to: number): void {
    if (layoutOf(this.mode).bytesAcross < CELLS_ACROSS)
      this.memory.fetchVideo(this.bytes, (from + 1) >> 1, (to + 1) >> 1);
    else this.memory.fetchVideo(this.bytes, from, to);
  }

  private drawBorder(y: number, start: number, end: number): void {
    const { mode } = this;
    const painted = this.painted.drawing;
    const to = y * VISIBLE_CELLS + Math.min(end - FIRST_VISIBLE_CELL, VISIBLE_CELLS);
    for (let cell = y * VISIBLE_CELLS + Math.max(start - FIRST_VISIBLE_CELL, 0); cell < to; cell++) {
      if (painted[cell] === mode) continue;
      painted[cell] = mode;
      paintDots(this.display.drawing, cell * CELL_WIDTH, 0, 0, borderColour(mode));
    }
  }

  private drawActive(y: number, from: number, to: number): void {
    const { mode, row, bytes } = this;
    const wide = layoutOf(mode).bytesAcross < CELLS_ACROSS;
    const painted = this.painted.drawing;
    const first = y * VISIBLE_CELLS + BORDER_CELLS;
    const style = (mode << 16) | (row << 8);
    const pixels = this.display.drawing;
    const artifacts = mode === ARTIFACT_MODE ? this.artifacts : undefined;
    for (let cell = from; cell < to; cell++) {
      const byte = wide ? stretch(mode, bytes[cell >> 1], cell) : bytes[cell];
      if (painted[first + cell] === (style | byte)) continue;
      painted[first + cell] = style | byte;
      if (artifacts === undefined) paintCell(pixels, (first + cell) * CELL_WIDTH, mode, row, byte);
      else paintPairs(pixels, (first + cell) * CELL_WIDTH, byte, artifacts, 0);
    }
  }

  private finishFetching(counter: VideoMemory): void {
    counter.skipVideo(layoutOf(this.mode).bytesAcross === CELLS_ACROSS ? OVERRUN_OF_32 : OVERRUN_OF_16);
    counter.horizontalSync();
  }

  private endLine(): void {
    if (this.isActiveLine) {
      this.finishFetching(this.memory);
      this.row = (this.row + 1) % CELL_ROWS;
    }
    this.cell = 0;
    this.lineStart += LINE_TICKS;
    if (++this.line < this.frame.lines) return;
    this.line = this.row = 0;
    this.memory.fieldSync();
    this.display.endFrame();
  }
}
