// Parts the ink from the paper, whatever their shades and the light on them.
import { median } from "./numbers.ts";
import { blankPicture, type Picture, sample } from "./picture.ts";

/** Fainter than this, out of 255, is the grain of the paper or print from its other side. */
const FAINTEST_INK = 26;

function tileSide({ width, height }: Picture): number {
  return Math.max(4, Math.round(Math.max(width, height) / 220));
}

/** The brightest in each tile, of pixels taken in pairs to quieten noise. */
function brightestByTile({ width, height, pixels }: Picture, side: number): Picture {
  const tiles = blankPicture(Math.ceil(width / side), Math.ceil(height / side));
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y / side) * tiles.width;
    const below = y + 1 < height ? width : 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const tile = row + ((x / side) | 0);
      const value = (pixels[at] + pixels[at + below]) >> 1;
      if (value > tiles.pixels[tile]) tiles.pixels[tile] = value;
    }
  }
  return tiles;
}

function filtered(picture: Picture, reach: number, choose: (a: number, b: number) => number): Picture {
  const { width, height } = picture;
  const pass = (from: Uint8Array, stride: number, length: number): Uint8Array =>
    from.map((value, at) => {
      const place = Math.floor(at / stride) % length;
      const last = Math.min(reach, length - 1 - place);
      for (let step = -Math.min(reach, place); step <= last; step++) value = choose(value, from[at + step * stride]);
      return value;
    });
  return { width, height, pixels: pass(pass(picture.pixels, 1, width), width, height) };
}

/** Combines each pixel with what a map of tiles holds at its place. */
function withTiles(
  picture: Picture,
  tiles: Picture,
  side: number,
  combine: (pixel: number, tile: number) => number,
): Picture {
  const { width, height, pixels } = picture;
  const result = blankPicture(width, height);
  const row = new Float32Array(tiles.width + 1);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < row.length; x++) row[x] = sample(tiles, x, (y + 0.5) / side - 0.5);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const place = Math.max((x + 0.5) / side - 0.5, 0);
      const left = place | 0;
      result.pixels[at] = combine(pixels[at], row[left] + (row[left + 1] - row[left]) * (place - left));
    }
  }
  return result;
}

/** How much darker each pixel is than the paper round it. */
export function inkOf(grey: Picture): Picture {
  const side = tileSide(grey);
  // A morphological closing takes out the print, and leaves the edges of tinted panels where they are.
  const paper = filtered(filtered(brightestByTile(grey, side), 2, Math.max), 2, Math.min);
  return withTiles(grey, paper, side, (pixel, white) =>
    pixel < white ? ((white - pixel) * 255) / Math.max(white, 70) : 0,
  );
}

/** 1 where there is ink, judged against the darkest nearby. */
export function inked(ink: Picture, threshold = 0.42): Picture {
  const side = tileSide(ink);
  const darkest = filtered(brightestByTile(ink, side), 1, Math.max);
  const faintest = Math.max(FAINTEST_INK, median(darkest.pixels.filter((most) => most > 2 * FAINTEST_INK)) * 0.25 || 0);
  return withTiles(ink, darkest, side, (pixel, most) => (pixel > faintest && pixel > most * threshold ? 1 : 0));
}

/** Whether a fair part of the page looks like light print on a dark ground. */
export function hasLightPrint({ width, height, pixels }: Picture): boolean {
  const side = Math.max(16, Math.round(Math.max(width, height) / 40));
  let light = 0;
  let printed = 0;
  for (let top = 0; top + side <= height; top += side) {
    for (let left = 0; left + side <= width; left += side) {
      const values = Uint8Array.from({ length: 256 }, (_, at) => {
        return pixels[(top + (((at >> 4) * side) >> 4)) * width + left + (((at & 15) * side) >> 4)];
      }).sort();
      const [dark, middle, bright] = [values[8], values[128], values[247]];
      if (bright - dark < 50) continue;
      printed++;
      if (middle - dark < (bright - dark) / 4) light++;
    }
  }
  return light > printed / 12;
}
