import { closeUp, type Rectangle } from "../../../machines/io/close-up.ts";
import type { Display } from "../../../machines/io/display.ts";
import type { Frame } from "../protocol.ts";
import { context2d, frameOf, keptCanvas } from "./canvases.ts";

/** Long enough for a machine to draw one whole frame. */
export const DRAWING_SECONDS = 0.05;
const THUMBNAIL = { width: 400, height: 300 };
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
  display: Frame,
  part: Rectangle = [0, 0, display.shape.width, display.shape.height],
): Promise<Uint8Array> {
  const context = keptCanvas("thumbnail", THUMBNAIL.width, THUMBNAIL.height);
  const { canvas } = context;
  context.imageSmoothingQuality = "high";
  context.drawImage(frameOf(display), ...part, 0, 0, canvas.width, canvas.height);
  return png(canvas);
}

/** A thumbnail that closes in on what the program has drawn, so that it can be made out on a card. */
export function closeUpOf(display: Display): Promise<Uint8Array> {
  return thumbnailOf(display, closeUp(display));
}
