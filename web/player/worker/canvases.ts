// Chromium makes a worker wait for the main thread before it first draws on a new or resized canvas. So a running
// machine's canvases are kept, and a busy page cannot stop it.
import type { Frame } from "../protocol.ts";

const kept = new Map<string, OffscreenCanvasRenderingContext2D>();

export function context2d(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha: false });
  if (context === null) throw new Error("this browser cannot draw in a worker");
  return context;
}

export function fit(canvas: OffscreenCanvas, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** The same canvas each time, so use what is drawn on it before anything else can run. */
export function keptCanvas(
  use: "frame" | "thumbnail",
  width: number,
  height: number,
): OffscreenCanvasRenderingContext2D {
  const context = kept.get(use) ?? context2d(new OffscreenCanvas(width, height));
  kept.set(use, context);
  fit(context.canvas, width, height);
  return context;
}

/** A canvas that holds the last whole frame, pixel for pixel. */
export function frameOf({ rgba, shape }: Frame): OffscreenCanvas {
  const context = keptCanvas("frame", shape.width, shape.height);
  context.putImageData(new ImageData(rgba as Uint8ClampedArray<ArrayBuffer>, shape.width), 0, 0);
  return context.canvas;
}
