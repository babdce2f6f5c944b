import { InputError } from "../../common/input-error.ts";
import type { TextCharacter } from "./text-layer.ts";

export interface Page {
  /** A picture's pixels, or a PDF's page at 200 to the inch. */
  readonly width: number;
  readonly height: number;
  /** How much it is worth enlarging. */
  readonly greatestScale: number;
  /** Draws it `scale` times its size, with the point (`left`, `top`) at the canvas's corner. */
  draw(canvas: OffscreenCanvas, scale: number, left: number, top: number): Promise<void>;
  /** What a PDF holds as real text. None for a scan. */
  characters(): Promise<TextCharacter[]>;
}

export interface PagedDocument {
  readonly isPdf: boolean;
  readonly pageCount: number;
  /** From 1. */
  page(number: number): Promise<Page>;
  close(): Promise<void>;
}

export function contextOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context === null)
    throw new InputError("There is not enough memory for this picture; crop it, or make it smaller");
  return context;
}
