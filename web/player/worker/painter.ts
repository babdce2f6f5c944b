import type { Display } from "../../../machines/io/display.ts";
import { Resampler, type Size } from "../screen/resample.ts";
import { context2d, fit } from "./canvases.ts";

/** A larger canvas is drawn at a half or a third of its size, where a machine's pixel is still several wide. */
const MOST_PIXELS = 2_400_000;

/** Shows a machine's picture on a canvas that has one pixel for each of the device's. */
export class Painter {
  /** Taken once, because Firefox throws if a canvas from the page is asked for its context again. */
  private readonly context: OffscreenCanvasRenderingContext2D;
  private size: Size = { width: 0, height: 0 };
  private resampler: Resampler | undefined = undefined;

  constructor(canvas: OffscreenCanvas) {
    this.context = context2d(canvas);
  }

  /** The canvas's size on the page, in device pixels. */
  resize(width: number, height: number): void {
    const divisor = Math.max(1, Math.ceil(Math.sqrt((width * height) / MOST_PIXELS)));
    this.size = { width: Math.round(width / divisor), height: Math.round(height / divisor) };
    this.resampler = undefined;
  }

  paint({ picture, shape }: Display): void {
    const { context, size } = this;
    if (size.width === 0 || size.height === 0) return;
    if (this.resampler?.from.width !== shape.width || this.resampler.from.height !== shape.height) {
      this.resampler = new Resampler(shape, size);
      fit(context.canvas, size.width, size.height);
    }
    const changed = this.resampler.update(picture);
    if (changed === undefined) return;
    const image = new ImageData(new Uint8ClampedArray(this.resampler.pixels.buffer), size.width);
    context.putImageData(image, 0, 0, 0, changed.top, size.width, changed.height);
  }
}
