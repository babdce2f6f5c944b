import { vic20Model } from "../../../machines/vic20/model.ts";
import type { Vic20 } from "../../../machines/vic20/vic20.ts";
import { firmware6502 } from "../../support/asm6502.ts";

/** A character ROM of noise, in which every glyph differs. */
const CHARGEN = new Uint8Array(0x1000).map((_, at) => (at & 7 ? Math.imul(at, 0x9e3779b1) >>> 24 : at >> 3));

/** A VIC-20 with `source` for its kernal. */
export function vic20With(source: string, expansion = "none", options = {}) {
  const roms = {
    kernal: { bytes: firmware6502(source, 0x2000) },
    basic: { bytes: new Uint8Array(0x2000) },
    chargen: { bytes: CHARGEN },
  };
  return vic20Model.create(roms, { expansion, ...options }) as Vic20;
}

/** Code that stores each value in turn, from `address` upwards. */
export const store = (address: number, ...values: number[]) =>
  values.map((value, index) => `lda #${value} | sta ${address + index}`).join("\n");

export const HALT = "jmp *";

/** The 6561's first six registers as the PAL kernal leaves them: 22 by 23 cells at $1E00, from the character ROM. */
export const USUAL_WINDOW = [12, 38, 0x96, 0x2e, 0, 0xf0];

/** Fills the matrix with every code, RAM from $1000 with patterns, and colour RAM through `colourMask`. */
export function testCard(window: number[], colourMask: number, auxiliary: number, colours: number) {
  const pages = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => (from + index) << 8);
  return `
    ldx #0
    fill: txa | sta $1e00,x | sta $1f00,x
    ${pages(0x10, 0x1e)
      .map((page) => `adc #37 | rol a | sta ${page},x`)
      .join("\n")}
    ${pages(0x94, 0x98)
      .map((page) => `txa | lsr a | and #${colourMask} | sta ${page},x`)
      .join("\n")}
    inx | beq filled | jmp fill
    filled: ${store(0x9000, ...window)}
    ${store(0x900e, auxiliary << 4, colours)}`;
}

/** The NTSC picture starts further left and higher up. */
export function testCards(model: string) {
  const [left, up] = model === "ntsc" ? [7, 13] : [0, 0];
  const card = ([x, y, ...window]: number[], colourMask: number, auxiliary: number, colours: number) =>
    testCard([x - left, y - up, ...window], colourMask, auxiliary, colours);
  return {
    text: card(USUAL_WINDOW, 0x07, 0, 0x1b),
    reversed: card(USUAL_WINDOW, 0x07, 0, 0x96),
    multicolour: card(USUAL_WINDOW, 0x0f, 10, 0xfc),
    "8x16 bitmap in RAM": card([14, 44, 0x94, 0x15, 0, 0xfc], 0x07, 0, 0x8d),
    "8x16 multicolour in RAM": card([14, 44, 0x94, 0x15, 0, 0xfc], 0x0f, 14, 0xce),
    "wide and high": card([9, 24, 0x19, 0x3c, 0, 0xe2], 0x0f, 9, 0x1e),
  };
}
