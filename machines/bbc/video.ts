import type { Alarm, Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { ScreenLayout } from "../acorn/screen-text.ts";
import { Changes } from "../acorn/settled-lines.ts";
import { Crtc6845 } from "../chips/crtc6845.ts";
import { SPACE } from "../chips/saa5050-shapes.ts";
import { Saa5050 } from "../chips/saa5050.ts";
import type { Display } from "../io/display.ts";
import { BLACK_CELL, inverted, leftCell, oneField, rightCell } from "./cells.ts";
import { LineSources } from "./line-sources.ts";
import { lowestRamAddress, ramAddress, RUN, SCREEN_SIZES, strideAt, TELETEXT_ADDRESSING } from "./screen-address.ts";
import { Television } from "./television.ts";
import { VideoUla } from "./video-ula.ts";

/** RA3 blanks a bitmap, which makes the gaps between the rows of modes 3 and 6. */
const GAP_RASTER = 0x08;
const NO_BYTE = -1;
const NO_ADDRESS = -1;
/** Characters from the SAA5050's taking a code to its showing it. */
const TELETEXT_DELAY = 2;
const LONGEST_SYNC = 30;
/** The usual line of 64 microseconds. */
const LINE_CELLS = 128;

export interface VideoWiring {
  verticalSync(level: boolean, at: number): void;
  /** The picture may come from this address in RAM or any above it, so writes there must call `beforeStore`. */
  watchFrom(address: number): void;
}

/** The 6845, the video ULA and the SAA5050, as they are wired to each other, to RAM and to the television. */
export class Video {
  private readonly crtc = new Crtc6845();
  private readonly ula = new VideoUla();
  private readonly teletext = new Saa5050();
  private readonly television: Television;
  private readonly sources: LineSources;
  private readonly clock: Clock;
  private readonly ram: Uint8Array;
  private readonly wiring: VideoWiring;
  private readonly syncAlarm: Alarm;
  /** A span's codes on their way into the SAA5050, and then what came out. */
  private readonly stream = new Int32Array(RUN + 1);
  /** When the next character starts. A character is drawn whole, so this may be a tick ahead of the clock. */
  private time = 1;
  private screenSize = SCREEN_SIZES[0];
  /** How long horizontal sync has lasted. */
  private syncCells = 0;
  /** The SAA5050 gets each byte a character late, through a latch. */
  private teletextLatch = SPACE;
  /** The byte that the ULA is shifting out, if it is. */
  private shifting = NO_BYTE;
  /** What the SAA5050 is giving. It is not saved, since another character begins before any write can come. */
  private teletextCharacter = 0;
  private cursorShown = false;
  /** Writes below this are not reported. */
  private watchedFrom = 0;

  constructor(clock: Clock, ram: Uint8Array, display: Display, wiring: VideoWiring) {
    this.clock = clock;
    this.ram = ram;
    this.wiring = wiring;
    this.television = new Television(display);
    this.sources = new LineSources(this.crtc, this.television, ram);
    this.syncAlarm = clock.alarm((at) => {
      this.runTo(at);
      this.setSyncAlarm();
    });
    this.setSyncAlarm();
  }

  get layout(): ScreenLayout {
    const { start, columns, rows } = this.crtc.window;
    const { screenSize, ula } = this;
    const depth = ula.showsTeletext ? 0 : ula.bitsPerPixel;
    return { bytesAcross: columns, rows, depth, addressOf: (column) => ramAddress(start + column, 0, screenSize) };
  }

  catchUp(): void {
    this.runTo(this.clock.now);
  }

  beforeStore(address: number): void {
    this.runTo(this.clock.now, address);
    this.sources.changes.noteWrite(address, this.clock.now);
  }

  selectCrtcRegister(register: number): void {
    this.crtc.select(register);
  }

  readCrtc(): number {
    return this.crtc.read();
  }

  writeCrtc(value: number): void {
    this.catchUp();
    this.crtc.write(value);
    this.setSyncAlarm();
    this.watchScreen();
  }

  strobeLightPen(at: number): void {
    this.runTo(at);
    this.crtc.strobeLightPen();
  }

  writeUlaControl(value: number): void {
    this.catchUp();
    if (this.ula.writeControl(value)) this.sources.changes.noteAll(this.clock.now);
    this.redrawHalfCharacter();
    // The fast clock cuts a slow character short. The slow clock's characters start on odd ticks.
    if (this.ula.characterTicks === 1 && this.time > this.clock.now) this.pass(-1);
    if (this.ula.characterTicks === 2 && this.time % 2 === 0) {
      if (this.television.showing) this.television.blank(1);
      this.pass(1);
    }
    this.setSyncAlarm();
  }

  writePalette(value: number): void {
    this.catchUp();
    if (this.ula.writePalette(value)) this.sources.changes.noteAll(this.clock.now);
    this.redrawHalfCharacter();
  }

  /** The two bits of the addressable latch that say where a scrolled screen wraps. */
  setScreenSize(bits: number): void {
    if (this.screenSize === SCREEN_SIZES[bits]) return;
    this.catchUp();
    this.screenSize = SCREEN_SIZES[bits];
    this.sources.changes.noteAll(this.clock.now);
    this.watchScreen();
  }

  serialise(state: State): void {
    state.part("crtc", this.crtc);
    state.part("ula", this.ula);
    state.part("teletext", this.teletext);
    state.part("television", this.television);
    this.time = state.integer("time", this.time, this.clock.now, this.clock.now + 1);
    this.screenSize = SCREEN_SIZES[state.integer("screenSize", SCREEN_SIZES.indexOf(this.screenSize), 0, 3)];
    this.syncCells = state.integer("syncCells", this.syncCells, 0, LONGEST_SYNC);
    this.teletextLatch = state.integer("teletextLatch", this.teletextLatch, 0, 0x7f);
    this.shifting = state.integer("shifting", this.shifting, NO_BYTE, 0xff);
    this.cursorShown = state.bool("cursorShown", this.cursorShown);
    if (!state.loading) return;
    this.sources.changes = new Changes();
    this.setSyncAlarm();
    this.watchScreen();
  }

  private setSyncAlarm(): void {
    this.syncAlarm.set(this.time + this.crtc.steadySyncCharacters * this.ula.characterTicks + 1);
  }

  private watchScreen(): void {
    const lowest = this.crtc.leastDisplayed((first, count) => lowestRamAddress(first, count, this.screenSize));
    if (lowest < this.watchedFrom) this.sources.changes.noteAll(this.clock.now);
    this.wiring.watchFrom((this.watchedFrom = lowest));
  }

  /** Draws every character that starts before `tick`, but for a last line that cannot read the address `stored`. */
  private runTo(tick: number, stored = NO_ADDRESS): void {
    const { crtc, ula, television } = this;
    const slow = ula.characterTicks - 1;
    let characters = (tick - this.time + slow) >> slow;
    while (characters > 0) {
      if (crtc.isAtPlainLine) {
        if (characters < crtc.lineLength) {
          if (stored !== NO_ADDRESS && !this.sources.mayRead(stored, this.screenSize)) return;
        } else if (this.passPlainLine(slow)) {
          characters -= crtc.lineLength;
          continue;
        }
      }
      const wasInVerticalSync = crtc.verticalSync;
      const room = Math.min((television.cellsLeft + slow) >> slow, RUN - (crtc.address & (RUN - 1)));
      let count = crtc.beginSpan(Math.min(characters, room));
      if (crtc.verticalSync !== wasInVerticalSync) this.verticalSyncChanged();
      if (crtc.cursor.high) ula.startCursor();
      if (ula.drawingCursor) count = 1;
      this.draw(count);
      if (crtc.horizontalSync) this.syncCells += count << slow;
      crtc.endSpan(count);
      this.pass(count << slow);
      if (this.syncCells > 0 && !crtc.horizontalSync) {
        television.lineSync(this.syncCells);
        this.syncCells = 0;
      }
      characters -= count;
    }
  }

  /** Runs a whole line without dividing it into spans. False if there is something about it that needs them. */
  private passPlainLine(slow: number): boolean {
    const { crtc, ula, teletext, television } = this;
    const { afterSync, lineLength, syncWidth } = crtc;
    const fits = (lineLength - afterSync) << slow < television.cellsLeft && lineLength << slow <= LINE_CELLS;
    if (!fits || ula.drawingCursor || !teletext.idle || this.syncCells > 0) return false;
    if (crtc.fetching && !(ula.showsTeletext ? this.drawTeletextLine(slow) : this.drawBitmapLine(slow))) return false;
    television.lineSync(syncWidth << slow);
    if (television.showing) television.blank(afterSync << slow);
    television.advance(afterSync << slow);
    crtc.passPlainLine();
    this.time += lineLength << slow;
    this.shifting = NO_BYTE;
    this.teletextCharacter = 0;
    this.cursorShown = false;
    return true;
  }

  private drawTeletextLine(slow: number): boolean {
    const { crtc, teletext, television } = this;
    if (slow === 0 || crtc.displaySkew !== 1) return false;
    this.teletextLatch = SPACE;
    if (!television.showing) {
      this.passTeletextLine();
      return true;
    }
    const { displayed } = crtc;
    const style = (teletext.phase << 2) | (crtc.interlacedVideo ? 2 : crtc.raster & 1);
    const source = this.sources.sourceOf(style);
    const isSettled = this.sources.isSettled(source, this.screenSize);
    television.blank(1 << slow);
    television.advance(1 << slow);
    if (isSettled) {
      this.passTeletextLine();
      television.advance((displayed + TELETEXT_DELAY) << slow);
      return true;
    }
    this.fetchTeletextLine();
    for (const length of [displayed, TELETEXT_DELAY]) {
      teletext.setDisplaying(length === displayed);
      this.runTeletext(length);
      this.drawTeletext(length);
      television.advance(length << slow);
    }
    television.drawn.note(television.row, source, this.time);
    return true;
  }

  private passTeletextLine(): void {
    const { isOnLastLine } = this.teletext;
    if (isOnLastLine) this.fetchTeletextLine();
    this.teletext.passLine(this.stream, isOnLastLine ? this.crtc.displayed : 0);
  }

  private fetchTeletextLine(): void {
    const { ram, screenSize, stream } = this;
    const { address, displayed, raster } = this.crtc;
    for (let x = 0; x < displayed; x++) stream[x] = ram[ramAddress(address + x, raster, screenSize)] & 0x7f;
  }

  private drawBitmapLine(slow: number): boolean {
    const { crtc, television } = this;
    const end = crtc.address + crtc.displayed;
    if (crtc.displaySkew !== 0 || crtc.address + crtc.lineLength > TELETEXT_ADDRESSING) return false;
    this.teletext.passLine(this.stream, 0);
    if (!television.showing || crtc.raster & GAP_RASTER) return true;
    const source = this.sources.sourceOf(0);
    if (this.sources.isSettled(source, this.screenSize)) {
      television.advance(crtc.displayed << slow);
      return true;
    }
    for (let { address } = crtc; address < end;) {
      const count = Math.min(end - address, RUN - (address & (RUN - 1)));
      this.ula.draw(this.ram, ramAddress(address, crtc.raster, this.screenSize), strideAt(address), count, television);
      television.advance(count << slow);
      address += count;
    }
    television.drawn.note(television.row, source, this.time);
    return true;
  }

  private pass(ticks: number): void {
    this.time += ticks;
    this.television.advance(ticks);
  }

  private verticalSyncChanged(): void {
    const { crtc } = this;
    if (crtc.verticalSync) {
      this.television.fieldSync(crtc.syncsMidLine);
      this.watchScreen();
      this.sources.findWrites(this.watchedFrom, this.time);
    } else {
      this.teletext.beginField();
    }
    this.wiring.verticalSync(crtc.verticalSync, this.time);
  }

  private draw(count: number): void {
    const { crtc, ula, teletext, television } = this;
    const { showing } = television;
    teletext.setDisplaying(crtc.displayEnable.high);
    // The SAA5050 cannot keep up with the fast clock, and shows nothing.
    const isFed = ula.showsTeletext || (crtc.address & TELETEXT_ADDRESSING) !== 0;
    const hasTeletext = isFed && ula.characterTicks === 2 && (crtc.fetching || !teletext.idle);
    const hasBitmap = crtc.displayEnable.high && (crtc.raster & GAP_RASTER) === 0;
    const stride = strideAt(crtc.address);
    const first = ramAddress(crtc.address, crtc.raster, this.screenSize);
    // Both run whichever is shown, so that a program can change between them in mid-line.
    if (hasTeletext) this.feedTeletext(first, stride, count);
    this.teletextCharacter = hasTeletext ? this.stream[count - 1] : 0;
    this.shifting = hasBitmap ? this.ram[first + (count - 1) * stride] : NO_BYTE;
    if (showing) {
      if (!(ula.showsTeletext ? hasTeletext : hasBitmap)) television.blank(count * ula.characterTicks);
      else if (ula.showsTeletext) this.drawTeletext(count);
      else ula.draw(this.ram, first, stride, count, television);
    }
    this.cursorShown = ula.drawingCursor && ula.stepCursor();
    if (this.cursorShown && showing) this.drawCursor();
  }

  private feedTeletext(first: number, stride: number, count: number): void {
    const { crtc, ram, stream } = this;
    stream[0] = this.teletextLatch;
    if (crtc.fetching) for (let x = 0; x < count; x++) stream[x + 1] = ram[first + x * stride] & 0x7f;
    else for (let x = 0; x < count; x++) stream[x + 1] = SPACE;
    this.teletextLatch = stream[count];
    this.runTeletext(count);
  }

  /** With interlaced video both fields' dots are drawn at once, so that the rounded letters stand still. */
  private runTeletext(count: number): void {
    const { crtc, stream } = this;
    this.teletext.run(stream, count);
    if (!crtc.interlacedVideo) for (let x = 0; x < count; x++) stream[x] = oneField(stream[x], crtc.raster & 1);
  }

  private drawTeletext(count: number): void {
    const { stream, television } = this;
    const { cells, position } = television;
    for (let x = 0, at = position; x < count; x++, at += 2) {
      const character = stream[x];
      if (cells[at] !== leftCell(character)) television.paint(at, leftCell(character));
      if (cells[at + 1] !== rightCell(character)) television.paint(at + 1, rightCell(character));
    }
  }

  private drawCursor(): void {
    const { television } = this;
    const { cells, position } = television;
    for (let at = position; at < position + this.ula.characterTicks; at++) television.paint(at, inverted(cells[at]));
  }

  /** A write to the ULA in the middle of a slow character changes its second half. */
  private redrawHalfCharacter(): void {
    const { television, ula, shifting } = this;
    if (this.time === this.clock.now || !television.showing) return;
    const bitmap = shifting === NO_BYTE ? BLACK_CELL : ula.cellOf(shifting, 1);
    const cell = ula.showsTeletext ? rightCell(this.teletextCharacter) : bitmap;
    television.paint(television.position - 1, this.cursorShown ? inverted(cell) : cell);
  }
}
