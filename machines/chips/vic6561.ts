import type { Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { Display } from "../io/display.ts";
import type { Speaker } from "../io/speaker.ts";
import { MOST_COLUMNS, Painter } from "./vic6561-painter.ts";
import { Sound } from "./vic6561-sound.ts";
import { PAL_6561, type VicVariant } from "./vic6561-variants.ts";

/** The chip has fourteen address lines. */
export const ADDRESS_SPACE = 0x4000;

export const REGISTER = {
  left: 0x0,
  top: 0x1,
  columns: 0x2,
  rows: 0x3,
  raster: 0x4,
  bases: 0x5,
  lightPenX: 0x6,
  lightPenY: 0x7,
  paddleX: 0x8,
  paddleY: 0x9,
  bass: 0xa,
  noise: 0xd,
  volume: 0xe,
  colours: 0xf,
} as const;

const ADDRESS_MASK = ADDRESS_SPACE - 1;
const COLOUR_MASK = 0x3ff;
/** No frame has time to fetch more cells than this. */
const MOST_CELLS = (PAL_6561.linesPerFrame / 8) * MOST_COLUMNS;
const COLUMNS_LATCH_CYCLE = 1;
const ROWS_LATCH_CYCLE = 2;
/** From the cycle that matches the left origin to the first fetch, as a dump from a real 6561E shows. */
const FETCH_DELAY = 4;
const NOT_OPEN = -1;
/** In the left origin's register. */
const INTERLACE = 0x80;
/** The lines that each of the two interlaced fields adds to a frame. */
const TOP_FIELD = 2;
const BOTTOM_FIELD = 1;
const LAST_LINE_CYCLES = 33;
/** With no paddle to charge their capacitors, the counters run to the end. */
const NO_PADDLE = 0xff;

/**
 * The Video Interface Chip: the 6561 for PAL, or the 6560 for NTSC. One tick of the clock is one cycle. In the first
 * half of each the chip has the bus, and within the window it fetches a cell's code and colour on one cycle and its
 * dots on the next.
 */
export class Vic6561 {
  private readonly registers = new Uint8Array(16);
  /** The chip has run every cycle before this tick. */
  private caughtUp = 0;
  private line = 0;
  private cycle = 0;
  /** TOP_FIELD or BOTTOM_FIELD, or 0 without interlace. */
  private extraLines = 0;
  /** The sizes that were latched for this frame and this line. */
  private frameRows = 0;
  private lineColumns = 0;
  /** The raster has reached the top origin, and the window has since opened on some line. */
  private topReached = false;
  private showing = false;
  private row = 0;
  private scanLine = 0;
  /** Where the row starts in the video matrix. */
  private rowStart = 0;
  /** The cycle on which this line's window opened, and the fetches made since. */
  private openedAt = NOT_OPEN;
  private fetches = 0;
  private lastFetched = 0;
  private readonly variant: VicVariant;
  private readonly clock: Clock;
  private readonly memory: Uint8Array;
  private readonly colourMemory: Uint8Array;
  private readonly display: Display;
  private readonly painter: Painter;
  private readonly sound: Sound;

  /** `memory` is the chip's address space, and `colourMemory` the 1K of nibbles on its top four data lines. */
  constructor(
    clock: Clock,
    memory: Uint8Array,
    colourMemory: Uint8Array,
    display: Display,
    speaker: Speaker,
    variant = PAL_6561,
  ) {
    this.variant = variant;
    this.clock = clock;
    this.memory = memory;
    this.colourMemory = colourMemory;
    this.display = display;
    this.painter = new Painter(display, variant);
    this.sound = new Sound(clock, speaker);
  }

  get columns(): number {
    return Math.min(this.registers[REGISTER.columns] & 0x7f, this.variant.mostColumns);
  }

  get rows(): number {
    return (this.registers[REGISTER.rows] >> 1) & 0x3f;
  }

  get cellHeight(): number {
    return 8 << (this.registers[REGISTER.rows] & 1);
  }

  get matrixBase(): number {
    return ((this.registers[REGISTER.bases] & 0xf0) << 6) | ((this.registers[REGISTER.columns] & 0x80) << 2);
  }

  get characterBase(): number {
    return (this.registers[REGISTER.bases] & 0x0f) << 10;
  }

  /** Whether, as the registers stand, the page at this address could be fetched from. If so, catch up before writes. */
  mayFetch(page: number): boolean {
    const inMatrix = ((page - this.matrixBase) & ADDRESS_MASK) < MOST_CELLS;
    return inMatrix || ((page - this.characterBase) & ADDRESS_MASK) < 256 * this.cellHeight;
  }

  /** What the chip left on the data bus in the cycle that has just ended, or `otherwise` if it fetched nothing. */
  leftOnBus(otherwise: number): number {
    this.catchUpFetches();
    const fetched = this.fetches > 0 && this.openedAt + FETCH_DELAY + this.fetches === this.cycle;
    return fetched ? this.lastFetched : otherwise;
  }

  /** Read and write with the clock at the end of the cycle. Reading has no side effects. */
  read(register: number): number {
    if (register === REGISTER.paddleX || register === REGISTER.paddleY) return NO_PADDLE;
    if (register !== REGISTER.rows && register !== REGISTER.raster) return this.registers[register];
    const line = this.raster();
    return register === REGISTER.raster ? line >> 1 : ((line & 1) << 7) | (this.registers[register] & 0x7f);
  }

  write(register: number, value: number): void {
    if (register === REGISTER.lightPenX || register === REGISTER.lightPenY) return;
    this.catchUp();
    this.registers[register] = value;
    if (register === REGISTER.colours) {
      this.painter.setColours(value);
    } else if (register === REGISTER.volume) {
      this.painter.setAuxiliaryColour(value >> 4);
      this.sound.setVolume(value & 0x0f);
    } else if (register >= REGISTER.bass) {
      this.sound.setVoice(register - REGISTER.bass, value);
    }
  }

  catchUp(): void {
    this.catchUpFetches();
    this.painter.paintThrough(this.cycle - 1);
    this.sound.catchUp();
  }

  /** Enough before a write to memory, which cannot change what has been fetched but not yet painted. */
  catchUpFetches(): void {
    let cycles = (this.clock.now - this.caughtUp) | 0;
    this.caughtUp = this.clock.now;
    const { cyclesPerLine } = this.variant;
    while (cycles > 0) {
      if (this.cycle === cyclesPerLine) this.nextLine();
      if (this.cycle === 0 && !this.display.enabled) cycles -= this.passUnseenLines(cycles) * cyclesPerLine;
      const end = Math.min(this.cycle + cycles, cyclesPerLine);
      cycles -= end - this.cycle;
      this.runLine(this.cycle, end);
      this.cycle = end;
    }
  }

  serialise(state: State): void {
    const { cyclesPerLine, linesPerFrame, canInterlace } = this.variant;
    state.array("registers", this.registers);
    this.caughtUp = this.clock.now;
    if (canInterlace) this.extraLines = state.integer("extraLines", this.extraLines, 0, TOP_FIELD);
    this.line = state.integer("line", this.line, 0, linesPerFrame + this.extraLines - 1);
    this.cycle = state.integer("cycle", this.cycle, 0, cyclesPerLine);
    this.frameRows = state.u8("frameRows", this.frameRows);
    this.lineColumns = state.integer("lineColumns", this.lineColumns, 0, MOST_COLUMNS);
    this.topReached = state.bool("topReached", this.topReached);
    this.showing = state.bool("showing", this.showing);
    this.row = state.u8("row", this.row);
    this.scanLine = state.integer("scanLine", this.scanLine, 0, 15);
    this.rowStart = state.u16("rowStart", this.rowStart);
    this.openedAt = state.integer("openedAt", this.openedAt, NOT_OPEN, cyclesPerLine);
    this.fetches = state.integer("fetches", this.fetches, 0, 2 * MOST_COLUMNS);
    this.lastFetched = state.u8("lastFetched", this.lastFetched);
    state.part("painter", this.painter);
    state.part("sound", this.sound);
  }

  /**
   * The 6560 counts in mid-line, and starts afresh half a line later, so that a frame's first and last lines are
   * halves. A top field ends on the count instead, which makes the 525 lines of an interlaced frame.
   */
  private raster(): number {
    const { cyclesPerLine, linesPerFrame, rasterStep } = this.variant;
    if (rasterStep === undefined) return Math.floor((this.clock.now - 1) / cyclesPerLine) % linesPerFrame;
    this.catchUpFetches();
    if (this.cycle <= rasterStep) return this.line;
    if (this.line + 1 < linesPerFrame + this.extraLines) return this.line + 1;
    return this.extraLines === TOP_FIELD || this.cycle > rasterStep + LAST_LINE_CYCLES ? 0 : this.line + 1;
  }

  /**
   * With nobody looking, passes whole lines on which the window neither starts nor ends. Another whole line follows
   * them, and overwrites all that they would fetch. Returns how many there were.
   */
  private passUnseenLines(cycles: number): number {
    const { cyclesPerLine, linesPerFrame } = this.variant;
    const { line } = this;
    const lines = Math.min(((cycles / cyclesPerLine) | 0) - 1, linesPerFrame - 1 - line, this.linesLikeThisOne);
    if (line === 0 || lines <= 0) return 0;
    this.line += lines;
    if (this.showing) this.passScanLines(lines);
    this.painter.startLine(this.line);
    return lines;
  }

  private get linesLikeThisOne(): number {
    const { cellHeight, frameRows, row } = this;
    if (this.showing)
      return row < frameRows
        ? (frameRows - row) * cellHeight - 1 - (this.scanLine % cellHeight)
        : this.variant.linesPerFrame;
    const toTop = 2 * this.registers[REGISTER.top] - this.line;
    return this.topReached ? 0 : toTop < -1 ? this.variant.linesPerFrame : toTop;
  }

  private passScanLines(lines: number): void {
    const { cellHeight } = this;
    const reached = (this.scanLine % cellHeight) + lines;
    const rows = (reached / cellHeight) | 0;
    const room = this.variant.cyclesPerLine - (this.registers[REGISTER.left] & 0x7f) - FETCH_DELAY;
    if (this.row < this.frameRows) this.rowStart += rows * Math.min(Math.max(room, 0) >> 1, this.columns);
    this.row += rows;
    this.scanLine = rows === 0 ? this.scanLine + lines : reached % cellHeight;
  }

  /** Runs the present line's cycles from `from` up to `to`, during which no register changes. */
  private runLine(from: number, to: number): void {
    const { registers } = this;
    if (from <= COLUMNS_LATCH_CYCLE && COLUMNS_LATCH_CYCLE < to) this.lineColumns = this.columns;
    if (this.line === 0 && from <= ROWS_LATCH_CYCLE && ROWS_LATCH_CYCLE < to) this.frameRows = this.rows;
    this.topReached ||= registers[REGISTER.top] === this.line >> 1;
    const left = registers[REGISTER.left] & 0x7f;
    if (this.topReached && this.openedAt === NOT_OPEN && from <= left && left < to) this.openedAt = left;
    if (this.openedAt === NOT_OPEN || this.row >= this.frameRows || to <= this.openedAt + FETCH_DELAY) return;
    this.fetch(to);
  }

  private fetch(to: number): void {
    const { memory, colourMemory, painter, cellHeight } = this;
    const { dots, colours } = painter;
    const due = Math.min(to - this.openedAt - FETCH_DELAY, 2 * this.lineColumns);
    const matrixRow = this.matrixBase + this.rowStart;
    const dotRow = this.characterBase + (this.scanLine & (cellHeight - 1));
    let { fetches, lastFetched } = this;
    if (fetches < due && fetches & 1) {
      dots[fetches++ >> 1] = lastFetched = memory[(dotRow + lastFetched * cellHeight) & ADDRESS_MASK];
    }
    for (let column = fetches >> 1; column < due >> 1; column++) {
      const code = memory[(matrixRow + column) & ADDRESS_MASK];
      colours[column] = colourMemory[(matrixRow + column) & COLOUR_MASK];
      dots[column] = lastFetched = memory[(dotRow + Math.imul(code, cellHeight)) & ADDRESS_MASK];
    }
    if (fetches < due && due & 1) {
      lastFetched = memory[(matrixRow + (due >> 1)) & ADDRESS_MASK];
      colours[due >> 1] = colourMemory[(matrixRow + (due >> 1)) & COLOUR_MASK];
    }
    fetches = Math.max(fetches, due);
    this.fetches = fetches;
    this.lastFetched = lastFetched;
    this.showing = true;
    painter.setWindow(this.openedAt, fetches >> 1);
  }

  private nextLine(): void {
    const { cyclesPerLine, linesPerFrame, canInterlace } = this.variant;
    this.painter.paintThrough(cyclesPerLine - 1);
    if (this.showing && (++this.scanLine & (this.cellHeight - 1)) === 0) {
      this.scanLine = 0;
      this.row++;
      this.rowStart += this.fetches >> 1;
    }
    this.cycle = this.fetches = 0;
    this.openedAt = NOT_OPEN;
    if (++this.line === linesPerFrame + this.extraLines) {
      const interlaced = canInterlace && (this.registers[REGISTER.left] & INTERLACE) !== 0;
      this.extraLines = this.extraLines === TOP_FIELD ? BOTTOM_FIELD : interlaced ? TOP_FIELD : 0;
      this.line = this.row = this.scanLine = this.rowStart = 0;
      this.topReached = this.showing = false;
      this.display.endFrame();
    }
    this.painter.startLine(this.line);
  }
}
