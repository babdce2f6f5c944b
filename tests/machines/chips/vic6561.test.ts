import { describe, expect, test } from "vitest";
import { Clock } from "../../../cores/clock.ts";
import { State } from "../../../cores/state.ts";
import { NTSC_6560, PAL_6561 } from "../../../machines/chips/vic6561-variants.ts";
import { PALETTE } from "../../../machines/chips/vic6561-painter.ts";
import { REGISTER, Vic6561 } from "../../../machines/chips/vic6561.ts";
import { Display } from "../../../machines/io/display.ts";
import { SAMPLE_RATE, Speaker } from "../../../machines/io/speaker.ts";
import { comparable } from "../../support/output.ts";
import { randomFrom } from "../../support/random.ts";

const CYCLES_PER_SECOND = 1_108_405;
const { cyclesPerLine: CYCLES_PER_LINE, linesPerFrame: LINES_PER_FRAME } = PAL_6561;
const { picture: PICTURE, pictureLeft: PICTURE_LEFT, pictureTop: PICTURE_TOP } = PAL_6561;
const FRAME = CYCLES_PER_LINE * LINES_PER_FRAME;
const [LEFT, TOP_LINE] = [12, 76];
const MATRIX = 0x1000;
const [BLACK, WHITE, RED, CYAN, , GREEN] = "012345";

/** A window of four by two cells, each holding its own number, in red on white with a cyan border. */
function bench() {
  const clock = new Clock();
  const [memory, colours] = [new Uint8Array(0x4000), new Uint8Array(0x400).fill(2)];
  const [display, speaker] = [new Display(PICTURE), new Speaker(CYCLES_PER_SECOND)];
  const vic = new Vic6561(clock, memory, colours, display, speaker);
  [LEFT, TOP_LINE / 2, 4, 2 << 1, 0, MATRIX >> 6].forEach((value, register) => vic.write(register, value));
  vic.write(REGISTER.colours, 0x1b);
  memory.set([0, 1, 2, 3, 4, 5, 6, 7], MATRIX);
  /** Moves to the end of a cycle of the present frame. */
  const at = (line: number, cycle: number) => (clock.now = display.frames * FRAME + line * CYCLES_PER_LINE + cycle + 1);
  const writeAt = (line: number, cycle: number, register: number, value: number) => {
    at(line, cycle);
    vic.write(register, value);
  };
  const finishFrame = () => (at(LINES_PER_FRAME, 0), vic.catchUp());
  /** The colours of a line, as hex digits, from the usual left edge of the window. */
  const dots = (line: number, count: number) => {
    const start = (line - PICTURE_TOP) * PICTURE.width + 4 * LEFT - PICTURE_LEFT;
    return Array.from(display.picture.subarray(start, start + count), (pixel) =>
      PALETTE.indexOf(pixel).toString(16),
    ).join("");
  };
  return { clock, memory, colours, speaker, vic, at, writeAt, finishFrame, dots };
}

describe("picture", () => {
  test("the raster registers step on the first cycle of a line", () => {
    const { vic, at } = bench();
    const raster = () => 2 * vic.read(REGISTER.raster) + (vic.read(REGISTER.rows) >> 7);
    const places = [
      [100, 70],
      [101, 0],
      [311, 70],
      [312, 0],
    ];
    expect(places.map(([line, cycle]) => (at(line, cycle), raster()))).toEqual([100, 101, 311, 0]);
  });

  test("codes and dots are fetched turn about, from four cycles after the origin", () => {
    const { memory, vic, at } = bench();
    for (const code of [4, 5, 6, 7]) memory[8 * code + 1] = 0xa0 + code;
    const seen = Array.from({ length: 10 }, (_, cycle) => (at(TOP_LINE + 9, LEFT + 3 + cycle), vic.leftOnBus(0xee)));
    expect(seen).toEqual([0xee, 4, 0xa4, 5, 0xa5, 6, 0xa6, 7, 0xa7, 0xee]);
  });

  test("colours change one dot into the cycle of the write, and reverse three", () => {
    const { writeAt, finishFrame, dots } = bench();
    writeAt(TOP_LINE, LEFT + 7, REGISTER.colours, 0x50);
    finishFrame();
    expect(dots(TOP_LINE, 34)).toBe(WHITE.repeat(5) + GREEN.repeat(2) + RED.repeat(25) + BLACK.repeat(2));
  });

  test("a change of character set in mid-line shows from the next dots fetched", () => {
    const { memory, writeAt, finishFrame, dots } = bench();
    memory.fill(0xff, 0x400, 0x800);
    writeAt(TOP_LINE, LEFT + 6, REGISTER.bases, (MATRIX >> 6) | 1);
    finishFrame();
    expect(dots(TOP_LINE, 32)).toBe(WHITE.repeat(8) + RED.repeat(24));
  });

  test("the columns are latched for a line, and the rows for a frame", () => {
    const { writeAt, finishFrame, dots } = bench();
    writeAt(TOP_LINE, 2, REGISTER.columns, 1);
    writeAt(TOP_LINE, 9, REGISTER.rows, 1 << 1);
    const widths = () => [0, 1, 8, 16].map((line) => dots(TOP_LINE + line, 40).indexOf(CYAN));
    finishFrame();
    expect(widths()).toEqual([32, 8, 8, 0]);
    finishFrame();
    expect(widths()).toEqual([8, 8, 0, 0]);
  });

  // MAME 0.251 swaps two of the colours. The datasheet says that the bit has no effect here.
  test.each([0x1b, 0x13])("a multicolour cell has paper, border, ink and auxiliary, with colours at %i", (register) => {
    const { memory, colours, vic, finishFrame, dots } = bench();
    memory[0] = 0b00011011;
    colours[0] |= 8;
    vic.write(REGISTER.colours, register);
    vic.write(REGISTER.volume, 0xa0);
    finishFrame();
    expect(dots(TOP_LINE, 8)).toBe("113322aa");
  });

  test("a line that was split once is painted whole again", () => {
    const { writeAt, finishFrame, dots } = bench();
    const frames = [false, false, true, false, false].map((split) => {
      if (split) writeAt(TOP_LINE, LEFT + 6, REGISTER.colours, 0x5b);
      if (split) writeAt(TOP_LINE, LEFT + 7, REGISTER.colours, 0x1b);
      finishFrame();
      return dots(TOP_LINE, 6);
    });
    expect(frames).toEqual(["111111", "111111", "155551", "111111", "111111"]);
  });
});

describe("sound", () => {
  function listen(register: number, value: number, volume = 15) {
    const { clock, speaker, vic } = bench();
    const samples: number[] = [];
    speaker.onSamples = (run) => samples.push(...run);
    vic.write(REGISTER.volume, volume);
    vic.write(register, value);
    while (samples.length < SAMPLE_RATE) {
      clock.now += FRAME;
      vic.catchUp();
      speaker.flush(clock.now);
    }
    return samples.slice(SAMPLE_RATE / 4);
  }
  const rises = (samples: number[]) =>
    samples.flatMap((sample, at) => (sample > 0 && samples[at - 1] <= 0 ? [at] : []));
  const loudness = (samples: number[]) =>
    Math.sqrt(samples.reduce((sum, value) => sum + value ** 2, 0) / samples.length);

  test.each([
    [0, 256, 200],
    [1, 128, 135],
    [2, 64, 240],
    [2, 64, 255],
  ])("voice %i sounds the clock over %i and over 255 less %i", (voice, divisor, value) => {
    const times = rises(listen(REGISTER.bass + voice, value));
    const pitch = (SAMPLE_RATE * (times.length - 1)) / (times.at(-1) - times[0]);
    expect(pitch / (CYCLES_PER_SECOND / divisor / (255 - value || 128))).toBeCloseTo(1, 3);
  });

  test("noise has no steady period, and is busier as its register rises", () => {
    const [low, high] = [160, 240].map((value) => rises(listen(REGISTER.noise, value)));
    expect(new Set(low.slice(1).map((at, index) => at - low[index])).size).toBeGreaterThan(20);
    expect(high.length / low.length).toBeGreaterThan(4);
  });

  test("loudness follows the volume, and a voice without its top bit is silent", () => {
    const [full, third, off] = [listen(0xc, 200), listen(0xc, 200, 5), listen(0xc, 72)].map(loudness);
    expect(full / third).toBeCloseTo(3, 2);
    expect(off).toBeLessThan(full / 1000);
  });
});

describe("the 6560", () => {
  /** Runs of one raster number, each as the number and its cycles, around the ends of fields. */
  function fieldEnds(left: number) {
    const clock = new Clock();
    const [display, speaker] = [new Display(NTSC_6560.picture), new Speaker(1_022_727)];
    const vic = new Vic6561(clock, new Uint8Array(0x4000), new Uint8Array(0x400), display, speaker, NTSC_6560);
    vic.write(REGISTER.left, left);
    const runs: number[][] = [];
    for (clock.now = 20_000; clock.now < 55_000; clock.now++) {
      const line = (vic.read(REGISTER.raster) << 1) | (vic.read(REGISTER.rows) >> 7);
      if (runs.at(-1)?.[0] !== line) runs.push([line, 0]);
      runs.at(-1)[1]++;
    }
    return runs.filter(([line]) => line === 0 || line > 260).join(" ");
  }

  test("has 261 lines of 65 cycles, and its count starts and ends with half a line", () => {
    expect(fieldEnds(0x05)).toBe("261,33 0,32 261,33 0,32");
  });

  test("makes 525 lines of two fields when it interlaces", () => {
    expect(fieldEnds(0x85)).toBe("261,65 262,65 0,65 261,65 262,33 0,32");
  });
});

test.each([PAL_6561, NTSC_6560])("with nobody looking, any window is passed over as it is run line by line", (chip) => {
  const random = randomFrom(chip.cyclesPerLine);
  const clock = new Clock();
  const [memory, colours] = [0x4000, 0x400].map((size) => Uint8Array.from({ length: size }, () => random(16)));
  const [lazy, eager] = [0, 1].map(() => {
    const display = Object.assign(new Display(chip.picture), { enabled: false });
    return new Vic6561(clock, memory, colours, display, new Speaker(CYCLES_PER_SECOND), chip);
  });
  for (let write = 0; write < 1500; write++) {
    const register = random(REGISTER.bases + 1);
    const value = random(register <= REGISTER.top && random(4) > 0 ? 0x48 : 0x100);
    for (const vic of [lazy, eager]) vic.write(register, value);
    for (let steps = random(400); steps > 0; steps--) {
      clock.now += 50;
      eager.catchUp();
    }
    lazy.catchUp();
    expect(comparable(State.save(lazy))).toEqual(comparable(State.save(eager)));
  }
});
