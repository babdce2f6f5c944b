import type { State } from "../../cores/state.ts";

/** Times are in ticks of four times the 6847's own clock: two to a dot. */
export const LINE_TICKS = 912;
const HORIZONTAL_SYNC_TICKS = 64;
export const ACTIVE_LINES = 192;
/** The 6847 alone makes 262 lines: these before the picture, and these after it with FS low. */
const LINES_ABOVE = 38;
const LINES_BELOW = 32;
const LINES_AFTER_PADDING = 8;

/** The lines of a frame, counted from the rise of FS. */
export interface FrameTiming {
  readonly firstActiveLine: number;
  readonly lines: number;
}

/** A PAL machine stops the 6847's clock above and below the picture, and makes the missing lines itself. */
export function paddedFrame(linesEachSide: number): FrameTiming {
  const firstActiveLine = linesEachSide + LINES_ABOVE;
  return { firstActiveLine, lines: firstActiveLine + ACTIVE_LINES + LINES_BELOW + linesEachSide };
}

/** Whether the 6847 is stopped at this tick. The second run of padding starts eight lines before FS rises. */
export function isInPadding({ firstActiveLine, lines }: FrameTiming, tick: number): boolean {
  const padding = firstActiveLine - LINES_ABOVE;
  const frameTicks = lines * LINE_TICKS;
  const line = Math.floor((tick - Math.floor(tick / frameTicks) * frameTicks) / LINE_TICKS);
  const linesToResume = lines - LINES_AFTER_PADDING - line;
  return line < padding || (linesToResume > 0 && linesToResume <= padding);
}

/** One of the 6847's sync outputs: a steady train of low pulses. */
export class SyncPulses {
  /** The tick of the next edge. */
  nextEdge = 0;
  private level = true;
  private readonly lowTicks: number;
  private readonly highTicks: number;
  private readonly onEdge: (level: boolean, at: number) => void;

  /** HS falls as each line starts. */
  static horizontal(onEdge: (level: boolean, at: number) => void): SyncPulses {
    return new SyncPulses(LINE_TICKS, HORIZONTAL_SYNC_TICKS, LINE_TICKS, onEdge);
  }

  /** FS falls as the picture ends. */
  static field({ firstActiveLine, lines }: FrameTiming, onEdge: (level: boolean, at: number) => void): SyncPulses {
    const fall = (firstActiveLine + ACTIVE_LINES) * LINE_TICKS;
    return new SyncPulses(fall, lines * LINE_TICKS - fall, lines * LINE_TICKS, onEdge);
  }

  private constructor(firstFall: number, lowTicks: number, period: number, onEdge: SyncPulses["onEdge"]) {
    this.nextEdge = firstFall;
    this.lowTicks = lowTicks;
    this.highTicks = period - lowTicks;
    this.onEdge = onEdge;
  }

  catchUp(now: number): void {
    while (this.nextEdge <= now) {
      const at = this.nextEdge;
      this.level = !this.level;
      this.nextEdge += this.level ? this.highTicks : this.lowTicks;
      this.onEdge(this.level, at);
    }
  }

  /** Only once it has caught up to `now`. */
  serialise(state: State, now: number): void {
    this.level = state.bool("level", this.level);
    this.nextEdge = state.integer("nextEdge", this.nextEdge, now, now + this.lowTicks + this.highTicks);
  }
}
