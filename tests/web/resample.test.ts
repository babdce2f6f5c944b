import fc from "fast-check";
import { expect, test } from "vitest";
import { rgb } from "../../machines/io/display.ts";
import { Resampler } from "../../web/player/screen/resample.ts";

const [BLACK, WHITE] = [rgb(0, 0, 0), rgb(255, 255, 255)];
const FROM = { width: 24, height: 20 };
const size = fc.record({ width: fc.integer({ min: 6, max: 90 }), height: fc.integer({ min: 6, max: 90 }) });

const pictureOf = (colourAt: (x: number, y: number) => number) =>
  Int32Array.from({ length: FROM.width * FROM.height }, (_, at) =>
    colourAt(at % FROM.width, Math.floor(at / FROM.width)),
  );

function scaled(picture: Int32Array, to) {
  const resampler = new Resampler(FROM, to);
  resampler.update(picture);
  return resampler.pixels;
}

test("a thin line has the same weight wherever it lies, at every size", () => {
  const weighs = fc.property(size, fc.nat(19), fc.boolean(), (to, place, isUpright) => {
    const pixels = scaled(
      pictureOf((x, y) => ((isUpright ? x : y) === place ? WHITE : BLACK)),
      to,
    );
    const share = pixels.reduce((sum, pixel) => sum + (pixel & 0xff) / 0xff, 0) / pixels.length;
    expect(share * (isUpright ? FROM.width : FROM.height)).toBeCloseTo(1, 1);
  });
  fc.assert(weighs, { seed: 1 });
});

test("a flat colour is unchanged, and a whole multiple is not blurred", () => {
  const colour = rgb(205, 17, 255);
  expect(
    new Set(
      scaled(
        pictureOf(() => colour),
        { width: 37, height: 11 },
      ),
    ),
  ).toEqual(new Set([colour]));
  const checks = pictureOf((x, y) => ((x + y) % 2 ? WHITE : BLACK));
  expect(new Set(scaled(checks, { width: 72, height: 40 }))).toEqual(new Set([BLACK, WHITE]));
});

test("only the rows that changed are worked on, and the result is the same", () => {
  const to = { width: 31, height: 30 };
  const resampler = new Resampler(FROM, to);
  expect(resampler.update(pictureOf(() => BLACK))).toEqual({ top: 0, height: 30 });
  expect(resampler.update(pictureOf(() => BLACK))).toBeUndefined();
  const dotted = pictureOf((x, y) => (x === 23 && y === 5 ? WHITE : BLACK));
  expect(resampler.update(dotted)).toEqual({ top: 7, height: 2 });
  expect(resampler.pixels).toEqual(scaled(dotted, to));
});
