import { expect, test } from "vitest";
import { rgb } from "../../../machines/io/display.ts";
import { electronWith } from "./firmware.ts";

const WIDTH = 640;

function withoutBorder({ picture, shape }) {
  const left = (shape.width - WIDTH) / 2;
  const top = (shape.height - 256) / 2;
  const at = (index) => (top + Math.floor(index / WIDTH)) * shape.width + left + (index % WIDTH);
  return Int32Array.from({ length: WIDTH * 256 }, (_, index) => picture[at(index)]);
}

test("a palette change shows from the microsecond in which it is written", () => {
  const { machine, times } = electronWith(`
    lda #32 | sta $fe07 | lda #$ff | sta $fe08 | sta $fe09
    ldy #5 | delay: dex | bne delay | dey | bne delay | ldx #12 | more: dex | bne more
    lda #$fe | sta $fe09 | written: jmp written`);
  const written = times("written");
  machine.run(0.017);
  const first = withoutBorder(machine.display).indexOf(rgb(255, 0, 0));
  expect(written[0] % 1024).toBeLessThan(WIDTH);
  expect(first).toBe(Math.floor(written[0] / 1024) * WIDTH + (written[0] % 1024));
});

test("a new screen start waits for the next field", () => {
  const { machine } = electronWith(`
    lda #32 | sta $fe07 | lda #$11 | sta $fe08 | sta $fe09 | lda #$2c | sta $fe03
    ldy #40 | delay: dex | bne delay | dey | bne delay
    lda #$30 | sta $fe03 | stop: jmp stop`);
  machine.poke(0x7fff, 0xff);
  const litLines: number[] = [];
  machine.display.onFrame = () => {
    litLines.push(Math.floor(withoutBorder(machine.display).indexOf(rgb(255, 255, 255)) / WIDTH));
  };
  machine.run(0.06);
  expect(litLines.slice(1)).toEqual([255, 8 * Math.floor(0x1fff / 320) + 7]);
});

test.each([true, false])("a change to a still screen, made with drawing %s, shows in every later frame", (drawing) => {
  const { machine } = electronWith("lda #32 | sta $fe07 | lda #$11 | sta $fe08 | sta $fe09 | stop: jmp stop");
  const { display } = machine;
  machine.run(0.21);
  display.enabled = drawing;
  machine.poke(0x5800, 0x80);
  machine.run(drawing ? 0.008 : 0.208);
  display.enabled = true;
  const lit: boolean[] = [];
  display.onFrame = () => lit.push(display.picture.includes(rgb(255, 255, 255)));
  machine.run(0.12);
  expect(lit).toEqual(new Array(6).fill(true));
});
