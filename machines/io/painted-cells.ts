import type { Display } from "./display.ts";

const UNKNOWN = -1;

/**
 * What each cell of the display's two frames was last painted from, as one number that is never negative. Most of a
 * screen stands still, and a cell whose number has not changed already has the right pixels.
 */
export class PaintedCells {
  private readonly display: Display;
  private readonly first: Int32Array;
  private readonly second: Int32Array;

  constructor(display: Display, cells: number) {
    this.display = display;
    this.first = new Int32Array(cells).fill(UNKNOWN);
    this.second = this.first.slice();
  }

  /** The numbers for the frame that the beam is on. */
  get drawing(): Int32Array {
    return this.display.drawingIndex === 0 ? this.first : this.second;
  }

  /** A snapshot has replaced the pixels. */
  forget(): void {
    this.first.fill(UNKNOWN);
    this.second.fill(UNKNOWN);
  }
}
