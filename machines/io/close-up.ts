import type { Display } from "./display.ts";

export type Rectangle = readonly [left: number, top: number, width: number, height: number];

/** Of the picture's width and height. */
const CLOSEST_SHARE = 0.55;
const MARGIN_SHARE = 0.05;

/** The span of the picture in which there is detail. A plain border and plain paper have none but at one corner. */
function detailIn({ picture, shape: { width, height } }: Display): {
  left: number;
  top: number;
  right: number;
  bottom: number;
} {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 1; y < height; y++) {
    for (let x = 1, at = y * width + 1; x < width; x++, at++) {
      if (picture[at] === picture[at - 1] || picture[at] === picture[at - width]) continue;
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x);
      box.top = Math.min(box.top, y);
      box.bottom = y;
    }
  }
  return box;
}

/** The part of the picture that a program has drawn on, in the proportions of the whole. */
export function closeUp(display: Display): Rectangle {
  const { width, height } = display.shape;
  const { left, top, right, bottom } = detailIn(display);
  const filled = Math.max((right - left) / width, (bottom - top) / height);
  const share = Math.min(1, Math.max(CLOSEST_SHARE, filled + 2 * MARGIN_SHARE));
  const start = (from: number, size: number): number =>
    Math.max(0, Math.min(from - MARGIN_SHARE * size, (1 - share) * size));
  return [start(left, width), start(top, height), share * width, share * height];
}
