import type { Display } from "../../../machines/io/display.ts";
import { context2d, fit, frameOf } from "./canvases.ts";

const LARGEST_SCALE = 4;

/**
 * Shows a machine's picture. It enlarges by whole numbers and leaves the last fraction to the browser's smooth
 * scaling, which keeps pixels both sharp and even at any size.
 */
export class Painter {
  /** Taken once, because Firefox throws if a canvas from the page is asked for its context again. */
  private readonly context: OffscreenCanvasRenderingContext2D;
  private shown = new Int32Array();
  private width = 0;
  private height = 0;

  constructor(canvas: OffscreenCanvas) {
    this.context = context2d(canvas);
  }

  /** The canvas's size on the page, in device pixels. */
  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.shown = new Int32Array();
  }

  paint(display: Display): void {
    if (this.width === 0 || !this.remember(display.picture)) return;
    const { context } = this;
    const enlarge = (pixels: number, room: number): number =>
      pixels * Math.min(LARGEST_SCALE, Math.ceil(room / pixels));
    const width = enlarge(display.shape.width, this.width);
    const height = enlarge(display.shape.height, this.height);
    fit(context.canvas, width, height);
    context.imageSmoothingEnabled = false;
    context.drawImage(frameOf(display), 0, 0, width, height);
  }

  /** False if this picture is already showing, as it mostly is at a prompt. */
  private remember(picture: Int32Array): boolean {
    const { shown } = this;
    if (shown.length !== picture.length) {
      this.shown = picture.slice();
      return true;
    }
    let same = 0;
    while (same < picture.length && picture[same] === shown[same]) same++;
    if (same < picture.length) shown.set(picture);
    return same < picture.length;
  }
}
