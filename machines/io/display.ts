import type { State } from "../../cores/state.ts";

/** A pixel as it lies in a little-endian Uint32Array over RGBA bytes. */
export function rgb(red: number, green: number, blue: number): number {
  return (0xff << 24) | (blue << 16) | (green << 8) | red;
}

/** Paints a byte's eight dots, the top bit first. Each bit is spread into a mask, so that no branch is mispredicted. */
export function paintDots(pixels: Int32Array, at: number, dots: number, ink: number, paper: number): void {
  const contrast = ink ^ paper;
  pixels[at] = paper ^ (contrast & ((dots << 24) >> 31));
  pixels[at + 1] = paper ^ (contrast & ((dots << 25) >> 31));
  pixels[at + 2] = paper ^ (contrast & ((dots << 26) >> 31));
  pixels[at + 3] = paper ^ (contrast & ((dots << 27) >> 31));
  pixels[at + 4] = paper ^ (contrast & ((dots << 28) >> 31));
  pixels[at + 5] = paper ^ (contrast & ((dots << 29) >> 31));
  pixels[at + 6] = paper ^ (contrast & ((dots << 30) >> 31));
  pixels[at + 7] = paper ^ (contrast & ((dots << 31) >> 31));
}

export interface DisplayShape {
  /** The picture with its border, in pixels. */
  readonly width: number;
  readonly height: number;
  /** A pixel's width over its height on a PAL television. */
  readonly pixelAspect: number;
}

/** The television. Video chips draw every pixel of `drawing`, and hosts show `picture`. */
export class Display {
  readonly shape: DisplayShape;
  /** The frame that the beam is on. It is another array after each `endFrame`. */
  drawing: Int32Array;
  /** The last whole frame. */
  picture: Int32Array;
  /** Frames finished since power-on. */
  frames = 0;
  /** Off, video chips keep time but may skip the pixels. Nothing that a program can see depends on it. */
  enabled = true;
  /** Off, a saved state has black frames, for whoever will run on and draw them again. */
  savesPixels = true;
  onFrame: (() => void) | undefined = undefined;
  private readonly firstFrame: Int32Array;

  constructor(shape: DisplayShape) {
    this.shape = shape;
    this.drawing = new Int32Array(shape.width * shape.height).fill(rgb(0, 0, 0));
    this.picture = this.drawing.slice();
    this.firstFrame = this.drawing;
  }

  /** Which of the two frames `drawing` is: 0 or 1. */
  get drawingIndex(): number {
    return this.drawing === this.firstFrame ? 0 : 1;
  }

  /** The last whole frame as RGBA bytes. It is a view, good until the next frame ends. */
  get rgba(): Uint8ClampedArray {
    return new Uint8ClampedArray(this.picture.buffer);
  }

  endFrame(): void {
    this.frames++;
    if (this.enabled) {
      const finished = this.drawing;
      this.drawing = this.picture;
      this.picture = finished;
    }
    this.onFrame?.();
  }

  serialise(state: State): void {
    this.frames = state.integer("frames", this.frames, 0);
    serialisePixels(state, "drawing", this.drawing, this.savesPixels);
    serialisePixels(state, "picture", this.picture, this.savesPixels);
  }
}

const LONGEST_RUN = 0x100;

/** Pixels are saved in runs: one word each, whose alpha byte holds the run's length less one. */
function serialisePixels(state: State, name: string, pixels: Int32Array, savesPixels: boolean): void {
  if (!state.loading) return void state.bytes(name, savesPixels ? packRuns(pixels) : blackRuns(pixels.length));
  const runs = state.bytes(name, new Uint8Array());
  let filled = 0;
  for (let at = 0; at + 4 <= runs.length; at += 4) {
    const end = filled + runs[at + 3] + 1;
    pixels.fill(rgb(runs[at], runs[at + 1], runs[at + 2]), filled, end);
    filled = end;
  }
  if (filled !== pixels.length) state.refuse(name);
}

function blackRuns(length: number): Uint8Array {
  const runs = new Int32Array(Math.ceil(length / LONGEST_RUN)).fill((LONGEST_RUN - 1) << 24);
  runs[0] = ((length - 1) % LONGEST_RUN) << 24;
  return new Uint8Array(runs.buffer);
}

function packRuns(pixels: Int32Array): Uint8Array {
  const runs = new Int32Array(pixels.length);
  let count = 0;
  for (let start = 0, end = 0; start < pixels.length; start = end) {
    const limit = Math.min(start + LONGEST_RUN, pixels.length);
    while (end < limit && pixels[end] === pixels[start]) end++;
    runs[count++] = ((end - start - 1) << 24) | (pixels[start] & 0xffffff);
  }
  return new Uint8Array(runs.buffer, 0, 4 * count);
}
