import type { Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import { FULL_SCALE, type Speaker } from "../io/speaker.ts";

/** The counter runs at a sixteenth of a megahertz. */
const COUNT_TICKS = 256;
const LEVEL = FULL_SCALE / 4;

/** The Electron's one voice: a square wave that turns over each time the ULA's counter runs out. */
export class UlaTone {
  private sounding = false;
  private reload = 0;
  private high = false;
  private nextEdge = 0;
  private readonly clock: Clock;
  private readonly speaker: Speaker;

  constructor(clock: Clock, speaker: Speaker) {
    this.clock = clock;
    this.speaker = speaker;
  }

  setReload(value: number): void {
    this.catchUp();
    this.reload = value;
  }

  setSounding(sounding: boolean): void {
    if (sounding === this.sounding) return;
    this.catchUp();
    this.sounding = sounding;
    this.nextEdge = this.clock.now + this.halfPeriod;
  }

  catchUp(): void {
    for (; this.sounding && this.nextEdge <= this.clock.now; this.nextEdge += this.halfPeriod) {
      this.high = !this.high;
      this.speaker.step(this.nextEdge, this.high ? LEVEL : -LEVEL);
    }
  }

  serialise(state: State): void {
    this.sounding = state.bool("sounding", this.sounding);
    this.reload = state.u8("reload", this.reload);
    this.high = state.bool("high", this.high);
    this.nextEdge = state.integer("nextEdge", this.nextEdge, this.sounding ? this.clock.now : 0);
  }

  private get halfPeriod(): number {
    return (this.reload + 1) * COUNT_TICKS;
  }
}
