import { expect, test } from "vitest";
import { dragonWith } from "./firmware.ts";

const WIDTH = 320;
const LEFT = 32;
const TOP = 24;

function hueOf(colour: number) {
  const guns = [0, 8, 16].map((shift) => (colour >> shift) & 0xff);
  return guns.map((level, gun) => (level > 160 ? "RGB"[gun] : level > 80 ? "rgb"[gun] : "")).join("");
}

test("the eight colours are green, yellow, blue, red, buff, cyan, magenta and orange", () => {
  const { machine } = dragonWith("bra main");
  for (let colour = 0; colour < 8; colour++) machine.poke(0x400 + colour, 0x8f | (colour << 4));
  machine.run(0.05);
  const hues = Array.from({ length: 8 }, (_, cell) => hueOf(machine.display.picture[TOP * WIDTH + LEFT + 8 * cell]));
  expect(hues).toEqual(["G", "RG", "B", "R", "RGB", "GB", "RB", "Rg"]);
});

test.each([0, 5])("a change of colour set %i cycles later lands that many cells further along its line", (delay) => {
  const { machine } = dragonWith(`
    lda #$35 | sta $ff03
    frame: lda #$34 | sta $ff01 | tst $ff02 | sync | tst $ff02 | lda #$e0 | sta $ff22
    lda #$35 | sta $ff01 | ldb #${57 + 63 + 100}
    line: tst $ff00 | sync | decb | bne line
    lda #$e8 | brn line | ${delay ? "nop | brn line" : ""} | sta $ff22 | bra frame`);
  machine.run(0.1);
  const { picture } = machine.display;
  const first = picture.findIndex((colour) => colour !== picture[0]);
  // HS ends SYNC two cycles after it falls, and the write ends the 15th cycle after that. Cell 0 is at cycle 16.
  expect([Math.floor(first / WIDTH) - TOP, ((first % WIDTH) - LEFT) / 8]).toEqual([100, 2 + 15 + delay - 16]);
});

test("a new display offset waits for the next frame", () => {
  const { machine } = dragonWith("ldx #1000 | wait: cmpx ,x++ | cmpx #1800 | bne wait | sta $ffc7 | stop: bra stop");
  for (let at = 0x600; at < 0x800; at++) machine.poke(at, 0xbf);
  const bottomRows: string[] = [];
  machine.display.onFrame = () => bottomRows.push(hueOf(machine.display.picture[(TOP + 191) * WIDTH + LEFT]));
  machine.run(0.05);
  expect(bottomRows).toEqual(["", "R"]);
});

test("the screen reads as text, whatever its inversion, and blocks as no character", () => {
  const { machine } = dragonWith("bra main");
  for (let at = 0x400; at < 0x600; at++) machine.poke(at, 0x60);
  [0x48, 0x09, 0x71, 0x21, 0xc5].forEach((byte, column) => machine.poke(0x420 + column, byte));
  machine.run(0.01);
  expect(machine.screenText()).toEqual(["", "HI1!▒", ...new Array(14).fill("")]);
});
