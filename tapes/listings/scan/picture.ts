/** One byte to a pixel, row by row. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

/** Left, top, width and height. */
export type Box = readonly [number, number, number, number];

export function blankPicture(width: number, height: number): Picture {
  return { width, height, pixels: new Uint8Array(width * height) };
}

export function greyOf({ width, height, data }: { width: number; height: number; data: Uint8ClampedArray }): Picture {
  const grey = blankPicture(width, height);
  for (let at = 0; at < grey.pixels.length; at++) {
    grey.pixels[at] = (data[4 * at] * 77 + data[4 * at + 1] * 150 + data[4 * at + 2] * 29) >> 8;
  }
  return grey;
}

export function halved({ width, height, pixels }: Picture): Picture {
  const half = blankPicture(width >> 1, height >> 1);
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0, at = 2 * y * width; x < half.width; x++, at += 2) {
      half.pixels[to++] = (pixels[at] + pixels[at + 1] + pixels[at + width] + pixels[at + width + 1] + 2) >> 2;
    }
  }
  return half;
}

export function smearedDown({ width, height, pixels }: Picture): Picture {
  const result = blankPicture(width, height);
  for (let at = width; at < pixels.length - width; at++)
    result.pixels[at] = (pixels[at - width] + pixels[at] + pixels[at + width]) / 3;
  return result;
}

export function negative(picture: Picture): Picture {
  return { ...picture, pixels: picture.pixels.map((value) => 255 - value) };
}

/** By quarter turns clockwise. */
export function turned(picture: Picture, turns: number): Picture {
  if (turns === 0) return picture;
  const { width, height, pixels } = picture;
  const result = blankPicture(height, width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) result.pixels[x * height + height - 1 - y] = pixels[y * width + x];
  }
  return turned(result, turns - 1);
}

/** Where a box in a picture was before the picture was turned. */
export function unturnedBox(box: Box, { width, height }: Pick<Picture, "width" | "height">, turns: number): Box {
  const [left, top, across, down] = box;
  return turns === 0
    ? box
    : unturnedBox([top, width - left - across, down, across], { width: height, height: width }, turns - 1);
}

/** Between pixels, whose centres are at whole numbers. The edges go on for ever. */
export function sample({ width, height, pixels }: Picture, x: number, y: number): number {
  x = x < 0 ? 0 : x > width - 1.001 ? width - 1.001 : x;
  y = y < 0 ? 0 : y > height - 1.001 ? height - 1.001 : y;
  const left = x | 0;
  const top = y | 0;
  const at = top * width + left;
  const above = pixels[at] + (pixels[at + 1] - pixels[at]) * (x - left);
  const below = pixels[at + width] + (pixels[at + width + 1] - pixels[at + width]) * (x - left);
  return above + (below - above) * (y - top);
}

export function enclosing(boxes: readonly Box[]): Box {
  const left = Math.min(...boxes.map(([x]) => x));
  const top = Math.min(...boxes.map(([, y]) => y));
  const right = Math.max(...boxes.map(([x, , width]) => x + width));
  const bottom = Math.max(...boxes.map(([, y, , height]) => y + height));
  return [left, top, right - left, bottom - top];
}
