import type { Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { ScreenLayout } from "../acorn/screen-text.ts";
import { Changes, DrawnLines } from "../acorn/settled-lines.ts";
import { type Display, rgb } from "../io/display.ts";
import { PaintedCells } from "../io/painted-cells.ts";
import { MODES } from "./modes.ts";
import { copyDots, DOTS_PER_BYTE, doubleDots, Palette } from "./palette.ts";
import { ACTIVE_SLOTS, BORDER_LINES, BORDER_WIDTH, PICTURE_WIDTH, SLOT_WIDTH } from "./picture.ts";
import { FIRST_FIELD_LINES, FRAME_LINES, GRAPHICS_LINES, LINE_TICKS, SLOT_TICKS } from "./timing.ts";

/** The beam moves in slots of a microsecond, counted from the first dot of the line. */
const END_OF_SYNC_SLOT = 52;
const LINE_SLOTS = LINE_TICKS / SLOT_TICKS;

const BLACK = rgb(0, 0, 0);
/** What is painted is remembered in cells of eight pixels. */
const CELL_BITS = 3;
const BLANK_LOOK = 0;

/** The eight lines of a character lie in eight bytes in a row. */
const CHARACTER_BYTES = 8;
/** The screen and its rows start on multiples of 64 bytes. */
const START_MASK = 0x7fc0;
const RAM_MASK = 0x7fff;
/** An address below this has run off the top of RAM. */
const WRAP_LIMIT = 0x800;

function wrapped(address: number, base: number): number {
  const inRam = address & RAM_MASK;
  return inRam < WRAP_LIMIT ? base + inRam : inRam;
}

/** The ULA's video counters. They draw the picture, and keep the CPU out of the RAM in modes 0 to 3. */
export class UlaVideo {
  mode = MODES[0];
  /** Where the next field will start. */
  start = 0;
  /** The beam will read nothing below this. */
  lowestAddress = 0;
  private modeNumber = 0;
  private readonly palette = new Palette();
  /** Counted through both fields. */
  private frameLine = 0;
  private lineStart = 0;
  /** How many of this line's slots have been drawn. */
  private slot = 0;
  private lineInRow = 0;
  private rowAddress = 0;
  private address = 0;
  private changes = new Changes();
  /** The lines of both of the display's frames, in turn. */
  private readonly drawn = new DrawnLines(2 * GRAPHICS_LINES);
  private readonly clock: Clock;
  private readonly display: Display;
  private readonly painted: PaintedCells;
  private readonly ram: Uint8Array;

  constructor(clock: Clock, display: Display, ram: Uint8Array) {
    this.clock = clock;
    this.display = display;
    this.painted = new PaintedCells(display, display.drawing.length >> CELL_BITS);
    this.ram = ram;
  }

  /** The wait from now until a microsecond starts. */
  get ticksToSlot(): number {
    return (this.lineStart - this.clock.now) & (SLOT_TICKS - 1);
  }

  get layout(): ScreenLayout {
    const { bytesPerSlot, bitsPerPixel, lines, linesPerRow } = this.mode;
    const start = this.wrapped(this.start);
    return {
      bytesAcross: ACTIVE_SLOTS * bytesPerSlot,
      rows: lines / linesPerRow,
      depth: bitsPerPixel,
      addressOf: (column) => {
        const address = start + column * CHARACTER_BYTES;
        return address > RAM_MASK ? this.mode.base + (address & RAM_MASK) : address;
      },
    };
  }

  setMode(modeNumber: number): void {
    if (modeNumber === this.modeNumber) return;
    this.beforeRegisterChange();
    this.modeNumber = modeNumber;
    this.registersChanged();
    // A graphics mode holds the row counter's top bit at zero.
    this.lineInRow %= this.mode.linesPerRow;
  }

  setStart(address: number): void {
    this.catchUp();
    this.start = address & START_MASK;
    this.registersChanged();
  }

  setPalette(register: number, value: number): void {
    if (this.palette.holds(register, value)) return;
    this.beforeRegisterChange();
    this.palette.write(register, value);
  }

  beforeStore(address: number): void {
    this.catchUp();
    this.changes.noteWrite(address, this.clock.now);
  }

  /** Whether the ULA takes the CPU's turns at the RAM on this line, and from when until when the lines are like it. */
  get lineRun(): { isTakingTurns: boolean; from: number; until: number } {
    const { mode, line, lineStart: from } = this;
    const isTakingTurns = mode.bytesPerSlot > 1 && this.isFetching;
    let lines = 1;
    if (mode.bytesPerSlot === 1) lines = GRAPHICS_LINES;
    else if (line >= mode.lines) lines = Math.max(1, FIRST_FIELD_LINES - line);
    else if (mode.linesPerRow === CHARACTER_BYTES) lines = mode.lines - line;
    return { isTakingTurns, from, until: from + lines * LINE_TICKS };
  }

  catchUp(): void {
    const { now } = this.clock;
    while (now - this.lineStart >= LINE_TICKS) {
      this.moveTo(LINE_SLOTS);
      this.endLine();
    }
    this.moveTo(Math.ceil((now - this.lineStart) / SLOT_TICKS) | 0);
  }

  serialise(state: State): void {
    const { now } = this.clock;
    this.modeNumber = state.integer("mode", this.modeNumber, 0, MODES.length - 1);
    this.start = state.integer("start", this.start, 0, RAM_MASK);
    this.frameLine = state.integer("frameLine", this.frameLine, 0, FRAME_LINES - 1);
    this.lineStart = state.integer("lineStart", this.lineStart, now - LINE_TICKS, now);
    this.slot = state.integer("slot", this.slot, 0, LINE_SLOTS);
    this.lineInRow = state.integer("lineInRow", this.lineInRow, 0, MODES[this.modeNumber].linesPerRow - 1);
    this.rowAddress = state.integer("rowAddress", this.rowAddress, 0, RAM_MASK);
    this.address = state.integer("address", this.address, 0, RAM_MASK);
    state.part("palette", this.palette);
    if (state.loading) {
      this.changes = new Changes();
      this.drawn.forgetAll();
      this.painted.forget();
    }
    this.registersChanged();
  }

  private get line(): number {
    return this.frameLine < FIRST_FIELD_LINES ? this.frameLine : this.frameLine - FIRST_FIELD_LINES;
  }

  /** The text modes leave two lines blank below each row. */
  private get isFetching(): boolean {
    return this.line < this.mode.lines && this.lineInRow < CHARACTER_BYTES;
  }

  private beforeRegisterChange(): void {
    this.catchUp();
    this.changes.noteAll(this.clock.now);
  }

  private registersChanged(): void {
    this.mode = MODES[this.modeNumber];
    const lowest = Math.min(this.mode.base, this.start, this.rowAddress, this.address);
    // Writes below the old one were not reported.
    if (lowest < this.lowestAddress) this.changes.noteAll(this.clock.now);
    this.lowestAddress = lowest;
  }

  private moveTo(end: number): void {
    const from = this.slot;
    if (end <= from) return;
    this.slot = end;
    if (from < ACTIVE_SLOTS && this.line < GRAPHICS_LINES) this.draw(from, Math.min(end, ACTIVE_SLOTS));
    if (from <= END_OF_SYNC_SLOT && end > END_OF_SYNC_SLOT) this.horizontalSync();
  }

  private draw(from: number, to: number): void {
    const count = (to - from) * this.mode.bytesPerSlot;
    const length = count * CHARACTER_BYTES;
    if (this.display.enabled && !this.isSettled(to - from === ACTIVE_SLOTS, length)) {
      const at = (BORDER_LINES + this.line) * PICTURE_WIDTH + BORDER_WIDTH + from * SLOT_WIDTH;
      if (this.isFetching) this.paint(at, count);
      else this.blank(at, at + (to - from) * SLOT_WIDTH);
    }
    this.address = this.wrapped(this.address + length);
  }

  /** Whether the frame holds this line already. If not, it is noted as drawn. */
  private isSettled(isWhole: boolean, length: number): boolean {
    const { address, changes, drawn } = this;
    const row = 2 * this.line + this.display.drawingIndex;
    const source = (address << 5) | (this.lineInRow << 1) | Number(this.isFetching);
    const last = address + length - 1;
    // A line that wraps is taken to read all of RAM.
    const first = address >= WRAP_LIMIT && last <= RAM_MASK ? address : 0;
    const isSame = isWhole && drawn.sources[row] === source;
    if (isSame && changes.isSettled(first, first === 0 ? RAM_MASK : last, drawn.times[row])) return true;
    if (isWhole) drawn.note(row, source, this.lineStart);
    else drawn.forget(row);
    return false;
  }

  private paint(at: number, count: number): void {
    const { ram, lineInRow } = this;
    const pixels = this.display.drawing;
    const dots = this.palette.dotsFor(this.mode);
    const { base, bytesPerSlot } = this.mode;
    const { looks } = this.palette;
    const painted = this.painted.drawing;
    const width = SLOT_WIDTH >> (bytesPerSlot - 1);
    for (let { address } = this; count > 0; count--, at += width) {
      const byte = ram[address + lineInRow];
      address = wrapped(address + CHARACTER_BYTES, base);
      const look = looks[byte];
      const cell = at >> CELL_BITS;
      const lastCell = cell + (width >> CELL_BITS) - 1;
      if (painted[cell] === look && painted[lastCell] === look) continue;
      painted[cell] = painted[lastCell] = look;
      if (bytesPerSlot === 1) doubleDots(dots, byte * DOTS_PER_BYTE, pixels, at);
      else copyDots(dots, byte * DOTS_PER_BYTE, pixels, at);
    }
  }

  private blank(from: number, to: number): void {
    this.display.drawing.fill(BLACK, from, to);
    this.painted.drawing.fill(BLANK_LOOK, from >> CELL_BITS, to >> CELL_BITS);
  }

  private wrapped(address: number): number {
    return wrapped(address, this.mode.base);
  }

  private horizontalSync(): void {
    this.lineInRow = (this.lineInRow + 1) % this.mode.linesPerRow;
    if (this.lineInRow === 0) this.rowAddress = this.address & START_MASK;
    else this.address = this.rowAddress;
  }

  private endLine(): void {
    this.slot = 0;
    this.lineStart += LINE_TICKS;
    this.frameLine = (this.frameLine + 1) % FRAME_LINES;
    if (this.line === GRAPHICS_LINES) this.display.endFrame();
    if (this.line !== 0) return;
    this.lineInRow = 0;
    this.address = this.rowAddress = this.wrapped(this.start);
    this.registersChanged();
  }
}
