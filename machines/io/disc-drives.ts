import { NEVER } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";

/** At 300 turns a minute, in single density. */
export const CELLS_PER_TRACK = 3125;
const CELL_MICROSECONDS = 64;
/** The index hole takes about 4 ms to pass. */
const INDEX_CELLS = 62;
const INNERMOST_TRACK = 83;
export const NO_DRIVE = -1;

/** What a head meets. See fm-field.ts for what a cell is. */
export interface DiscSurface {
  read(side: number, track: number, position: number): number;
  write(side: number, track: number, position: number, cell: number, at: number): void;
}

/**
 * Two double-sided drives on one cable, as a controller sees them. A disc is at full speed as soon as its motor is on,
 * and how far it has turned follows from the clock alone.
 */
export class DiscDrives {
  readonly discs: (DiscSurface | undefined)[] = [undefined, undefined];
  readonly ticksPerMicrosecond: number;
  selected = NO_DRIVE;
  side = 0;
  motorOn = false;
  private readonly tracks = new Uint8Array(2);
  private readonly cellTicks: number;

  constructor(ticksPerMicrosecond: number) {
    this.ticksPerMicrosecond = ticksPerMicrosecond;
    this.cellTicks = CELL_MICROSECONDS * ticksPerMicrosecond;
  }

  /** The selected drive has a disc in it, and is turning it. */
  get isTurning(): boolean {
    return this.turningDisc !== undefined;
  }

  get atTrackZero(): boolean {
    return this.selected !== NO_DRIVE && this.tracks[this.selected] === 0;
  }

  /** Each drive has a select line. With both active, neither can be understood. */
  select(first: boolean, second: boolean): void {
    this.selected = first === second ? NO_DRIVE : Number(second);
  }

  step(inwards: boolean): void {
    if (this.selected === NO_DRIVE) return;
    const track = this.tracks[this.selected] + (inwards ? 1 : -1);
    this.tracks[this.selected] = Math.max(0, Math.min(INNERMOST_TRACK, track));
  }

  /** When a controller must next look: at each cell during a transfer, and otherwise only at the index. */
  nextEventAfter(tick: number, everyCell: boolean): number {
    const period = everyCell ? this.cellTicks : CELLS_PER_TRACK * this.cellTicks;
    return everyCell || this.motorOn ? tick - (tick % period) + period : NEVER;
  }

  indexIsActive(tick: number): boolean {
    return this.isTurning && this.positionAt(tick) < INDEX_CELLS;
  }

  indexBegins(tick: number): boolean {
    return this.isTurning && tick % (CELLS_PER_TRACK * this.cellTicks) === 0;
  }

  /** The cell that ends on this tick. */
  read(tick: number): number {
    return this.turningDisc?.read(this.side, this.tracks[this.selected], this.positionAt(tick - 1)) ?? 0;
  }

  /** Records the cell that begins on this tick. */
  write(tick: number, cell: number): void {
    this.turningDisc?.write(this.side, this.tracks[this.selected], this.positionAt(tick), cell, tick);
  }

  serialise(state: State): void {
    this.selected = state.integer("selected", this.selected, NO_DRIVE, 1);
    this.side = state.integer("side", this.side, 0, 1);
    this.motorOn = state.bool("motorOn", this.motorOn);
    this.tracks.forEach((track, drive) => {
      this.tracks[drive] = state.integer(`track${drive}`, track, 0, INNERMOST_TRACK);
    });
  }

  private get turningDisc(): DiscSurface | undefined {
    return this.motorOn && this.selected !== NO_DRIVE ? this.discs[this.selected] : undefined;
  }

  private positionAt(tick: number): number {
    return Math.floor(tick / this.cellTicks) % CELLS_PER_TRACK;
  }
}
