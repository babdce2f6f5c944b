import type { Picture } from "./picture.ts";

/** A connected patch of ink: a character, part of one, or several that touch. Right and bottom lie just outside it. */
export interface Mark {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const heightOf = ({ top, bottom }: Mark): number => bottom - top;
export const centreOf = ({ left, right }: Mark): number => (left + right) / 2;

/** Clears each patch from `inked` as it goes. */
export function findMarks({ width, height, pixels }: Picture): Mark[] {
  const marks: Mark[] = [];
  const waiting: number[] = [];
  for (let start = pixels.indexOf(1); start >= 0; start = pixels.indexOf(1, start)) {
    const mark = { left: width, top: height, right: 0, bottom: 0 };
    pixels[start] = 0;
    for (let at: number | undefined = start; at !== undefined; at = waiting.pop()) {
      const x = at % width;
      const y = (at - x) / width;
      if (x < mark.left) mark.left = x;
      if (x >= mark.right) mark.right = x + 1;
      if (y < mark.top) mark.top = y;
      if (y >= mark.bottom) mark.bottom = y + 1;
      for (let row = at - width; row <= at + width; row += width) {
        for (let next = x > 0 ? row - 1 : row, last = x < width - 1 ? row + 1 : row; next <= last; next++) {
          if (next < 0 || pixels[next] !== 1) continue;
          pixels[next] = 0;
          waiting.push(next);
        }
      }
    }
    marks.push(mark);
  }
  return marks;
}
