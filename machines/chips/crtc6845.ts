import type { State } from "../../cores/state.ts";
import {
  BLINKS,
  CURSOR_ADDRESS,
  CURSOR_END,
  CURSOR_START,
  HORIZONTAL_DISPLAYED,
  HORIZONTAL_SYNC,
  HORIZONTAL_TOTAL,
  INTERLACE_SYNC,
  INTERLACE_VIDEO,
  LAST_RASTER,
  LIGHT_PEN,
  MODE,
  REGISTERS,
  REGISTER_BITS,
  START_ADDRESS,
  SYNC_WIDTHS,
  VERTICAL_ADJUST,
  VERTICAL_DISPLAYED,
  VERTICAL_SYNC,
  VERTICAL_TOTAL,
} from "./crtc6845-registers.ts";
import { LONGEST_SKEW, SkewedPin } from "./crtc6845-skew.ts";

/** The column counter wraps here. */
const COLUMNS = 0x100;
const FIELD_MASK = 0x1f;
const ROW_MASK = 0x7f;
const ADDRESS_MASK = 0x3fff;
/** Enough characters for a skewed pin to settle. */
const MARGIN = 4;

/** How far a frame is from its end. */
const ROWS = 0;
const LAST_LINE = 1;
const ADJUSTING = 2;
const EXTRA_LINE = 3;

/**
 * The Hitachi HD6845S CRT controller. Its counters are compared for equality, so a register that is moved behind
 * its counter is missed until the counter wraps. It runs in spans, during which no pin changes but the address:
 * call `beginSpan`, read the pins, and then call `endSpan`.
 */
export class Crtc6845 {
  /** MA0-13, for the first character of the span. */
  address = 0;
  /** DISPTMG. */
  readonly displayEnable = new SkewedPin();
  /** CUDISP. */
  readonly cursor = new SkewedPin();
  verticalSync = false;
  /** These follow from the registers. The first five are in characters. */
  displayed = 0;
  syncWidth = 0;
  afterSync = 1;
  lineLength = 1;
  displaySkew = 0;
  interlacedVideo = false;

  private readonly registers = new Uint8Array(REGISTERS);
  /** The display and then the horizontal sync come each well clear of the line's ends. */
  private linesAreInOrder = false;
  private selected = 0;
  private column = 0;
  private line = 0;
  private row = 0;
  private rowAddress = 0;
  private nextRowAddress = 0;
  private fields = 0;
  private lateField = false;
  private stage = ROWS;
  private adjustLines = 0;
  private adjustCheckDue = false;
  private adjustDone = false;
  private firstLine = true;
  private inColumns = false;
  private inRows = false;
  private horizontalSyncLeft = 0;
  private verticalSyncLines = 0;
  private syncedThisRow = false;
  private cursorBlinkedOn = false;
  private cursorStarted = false;
  private cursorEnded = false;
  /** A new register value is acted on after one more character. */
  private justWritten = false;

  get horizontalSync(): boolean {
    return this.horizontalSyncLeft > 0;
  }

  /** RA0-4. With interlaced video the lines are counted in twos, and the field gives the lowest bit. */
  get raster(): number {
    return this.interlacedVideo ? this.line | (this.fields & 1) : this.line;
  }

  /** With interlace, every other field's vertical sync comes half a line late, and that field ends in an extra line. */
  get syncsMidLine(): boolean {
    return this.lateField && (this.registers[MODE] & INTERLACE_SYNC) !== 0;
  }

  /** Whether the address is one of the picture's: the display enable before its skew. */
  get fetching(): boolean {
    return this.inColumns && this.inRows;
  }

  /** What the registers, as they stand, put on the screen. */
  get window(): { start: number; columns: number; rows: number } {
    const { registers } = this;
    return {
      start: (registers[START_ADDRESS] << 8) | registers[START_ADDRESS + 1],
      columns: Math.min(registers[HORIZONTAL_DISPLAYED], registers[HORIZONTAL_TOTAL] + 1),
      rows: Math.min(registers[VERTICAL_DISPLAYED], registers[VERTICAL_TOTAL] + 1),
    };
  }

  select(register: number): void {
    this.selected = register & 0x1f;
  }

  read(): number {
    return this.selected >= START_ADDRESS && this.selected < REGISTERS ? this.registers[this.selected] : 0;
  }

  write(value: number): void {
    if (this.selected >= LIGHT_PEN) return;
    this.registers[this.selected] = value & REGISTER_BITS[this.selected];
    this.justWritten = true;
    this.decodeRegisters();
  }

  strobeLightPen(): void {
    this.registers[LIGHT_PEN] = this.address >> 8;
    this.registers[LIGHT_PEN + 1] = this.address;
  }

  /** Sets the pins for the next character, and says for how many, up to `most`, they will stay so. */
  beginSpan(most: number): number {
    const { registers, column } = this;
    const total = registers[HORIZONTAL_TOTAL];
    const displayed = registers[HORIZONTAL_DISPLAYED];
    const syncColumn = registers[HORIZONTAL_SYNC];
    if (column === displayed) this.nextRowAddress = this.address;
    // The last character of a line is never displayed.
    if (column === displayed || column === total) this.inColumns = false;
    if (column === syncColumn && this.horizontalSyncLeft === 0) this.horizontalSyncLeft = this.syncWidth;

    let end = column + (this.justWritten ? 1 : most);
    end = Math.min(end, column > total ? COLUMNS : this.inColumns ? total : total + 1);
    if (column < displayed) end = Math.min(end, displayed);
    if (column < syncColumn) end = Math.min(end, syncColumn);
    if (this.horizontalSyncLeft > 0) end = Math.min(end, column + this.horizontalSyncLeft);
    if (this.verticalSync || this.row === registers[VERTICAL_SYNC]) end = Math.min(end, this.compareVerticalSync());
    const toCursor = this.charactersToCursor;
    if (!this.displayEnable.drive(this.fetching, this.displaySkew)) end = column + 1;
    if (!this.cursor.drive(toCursor === 0, registers[MODE] >> 6)) end = column + 1;
    return Math.min(end - column, toCursor || 1);
  }

  endSpan(count: number): void {
    const { column } = this;
    this.justWritten = false;
    this.address = (this.address + count) & ADDRESS_MASK;
    this.displayEnable.pass(count);
    this.cursor.pass(count);
    if (this.horizontalSyncLeft > 0) this.horizontalSyncLeft -= count;

    // Whether this line ends the rows is settled in column 1, and whether it ends the adjustment a character later.
    if (this.adjustCheckDue) this.compareAdjust();
    if (column <= 1 && column + count > 1) {
      this.compareVerticalTotal();
      if (column + count > 2) this.compareAdjust();
    }
    if (column + count - 1 === this.registers[HORIZONTAL_TOTAL]) this.endLine();
    else this.column = (column + count) & 0xff;
    this.compareVerticalDisplayed();
  }

  /** Whether a line is starting that holds only the display and then the sync. `passPlainLine` may run it in one go. */
  get isAtPlainLine(): boolean {
    if (this.column !== 0 || !this.inColumns || this.justWritten || this.adjustCheckDue) return false;
    if (this.horizontalSync || this.verticalSync || this.verticalSyncDue) return false;
    const pinsAreIdle = this.displayEnable.idle && this.cursor.idle;
    return this.linesAreInOrder && pinsAreIdle && this.charactersToCursor >= this.displayed;
  }

  passPlainLine(): void {
    this.nextRowAddress = (this.address + this.displayed) & ADDRESS_MASK;
    this.compareVerticalTotal();
    this.compareAdjust();
    this.compareVerticalDisplayed();
    this.endLine();
    this.compareVerticalDisplayed();
  }

  /** How many characters are sure to pass, if no register is written, before one changes the vertical sync. */
  get steadySyncCharacters(): number {
    const { registers, column, row } = this;
    const total = registers[HORIZONTAL_TOTAL];
    if (this.justWritten) return 0;
    const restOfLine = ((total - column) & 0xff) + 1;
    if (this.verticalSync ? this.verticalSyncOver : this.verticalSyncDue) {
      return this.syncsMidLine ? Math.min((this.middleColumn - column) & 0xff, restOfLine) : 0;
    }
    if (this.verticalSync || this.stage !== ROWS) return restOfLine;
    // In the row of the sync, it is over by now.
    const rowsToSync = (registers[VERTICAL_SYNC] - row) & ROW_MASK || ROW_MASK;
    const rows = Math.min(rowsToSync, (registers[VERTICAL_TOTAL] - row) & ROW_MASK);
    const lineShift = this.interlacedVideo ? 1 : 0;
    const linesInRow = (registers[LAST_RASTER] >> lineShift) + 1;
    const restOfRow = Math.max(0, (registers[LAST_RASTER] - this.line) >> lineShift);
    return restOfLine + (restOfRow + Math.max(0, rows - 1) * linesInRow) * (total + 1);
  }

  /**
   * The least `measure` of the runs of addresses that may yet be displayed if no register is written. It is 0 when
   * the counters are so placed that they could run anywhere.
   */
  leastDisplayed(measure: (address: number, count: number) => number): number {
    const { registers, row } = this;
    const width = registers[HORIZONTAL_DISPLAYED];
    const height = registers[VERTICAL_DISPLAYED];
    if (width > registers[HORIZONTAL_TOTAL] || height === 0 || height > registers[VERTICAL_TOTAL]) return 0;
    const wholeFrame = measure(this.addressIn(START_ADDRESS), width * height + LONGEST_SKEW + 1);
    if (!this.inRows && this.displayEnable.idle) return wholeFrame;
    if (row >= height || this.stage !== ROWS || this.column > (this.inColumns ? width : registers[HORIZONTAL_TOTAL])) {
      return 0;
    }
    const rest = width * (height - row) + LONGEST_SKEW + 1;
    return Math.min(wholeFrame, measure(this.rowAddress, rest), measure(this.nextRowAddress, rest));
  }

  serialise(state: State): void {
    state.array("registers", this.registers);
    this.decodeRegisters();
    this.selected = state.integer("selected", this.selected, 0, 0x1f);
    this.address = state.integer("address", this.address, 0, ADDRESS_MASK);
    this.rowAddress = state.integer("rowAddress", this.rowAddress, 0, ADDRESS_MASK);
    this.nextRowAddress = state.integer("nextRowAddress", this.nextRowAddress, 0, ADDRESS_MASK);
    this.column = state.u8("column", this.column);
    this.line = state.integer("line", this.line, 0, 0x1f);
    this.row = state.integer("row", this.row, 0, ROW_MASK);
    this.fields = state.integer("fields", this.fields, 0, FIELD_MASK);
    this.stage = state.integer("stage", this.stage, ROWS, EXTRA_LINE);
    this.adjustLines = state.integer("adjustLines", this.adjustLines, 0, 0x1f);
    this.adjustCheckDue = state.bool("adjustCheckDue", this.adjustCheckDue);
    this.adjustDone = state.bool("adjustDone", this.adjustDone);
    this.firstLine = state.bool("firstLine", this.firstLine);
    this.lateField = state.bool("lateField", this.lateField);
    this.inColumns = state.bool("inColumns", this.inColumns);
    this.inRows = state.bool("inRows", this.inRows);
    this.horizontalSyncLeft = state.integer("horizontalSyncLeft", this.horizontalSyncLeft, 0, 0x0f);
    this.verticalSync = state.bool("verticalSync", this.verticalSync);
    this.verticalSyncLines = state.integer("verticalSyncLines", this.verticalSyncLines, 0, 0x10);
    this.syncedThisRow = state.bool("syncedThisRow", this.syncedThisRow);
    this.cursorBlinkedOn = state.bool("cursorBlinkedOn", this.cursorBlinkedOn);
    this.cursorStarted = state.bool("cursorStarted", this.cursorStarted);
    this.cursorEnded = state.bool("cursorEnded", this.cursorEnded);
    state.part("displayEnable", this.displayEnable);
    state.part("cursor", this.cursor);
    this.justWritten = state.bool("justWritten", this.justWritten);
  }

  private decodeRegisters(): void {
    const { registers } = this;
    this.displayed = registers[HORIZONTAL_DISPLAYED];
    this.syncWidth = registers[SYNC_WIDTHS] & 0x0f;
    this.lineLength = registers[HORIZONTAL_TOTAL] + 1;
    this.afterSync = this.lineLength - registers[HORIZONTAL_SYNC] - this.syncWidth;
    this.displaySkew = (registers[MODE] >> 4) & 3;
    this.interlacedVideo = (registers[MODE] & INTERLACE_VIDEO) === INTERLACE_VIDEO;
    const displayIsClear = this.displayed > MARGIN && registers[HORIZONTAL_SYNC] > this.displayed + MARGIN;
    this.linesAreInOrder = displayIsClear && this.syncWidth > 0 && this.afterSync > 0;
  }

  private get middleColumn(): number {
    return (this.registers[HORIZONTAL_TOTAL] + 1) >> 1;
  }

  private get verticalSyncDue(): boolean {
    return this.row === this.registers[VERTICAL_SYNC] && !this.syncedThisRow;
  }

  private get verticalSyncOver(): boolean {
    return this.verticalSyncLines === (this.registers[SYNC_WIDTHS] >> 4 || 0x10);
  }

  private get charactersToCursor(): number {
    const onThisLine = this.cursorStarted && !this.cursorEnded && this.cursorBlinkedOn && this.fetching;
    return onThisLine ? (this.addressIn(CURSOR_ADDRESS) - this.address) & ADDRESS_MASK : COLUMNS;
  }

  private addressIn(register: number): number {
    return (this.registers[register] << 8) | this.registers[register + 1];
  }

  /** Returns the column in which it must next be called. A pulse that is due as another ends runs on from it. */
  private compareVerticalSync(): number {
    const middle = this.middleColumn;
    if (this.syncsMidLine && this.column !== middle) return this.column < middle ? middle : COLUMNS;
    if (this.verticalSync) {
      if (this.verticalSyncOver) this.verticalSync = this.verticalSyncDue;
    } else if (this.verticalSyncDue) {
      this.verticalSync = this.syncedThisRow = true;
      this.verticalSyncLines = 0;
    }
    return COLUMNS;
  }

  private compareVerticalTotal(): void {
    this.adjustCheckDue = true;
    if (this.row !== this.registers[VERTICAL_TOTAL] || !this.onLastRaster) return;
    if (this.stage === ROWS) this.stage = LAST_LINE;
    this.adjustLines = 0;
  }

  private compareAdjust(): void {
    this.adjustCheckDue = false;
    if (this.stage === ROWS) return;
    if (this.adjustLines === this.registers[VERTICAL_ADJUST]) this.adjustDone = true;
    this.adjustLines = (this.adjustLines + 1) & 0x1f;
  }

  /** Fields are counted where the display ends, so blinking and interlace both stop if it never does. */
  private compareVerticalDisplayed(): void {
    const lastRowPassed = this.row === this.registers[VERTICAL_DISPLAYED];
    if (lastRowPassed && this.inRows && !this.firstLine) {
      this.inRows = false;
      this.fields = (this.fields + 1) & FIELD_MASK;
    }
    if (lastRowPassed || this.row === this.registers[VERTICAL_SYNC]) this.lateField = (this.fields & 1) !== 0;
  }

  private get onLastRaster(): boolean {
    return this.isOnLine(this.registers[LAST_RASTER]);
  }

  private isOnLine(line: number): boolean {
    return this.line === (this.interlacedVideo ? line & ~1 : line);
  }

  private endLine(): void {
    const rowEnds = this.onLastRaster;
    if (this.isOnLine(this.registers[CURSOR_END])) this.cursorEnded = true;
    this.verticalSyncLines = (this.verticalSyncLines & 0x0f) + 1;
    this.line = this.interlacedVideo ? (this.line + 2) & 0x1e : (this.line + 1) & 0x1f;
    this.firstLine = false;
    if (rowEnds) this.rowAddress = this.nextRowAddress;
    if (rowEnds && this.stage !== ADJUSTING) this.beginRow((this.row + 1) & ROW_MASK);

    if (this.stage === EXTRA_LINE || (this.adjustDone && !this.syncsMidLine)) this.beginFrame();
    else if (this.stage !== ROWS) this.stage = this.adjustDone ? EXTRA_LINE : ADJUSTING;

    this.column = 0;
    this.inColumns = true;
    this.address = this.rowAddress;
    if (this.isOnLine(this.registers[CURSOR_START] & 0x1f)) this.cursorStarted = true;
  }

  private beginRow(row: number): void {
    this.row = row;
    this.line = 0;
    this.syncedThisRow = this.cursorStarted = this.cursorEnded = false;
  }

  private beginFrame(): void {
    this.beginRow(0);
    this.stage = ROWS;
    this.adjustDone = false;
    this.firstLine = this.inRows = true;
    this.rowAddress = this.nextRowAddress = this.addressIn(START_ADDRESS);
    this.cursorBlinkedOn = BLINKS[(this.registers[CURSOR_START] >> 5) & 3](this.fields);
    if (!this.verticalSync) this.lateField = false;
  }
}
