import { paintDots, rgb } from "../io/display.ts";

const [BLUE, RED, GREEN, BRIGHT] = [1, 2, 4, 8];
export const FLASH = 0x80;

export const PALETTE = Int32Array.from({ length: 16 }, (_, colour) => {
  const level = (gun: number): number => (colour & gun ? (colour & BRIGHT ? 0xff : 0xd7) : 0);
  return rgb(level(RED), level(GREEN), level(BLUE));
});

/** All that decides a cell's eight pixels. Here FLASH means that ink and paper are swapped just now. */
export function lookOf(attribute: number, dots: number): number {
  return (attribute << 8) | dots;
}

const UNKNOWN = -1;

/** One of the display's frames. It remembers how each cell looks, since most are the same from frame to frame. */
export class CellCanvas {
  readonly pixels: Int32Array;
  private readonly looks: Int32Array;

  constructor(pixels: Int32Array) {
    this.pixels = pixels;
    this.looks = new Int32Array(pixels.length / 8).fill(UNKNOWN);
  }

  draw(cell: number, look: number): void {
    if (this.looks[cell] !== look) this.paint(cell, look);
  }

  /** The pixels have been replaced. */
  forget(): void {
    this.looks.fill(UNKNOWN);
  }

  private paint(cell: number, look: number): void {
    const attribute = look >> 8;
    const dots = attribute & FLASH ? ~look : look;
    const bright = (attribute >> 3) & BRIGHT;
    paintDots(this.pixels, 8 * cell, dots, PALETTE[bright | (attribute & 7)], PALETTE[bright | ((attribute >> 3) & 7)]);
    this.looks[cell] = look;
  }
}
