import type { Contention } from "../../cores/bus.ts";
import type { Clock } from "../../cores/clock.ts";
import { ACTIVE_SLOTS } from "./picture.ts";
import { CYCLE_TICKS, LINE_TICKS, SLOT_TICKS } from "./timing.ts";
import type { UlaVideo } from "./video.ts";

const LINE_CYCLES = LINE_TICKS / CYCLE_TICKS;
const SLOT_CYCLES = SLOT_TICKS / CYCLE_TICKS;
/** No instruction that starts this long before a run of lines ends can go on beyond it. */
const LONGEST_INSTRUCTION_TICKS = 8 * SLOT_TICKS;

/** A cycle in RAM waits for the start of a slot that is the CPU's, and then lasts for all of it. */
function stallsWith(slotsTaken: number): Uint8Array {
  return Uint8Array.from({ length: LINE_CYCLES }, (_, cycle) => {
    const slot = Math.ceil(cycle / SLOT_CYCLES);
    const taken = Math.max(0, slotsTaken - (slot % (LINE_CYCLES / SLOT_CYCLES)));
    return (slot + taken + 1) * SLOT_CYCLES - cycle - 1;
  });
}

const WHILE_SHARING = stallsWith(0);
const WHILE_FETCHING = stallsWith(ACTIVE_SLOTS);

/** How long the CPU waits for the RAM, over a run of lines that are alike. */
export class RamWaits implements Contention {
  stalls = WHILE_SHARING;
  from = 0;
  until = 0;
  private readonly clock: Clock;
  private readonly video: UlaVideo;

  constructor(clock: Clock, video: UlaVideo) {
    this.clock = clock;
    this.video = video;
  }

  /** Makes one cycle in RAM. */
  cycle(): void {
    const { clock } = this;
    // The next slot may be on another line.
    clock.now += this.video.ticksToSlot;
    this.update();
    clock.now += CYCLE_TICKS * (1 + this.stalls[((clock.now - this.from) / CYCLE_TICKS) & (LINE_CYCLES - 1)]);
  }

  /** Moves on to the present run of lines. */
  update(): void {
    if (this.clock.now < this.until) return;
    this.video.catchUp();
    const { isTakingTurns, from, until } = this.video.lineRun;
    this.stalls = isTakingTurns ? WHILE_FETCHING : WHILE_SHARING;
    this.from = from;
    this.until = until - LONGEST_INSTRUCTION_TICKS;
  }

  /** The mode has changed. */
  forget(): void {
    this.until = 0;
  }
}
