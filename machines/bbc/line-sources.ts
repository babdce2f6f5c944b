import { RAM_SIZE } from "../acorn/memory.ts";
import { Changes } from "../acorn/settled-lines.ts";
import { LONGEST_SKEW } from "../chips/crtc6845-skew.ts";
import type { Crtc6845 } from "../chips/crtc6845.ts";
import { ramAddress, RUN, strideAt, TELETEXT_ADDRESSING } from "./screen-address.ts";
import type { Television } from "./television.ts";

/** What the plain line that is starting is drawn from, and whether any of that has changed since it last was. */
export class LineSources {
  changes = new Changes();
  private readonly crtc: Crtc6845;
  private readonly television: Television;
  /** RAM in words, and a copy from the last field. */
  private readonly words: Int32Array;
  private readonly lastWords = new Int32Array(RAM_SIZE / 4);

  constructor(crtc: Crtc6845, television: Television, ram: Uint8Array) {
    this.crtc = crtc;
    this.television = television;
    this.words = new Int32Array(ram.buffer, ram.byteOffset, this.lastWords.length);
  }

  /** A host may write to RAM without the bus, so once a field it is compared from `address` up. */
  findWrites(address: number, at: number): void {
    const { lastWords, words } = this;
    for (let word = address >> 2; word < words.length; word++) {
      if (lastWords[word] === words[word]) continue;
      lastWords[word] = words[word];
      this.changes.noteWrite(4 * word, at);
    }
  }

  /** Whether the line could read an address in RAM. */
  mayRead(address: number, screenSize: number): boolean {
    const { crtc } = this;
    if (!crtc.fetching) return false;
    const count = crtc.displayed + LONGEST_SKEW;
    const first = ramAddress(crtc.address, crtc.raster, screenSize);
    const last = first + count * strideAt(crtc.address);
    if (last !== ramAddress(crtc.address + count, crtc.raster, screenSize)) return true;
    return address >= first && address <= last && (address - first) % strideAt(crtc.address) === 0;
  }

  /** All that decides the line, apart from RAM and the ULA. */
  sourceOf(style: number): number {
    const { crtc, television } = this;
    const ignoresRaster = (crtc.address & (crtc.address + crtc.displayed) & TELETEXT_ADDRESSING) !== 0;
    const raster = ignoresRaster ? 0 : crtc.raster & 7;
    return ((style << 19) | (raster << 16) | (crtc.displayed << 8) | television.cellsLeft) * 0x4000 + crtc.address;
  }

  /** Whether the frame holds the line already. */
  isSettled(source: number, screenSize: number): boolean {
    const { changes, crtc } = this;
    const { drawn, row } = this.television;
    if (drawn.sources[row] !== source) return false;
    const end = crtc.address + crtc.displayed;
    for (let { address } = crtc; address < end; address = (address | (RUN - 1)) + 1) {
      const first = ramAddress(address, 0, screenSize);
      const last = ramAddress(Math.min(end - 1, address | (RUN - 1)), 0, screenSize);
      if (!changes.isSettled(first, last, drawn.times[row])) return false;
    }
    return true;
  }
}
