// Cuts a row of print out of the page, straight and at the size that the recogniser was trained on.
import { clamp, type Point, quantile } from "./numbers.ts";
import type { Phrase } from "./phrases.ts";
import { type Picture, sample } from "./picture.ts";

/** In pixels of a strip. scripts/scan/pictures.py has the same measures. */
export const STRIP = { height: 24, cap: 13, pitch: 10, middle: 11, margin: 8 } as const;

/** Where a row of print lies. */
export interface Course {
  readonly left: number;
  readonly right: number;
  readonly cap: number;
  readonly pitch: number;
  /** Narrow characters are easier to count in a wider strip. */
  readonly stretch?: number;
  readonly slope: number;
  /** Points on its baseline, from left to right. Beyond them it keeps to `slope`. */
  readonly baseline: readonly Point[];
}

export interface Strip {
  readonly course: Course;
  readonly width: number;
  /** 0 is paper, and 1 is about as dark as the row's print. */
  readonly ink: Float32Array;
  /** Where a column of the strip is on the page. */
  pageX(column: number): number;
}

export function baselineAt({ baseline, slope }: Pick<Course, "baseline" | "slope">, x: number): number {
  const next = baseline.findIndex((point) => point.x > x);
  if (next <= 0) {
    const end = baseline[next === 0 ? 0 : baseline.length - 1];
    return end.y + slope * (x - end.x);
  }
  const [from, to] = [baseline[next - 1], baseline[next]];
  return from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

/** A phrase's first `length` characters or so, and the space before them. */
export function openingOf(phrase: Phrase, length: number): Course {
  const { left, base, pitch } = phrase;
  return { ...phrase, left: left - pitch * 1.2, right: left + length * pitch, baseline: [{ x: left, y: base }] };
}

export function cutStrip(page: Picture, course: Course): Strip {
  const { left, right, cap, pitch, slope, stretch = 1 } = course;
  const [stepX, stepY] = [pitch / STRIP.pitch / stretch, cap / STRIP.cap];
  const [tapsX, tapsY] = [stepX, stepY].map((step) => clamp(Math.round(step + 0.2), 1, 4));
  const used = Math.max(Math.ceil((right - left) / stepX), 1);
  const pageX = (column: number): number => left + (column - STRIP.margin) * stepX;
  const raw = new Float32Array(used * STRIP.height);
  for (let tapX = 0; tapX < used * tapsX; tapX++) {
    const x = left + ((tapX + 0.5) / tapsX) * stepX;
    const middle = baselineAt(course, x) - cap / 2;
    const column = Math.floor(tapX / tapsX);
    for (let tapY = 0; tapY < STRIP.height * tapsY; tapY++) {
      const down = ((tapY + 0.5) / tapsY - STRIP.middle) * stepY;
      raw[((tapY / tapsY) | 0) * used + column] +=
        sample(page, x - down * slope - 0.5, middle + down - 0.5) / (tapsX * tapsY);
    }
  }
  // The start of a row is surely print. Further on there may be bare paper, or a cartoon.
  const opening = Math.min(used, 14 * STRIP.pitch);
  const levels = Float32Array.from(
    { length: opening * 14 },
    (_, at) => raw[(4 + Math.floor(at / opening)) * used + (at % opening)],
  );
  const paper = quantile(levels, 0.15);
  const print = Math.max(quantile(levels, 0.97) - paper, (quantile(levels, 1) - paper) * 0.7, 45);
  const width = 4 * Math.ceil((used + 2 * STRIP.margin) / 4);
  const ink = new Float32Array(width * STRIP.height);
  for (let at = 0; at < raw.length; at++) {
    ink[Math.floor(at / used) * width + STRIP.margin + (at % used)] = clamp(((raw[at] - paper) / print) * 0.95, 0, 1.5);
  }
  return { course, width, ink, pageX };
}

export const lowered = (course: Course, drop: number): Course => ({
  ...course,
  baseline: course.baseline.map(({ x, y }) => ({ x, y: y + drop })),
});
