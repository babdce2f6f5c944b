import type { DisplayShape } from "../io/display.ts";

/** What differs between the chip for PAL televisions and the one for NTSC. */
export interface VicVariant {
  readonly cyclesPerLine: number;
  readonly linesPerFrame: number;
  readonly mostColumns: number;
  /** The cycle from which the raster register reads as the next line, if that is before the line's end. */
  readonly rasterStep?: number;
  readonly canInterlace: boolean;
  /** What a television shows. Across, 0 is where a window with a left origin of 0 would start. */
  readonly picture: DisplayShape;
  readonly pictureLeft: number;
  readonly pictureTop: number;
}

export const PAL_6561: VicVariant = {
  cyclesPerLine: 71,
  linesPerFrame: 312,
  mostColumns: 32,
  rasterStep: undefined,
  canInterlace: false,
  picture: { width: 224, height: 280, pixelAspect: 1.663 },
  pictureLeft: 24,
  pictureTop: 28,
};

export const NTSC_6560: VicVariant = {
  cyclesPerLine: 65,
  linesPerFrame: 261,
  mostColumns: 31,
  rasterStep: 28,
  canInterlace: true,
  picture: { width: 208, height: 236, pixelAspect: 1.5 },
  pictureLeft: 4,
  pictureTop: 24,
};
