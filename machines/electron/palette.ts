import type { State } from "../../cores/state.ts";
import { rgb } from "../io/display.ts";
import type { ScreenMode } from "./modes.ts";

/** Every mode is drawn in eight dots to a byte, which the 40-column modes then double. */
export const DOTS_PER_BYTE = 8;

/** Each pair of registers holds four colours. These are the colours in each pair, in the order of their bits. */
const COLOURS_OF_PAIR = [
  [0, 2, 8, 10],
  [4, 6, 12, 14],
  [5, 7, 13, 15],
  [1, 3, 9, 11],
];

/** The ULA's eight palette registers, and the dots that they give each byte of the screen. */
export class Palette {
  private readonly registers = new Uint8Array(8);
  private readonly colours = new Int32Array(16);
  private readonly dots = new Int32Array(0x100 * DOTS_PER_BYTE);
  /** For each byte, its width and its dots' colours in one number. It is good after `dotsFor`. */
  readonly looks = new Int32Array(0x100);
  /** The mode that `dots` was built for, unless it is out of date. */
  private builtFor: ScreenMode | undefined = undefined;

  holds(register: number, value: number): boolean {
    return this.registers[register] === value;
  }

  write(register: number, value: number): void {
    this.builtFor = undefined;
    this.registers[register] = value;
  }

  dotsFor(mode: ScreenMode): Int32Array {
    if (this.builtFor !== mode) this.build(mode);
    return this.dots;
  }

  serialise(state: State): void {
    state.array("registers", this.registers);
    this.builtFor = undefined;
  }

  private build(mode: ScreenMode): void {
    const { bitsPerPixel } = mode;
    this.builtFor = mode;
    COLOURS_OF_PAIR.forEach((colours, pair) => {
      const [even, odd] = this.registers.subarray(2 * pair);
      colours.forEach((colour, bit) => {
        const green = bit < 2 ? odd >> (4 + bit) : even >> bit;
        this.colours[colour] = rgb(gun(odd >> bit), gun(green), gun(even >> (4 + bit)));
      });
    });
    this.looks.fill(mode.bytesPerSlot);
    for (let dot = 0; dot < DOTS_PER_BYTE; dot++) {
      const pixel = (dot / bitsPerPixel) | 0;
      for (let byte = 0; byte < 0x100; byte++) {
        const colour = this.colours[leftmostColour(byte << pixel, bitsPerPixel)];
        this.dots[byte * DOTS_PER_BYTE + dot] = colour;
        this.looks[byte] = (this.looks[byte] << 3) | (colour & 1) | ((colour >> 7) & 2) | ((colour >> 14) & 4);
      }
    }
  }
}

/** Paints a byte's dots. It is written out, since the engine does not unroll loops. */
export function copyDots(dots: Int32Array, first: number, pixels: Int32Array, at: number): void {
  pixels[at] = dots[first];
  pixels[at + 1] = dots[first + 1];
  pixels[at + 2] = dots[first + 2];
  pixels[at + 3] = dots[first + 3];
  pixels[at + 4] = dots[first + 4];
  pixels[at + 5] = dots[first + 5];
  pixels[at + 6] = dots[first + 6];
  pixels[at + 7] = dots[first + 7];
}

export function doubleDots(dots: Int32Array, first: number, pixels: Int32Array, at: number): void {
  for (let dot = 0; dot < DOTS_PER_BYTE; dot++) pixels[at + 2 * dot] = pixels[at + 2 * dot + 1] = dots[first + dot];
}

/** A set bit turns its gun off. */
function gun(bits: number): number {
  return bits & 1 ? 0 : 0xff;
}

/** A pixel's bits are spread through its byte. Two colours are 0 and 8, and four are 0, 2, 8 and 10. */
function leftmostColour(byte: number, bitsPerPixel: number): number {
  const top = (byte >> 4) & 8;
  if (bitsPerPixel === 1) return top;
  const fourColours = top | ((byte >> 2) & 2);
  return bitsPerPixel === 2 ? fourColours : fourColours | ((byte >> 3) & 4) | ((byte >> 1) & 1);
}
