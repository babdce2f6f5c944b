import { describe, expect, test } from "vitest";
import type { Bbc } from "../../../machines/bbc/bbc.ts";
import { bbcRunning, crtc, FAST_BITMAP, SLOW_BITMAP, store, TELETEXT } from "./firmware.ts";

const [LEFT, TOP] = [64, 20];

function showing(...source: string[]) {
  const machine = bbcRunning(source.join("|"));
  machine.run(0.15);
  return machine;
}

/** Pixels as the digits of their physical colours; "~" is a blend. */
function pixels({ display }: Bbc, x: number, y: number, count: number) {
  const at = (TOP + y) * display.shape.width + LEFT + x;
  return Array.from(display.picture.subarray(at, at + count), (pixel) => {
    const guns = [0, 8, 16].map((shift) => (pixel >> shift) & 0xff);
    return guns.some((gun) => gun % 0xff) ? "~" : (guns[0] & 1) | (guns[1] & 2) | (guns[2] & 4);
  }).join("");
}

describe("the BBC Micro's video", () => {
  test("makes 50 interlaced fields a second, with an interrupt for each", () => {
    const machine = showing(FAST_BITMAP, `wait: lda $fe4d | and #2 | beq wait | sta $fe4d | inc 0 | jmp wait`);
    const [frames, interrupts] = [machine.display.frames, machine.peek(0)];
    machine.run(1);
    expect([machine.display.frames - frames, machine.peek(0) - interrupts]).toEqual([50, 50]);
  });

  test.each([
    [0xf4, "11112222"],
    [0xf8, "11223355"],
    [0xfc, "12357377"],
  ])("shifts a byte out through the palette with control %i", (control, expected) => {
    expect(pixels(showing(FAST_BITMAP, store(0xfe20, control), store(0x3000, 0b00000110)), 0, 0, 8)).toBe(expected);
  });

  test("lays a character's eight bytes down its lines, each of two rows", () => {
    const machine = showing(SLOW_BITMAP, store(0x5801, 0x03), store(0x5808, 0x0c), store(0x5940, 0x30));
    const column = [0, 1, 2, 3, 4, 16].map((y) => pixels(machine, 15, y, 2));
    expect(column).toEqual(["02", "02", "10", "10", "00", "40"]);
  });

  test("swaps flashing colours by the control register", () => {
    const [off, on] = [0xf4, 0xf5].map((control) => showing(FAST_BITMAP, store(0xfe20, control), store(0x3000, 0x83)));
    expect([pixels(off, 0, 0, 8), pixels(on, 0, 0, 8)]).toEqual(["11111111", "66661111"]);
  });

  test.each([
    [FAST_BITMAP, 0x3000, 8],
    [SLOW_BITMAP, 0x5800, 16],
  ])("wraps a scrolled screen round to its own start (%#)", (mode, start, width) => {
    const machine = showing(mode, crtc({ 12: 0x0f, 13: 0xff }), store(0x7ff8, 0x03), store(start, 0x0c));
    expect(pixels(machine, width - 1, 0, 2)).toBe("12");
  });

  test("leaves a gap under the eighth line of a row", () => {
    const machine = showing(FAST_BITMAP, crtc({ 4: 30, 5: 2, 6: 25, 7: 28, 9: 9 }), store(0xfe21, 0x03));
    expect([15, 16, 19, 20].map((y) => pixels(machine, 0, y, 1))).toEqual(["4", "0", "0", "4"]);
  });

  test.each([
    [0x94, "7000"],
    [0xd4, "7700"],
    [0xf4, "7777"],
  ])("widens the cursor by control %i", (control, expected) => {
    const machine = showing(FAST_BITMAP, store(0xfe20, control), crtc({ 10: 0, 11: 0, 14: 0x06, 15: 1 }));
    expect([0, 8, 16, 24, 32, 40].map((x) => pixels(machine, x, 0, 1)).join("")).toBe(`0${expected}0`);
  });

  test("changes the palette to the cycle, even within a slow character", () => {
    const machine = showing(SLOW_BITMAP, "ldx #$06 | ldy #$05 | bars: stx $fe21 | sty $fe21 | jmp bars");
    const bars = pixels(machine, 0, 0, 640)
      .match(/(.)\1*/g)
      .slice(1, -1);
    expect(new Set(bars)).toEqual(new Set(["1".repeat(4 * 8), "2".repeat(7 * 8)]));
  });

  test("changes between teletext and bitmap to the cycle, with both kept running", () => {
    const flips = "lda #$88 | flip: sta $fe20 | eor #2 | nop | jmp flip";
    const machine = bbcRunning([SLOW_BITMAP, crtc({ 12: 0x28 }), store(0xfe21, 0xf6), flips].join("|"));
    for (let address = 0x7c00; address < 0x8000; address++) machine.poke(address, 0xff);
    machine.run(0.15);
    const spans = pixels(machine, 48, 4, 592)
      .match(/1+|[^1]+/g)
      .slice(1, -1);
    expect(spans.map(({ length }) => length)).toEqual(spans.map(() => 11 * 8));
    expect(spans.length).toBeGreaterThan(4);
    // Each box begins with the block that the SAA5050 was already making.
    for (const box of spans.filter((span) => span[0] !== "1")) expect(box.slice(0, 8)).toContain("7");
  });

  test("shows a write on the lines that the beam has yet to reach", () => {
    const untilLine = (lines: number) => `ldy #${lines} | line: ldx #24 | spin: dex | bne spin | nop | dey | bne line`;
    const machine = showing(
      FAST_BITMAP,
      `frame: ${store(0xfe4d, 2)} | wait: bit $fe4d | beq wait`,
      `${store(0x3000, 3)} | sta $3007 | ${untilLine(34)} | ${store(0x3000, 12)} | sta $3007 | jmp frame`,
    );
    expect([pixels(machine, 0, 0, 1), pixels(machine, 0, 14, 1)]).toEqual(["1", "2"]);
  });

  test("shows teletext a character to the right, with twelve half dots in sixteen pixels", () => {
    const machine = showing(TELETEXT, store(0x7c00, 0x83), store(0x7c01, 0x2f), store(0x7fe7, 0x7f));
    expect([4, 5].map((y) => pixels(machine, 32, y, 16))).toEqual(["0000000000000~33", "0000000000003333"]);
    expect(pixels(machine, 16 + 39 * 16, 24 * 20 + 2, 17)).toBe("00~77777777777770");
  });

  test("keeps making frames when there is no sync at all", () => {
    const machine = showing(FAST_BITMAP, crtc({ 2: 200, 7: 100 }));
    const { frames } = machine.display;
    machine.run(0.5);
    expect(machine.display.frames - frames).toBe(20);
  });
});
