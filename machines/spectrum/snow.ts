import type { Spectrum } from "./spectrum.ts";
import { attributeAddress, bitmapAddress, fetchAt } from "./timing.ts";

/** The part of an address that the RAM takes first, and that a refresh supplies. */
const ROW_BITS = 0x7f;

/**
 * For a refresh of shared RAM that has just ended. If the ULA was starting on the first cell of a pair, it gets the
 * wrong row, and if on the second, it shows the first again.
 */
export function disturbPicture({ frameTick, timing, video }: Spectrum, refreshAddress: number): void {
  const fetch = fetchAt(timing, frameTick - 1);
  if (fetch === undefined || fetch.isAttribute) return;
  const { line, column } = fetch;
  const row = refreshAddress & ROW_BITS;
  const misread = (start: number): number => (column & 1 ? start + column - 1 : (start & ~ROW_BITS) | row);
  video.drawUntil(frameTick);
  video.redraw(line, column, misread(bitmapAddress(line)), misread(attributeAddress(line)));
}
