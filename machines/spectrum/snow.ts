import { Z80 } from "../../cores/z80/z80.ts";
import type { Spectrum } from "./spectrum.ts";
import { attributeAddress, bitmapAddress, fetchAt } from "./timing.ts";

/** The part of an address that the RAM takes first, and that a refresh supplies. */
const ROW_BITS = 0x7f;

/**
 * A Z80 whose refresh cycles the ULA feels. With I pointing at shared RAM, a refresh that ends as the ULA starts on
 * the first cell of a pair gives it the wrong row, and one that ends as it starts on the second makes it show the
 * first again. It is a class of its own so that other machines pay nothing for it.
 */
export class SnowingZ80 extends Z80 {
  private readonly spectrum: Spectrum;

  constructor(spectrum: Spectrum) {
    super(spectrum.bus, spectrum.watchpoints, spectrum);
    this.spectrum = spectrum;
  }

  override fetchOpcode(): number {
    const row = this.r & ROW_BITS;
    const opcode = super.fetchOpcode();
    if (this.spectrum.isShared(this.i << 8)) this.disturbFetch(row);
    return opcode;
  }

  private disturbFetch(row: number): void {
    const { frameTick, timing, video } = this.spectrum;
    const fetch = fetchAt(timing, frameTick - 1);
    if (fetch === undefined || fetch.isAttribute) return;
    const { line, column } = fetch;
    const misread = (start: number): number => (column & 1 ? start + column - 1 : (start & ~ROW_BITS) | row);
    video.drawUntil(frameTick);
    video.redraw(line, column, misread(bitmapAddress(line)), misread(attributeAddress(line)));
  }
}
