import type { Display } from "../../../machines/io/display.ts";
import { context2d, frameOf, keptCanvas } from "./canvases.ts";

type Rectangle = readonly [left: number, top: number, width: number, height: number];

/** Long enough for a machine to draw one whole frame. */
export const DRAWING_SECONDS = 0.05;
const THUMBNAIL = { width: 400, height: 300 };
/** Of the picture's width and height. */
const CLOSEST_SHARE = 0.55;
const MARGIN_SHARE = 0.05;
/** A saved picture has at least this many rows, so that its proportions can be true without blurring. */
const FEWEST_ROWS = 800;

async function png(canvas: OffscreenCanvas): Promise<Uint8Array> {
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** The whole picture, sharp and in its true proportions. */
export function pictureOf(display: Display): Promise<Uint8Array> {
  const { width, height, pixelAspect } = display.shape;
  const scale = Math.ceil(FEWEST_ROWS / height);
  const canvas = new OffscreenCanvas(Math.round(width * pixelAspect * scale), height * scale);
  const context = context2d(canvas);
  context.imageSmoothingEnabled = false;
  context.drawImage(frameOf(display), 0, 0, canvas.width, canvas.height);
  return png(canvas);
}

export function thumbnailOf(
  display: Display,
  part: Rectangle = [0, 0, display.shape.width, display.shape.height],
): Promise<Uint8Array> {
  const context = keptCanvas("thumbnail", THUMBNAIL.width, THUMBNAIL.height);
  const { canvas } = context;
  context.imageSmoothingQuality = "high";
  context.drawImage(frameOf(display), ...part, 0, 0, canvas.width, canvas.height);
  return png(canvas);
}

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

/** A thumbnail that closes in on what the program has drawn, so that it can be made out on a card. */
export function closeUpOf(display: Display): Promise<Uint8Array> {
  const { width, height } = display.shape;
  const { left, top, right, bottom } = detailIn(display);
  const filled = Math.max((right - left) / width, (bottom - top) / height);
  const share = Math.min(1, Math.max(CLOSEST_SHARE, filled + 2 * MARGIN_SHARE));
  const start = (from: number, size: number): number =>
    Math.max(0, Math.min(from - MARGIN_SHARE * size, (1 - share) * size));
  return thumbnailOf(display, [start(left, width), start(top, height), share * width, share * height]);
}
