import { PAGE_SIZE } from "../../cores/bus.ts";
import type { Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { ScreenLayout } from "../acorn/screen-text.ts";
import { type Display, rgb } from "../io/display.ts";
import { MODES } from "./modes.ts";
import { copyDots, DOTS_PER_BYTE, doubleDots, Palette } from "./palette.ts";
import { ACTIVE_SLOTS, BORDER_LINES, BORDER_WIDTH, PICTURE_WIDTH, SLOT_WIDTH } from "./picture.ts";
import { FIRST_FIELD_LINES, FRAME_LINES, GRAPHICS_LINES, LINE_TICKS, SLOT_TICKS } from "./timing.ts";

/** The beam moves in slots of a microsecond, counted from the first dot of the line. */
const END_OF_SYNC_SLOT = 52;
const LINE_SLOTS = LINE_TICKS / SLOT_TICKS;

const BLACK = rgb(0, 0, 0);
/** After the field in which something changed and two more, both of the display's frames are right as they stand. */
const FIELDS_TO_SETTLE = 3;

/** The eight lines of a character lie in eight bytes in a row. */
const CHARACTER_BYTES = 8;
/** The screen and its rows start on multiples of 64 bytes. */
const START_MASK = 0x7fc0;
const RAM_MASK = 0x7fff;
const RAM_PAGES = 0x80;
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
  /** For each page of RAM. Most of a screen stands still, and is not painted again. */
  private readonly fieldsToPaint = new Uint8Array(RAM_PAGES).fill(FIELDS_TO_SETTLE);
  private skippedPixels = false;
  private readonly clock: Clock;
  private readonly display: Display;
  private readonly ram: Uint8Array;

  constructor(clock: Clock, display: Display, ram: Uint8Array) {
    this.clock = clock;
    this.display = display;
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
    this.beforeRegisterChange();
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
    this.fieldsToPaint[address >> 8] = FIELDS_TO_SETTLE;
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
    if (state.loading) this.fieldsToPaint.fill(FIELDS_TO_SETTLE);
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
    this.fieldsToPaint.fill(FIELDS_TO_SETTLE);
  }

  private registersChanged(): void {
    this.mode = MODES[this.modeNumber];
    this.lowestAddress = Math.min(this.mode.base, this.start, this.rowAddress, this.address);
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
    if (!this.display.enabled) {
      this.skippedPixels = true;
    } else if (this.skippedPixels || this.mayHaveChanged(length)) {
      const at = (BORDER_LINES + this.line) * PICTURE_WIDTH + BORDER_WIDTH + from * SLOT_WIDTH;
      if (this.isFetching) this.paint(at, count);
      else this.display.drawing.fill(BLACK, at, at + (to - from) * SLOT_WIDTH);
    }
    this.address = this.wrapped(this.address + length);
  }

  private mayHaveChanged(length: number): boolean {
    const end = this.address + length;
    for (let page = this.address & -PAGE_SIZE; page < end; page += PAGE_SIZE) {
      if (this.fieldsToPaint[this.wrapped(page) >> 8] > 0) return true;
    }
    return false;
  }

  private paint(at: number, count: number): void {
    const { ram, lineInRow } = this;
    const pixels = this.display.drawing;
    const dots = this.palette.dotsFor(this.mode);
    const { base, bytesPerSlot } = this.mode;
    for (let { address } = this; count > 0; count--) {
      const first = ram[address + lineInRow] * DOTS_PER_BYTE;
      if (bytesPerSlot === 1) doubleDots(dots, first, pixels, at);
      else copyDots(dots, first, pixels, at);
      at += SLOT_WIDTH >> (bytesPerSlot - 1);
      address = wrapped(address + CHARACTER_BYTES, base);
    }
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
    if (this.skippedPixels) this.fieldsToPaint.fill(FIELDS_TO_SETTLE);
    this.skippedPixels = false;
    for (let page = 0; page < RAM_PAGES; page++) if (this.fieldsToPaint[page] > 0) this.fieldsToPaint[page]--;
    this.lineInRow = 0;
    this.address = this.rowAddress = this.wrapped(this.start);
    this.registersChanged();
  }
}
