import type { State } from "../../cores/state.ts";
import { COLOUR_BITS } from "./cells.ts";
import { CELL_PIXELS } from "./picture.ts";
import type { Television } from "./television.ts";

const FLASH = 0x01;
const TELETEXT = 0x02;
/** The shift register runs at 2, 4, 8 or 16 MHz. */
const PIXEL_RATE = 0x0c;
const FAST_CLOCK = 0x10;
/** The control bit that lets the cursor show in each of the four characters from where it starts. */
const CURSOR_SEGMENTS = [0x80, 0x40, 0x20, 0x20];

/** In a palette entry. The three bits below it are the colour, inverted. */
const FLASHING = 0x08;
/** No cell looks like this, nor like one that the television has forgotten. */
const STALE = -2;
/** Where in a span the cells are new. No line has so many. */
const CHANGED = new Int32Array(0x100);

/** The video ULA: it clocks the 6845, shifts bytes out through the palette, and shapes the cursor. */
export class VideoUla {
  private control = 0;
  private readonly palette = new Uint8Array(16);
  /** The two cells that each byte makes. Each is worked out when it is first wanted after a change. */
  private readonly cells = new Int32Array(2 * 0x100).fill(STALE);
  private cursorSegment = CURSOR_SEGMENTS.length;

  get showsTeletext(): boolean {
    return (this.control & TELETEXT) !== 0;
  }

  /** Ticks, and so cells, to each character of the 6845. */
  get characterTicks(): number {
    return this.control & FAST_CLOCK ? 1 : 2;
  }

  /** What the palette has to be set for, if each bit of a byte is to be shown once. */
  get bitsPerPixel(): number {
    const pixelsInByte = this.characterTicks << ((this.control & PIXEL_RATE) >> 2);
    return Math.max(1, Math.min(4, 8 / pixelsInByte));
  }

  get drawingCursor(): boolean {
    return this.cursorSegment < CURSOR_SEGMENTS.length;
  }

  /** True if it changes. */
  writeControl(value: number): boolean {
    const changes = value ^ this.control;
    if (changes & (FLASH | PIXEL_RATE)) this.cells.fill(STALE);
    this.control = value;
    return changes !== 0;
  }

  /** True if it changes. */
  writePalette(value: number): boolean {
    if (this.palette[value >> 4] === (value & 0x0f)) return false;
    this.palette[value >> 4] = value & 0x0f;
    this.cells.fill(STALE);
    return true;
  }

  /** The first or second half microsecond, 0 or 1, after a byte is loaded. */
  cellOf(byte: number, half: number): number {
    const cell = this.cells[2 * byte + half];
    return cell === STALE ? (this.cells[2 * byte + half] = this.shiftOut(byte, half)) : cell;
  }

  /** Shifts out `count` bytes, `stride` apart in RAM, where the television's beam is. */
  draw(ram: Uint8Array, first: number, stride: number, count: number, television: Television): void {
    const { cells } = this;
    const { cells: painted, position } = television;
    const width = this.characterTicks;
    const end = first + count * stride;
    let changed = 0;
    for (let half = 0; half < width; half++) {
      for (let address = first, at = position + half; address < end; address += stride, at += width) {
        const byte = ram[address];
        if (cells[2 * byte + half] === painted[at]) continue;
        const cell = this.cellOf(byte, half);
        if (cell === painted[at]) continue;
        painted[at] = cell;
        CHANGED[changed++] = at;
      }
    }
    if (changed > 0) television.paintBitmap(CHANGED, changed, count * width);
  }

  startCursor(): void {
    this.cursorSegment = 0;
  }

  /** Moves the cursor on by a character, and says whether it inverts that one. */
  stepCursor(): boolean {
    return (this.control & CURSOR_SEGMENTS[this.cursorSegment++]) !== 0;
  }

  serialise(state: State): void {
    this.control = state.u8("control", this.control);
    state.array("palette", this.palette);
    this.cursorSegment = state.integer("cursorSegment", this.cursorSegment, 0, CURSOR_SEGMENTS.length);
    if (state.loading) this.cells.fill(STALE);
  }

  /** In every mode the palette is addressed by bits 7, 5, 3 and 1 of a register into which ones are shifted. */
  private shiftOut(byte: number, half: number): number {
    const slowness = 3 - ((this.control & PIXEL_RATE) >> 2);
    let cell = 0;
    for (let x = 0; x < CELL_PIXELS; x++) {
      const bits = ((byte + 1) << ((half * CELL_PIXELS + x) >> slowness)) - 1;
      const entry = this.palette[((bits >> 4) & 8) | ((bits >> 3) & 4) | ((bits >> 2) & 2) | ((bits >> 1) & 1)];
      const colour = entry & FLASHING && this.control & FLASH ? entry : ~entry;
      cell |= (colour & 7) << (x * COLOUR_BITS);
    }
    return cell;
  }
}
