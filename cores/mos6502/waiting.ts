// A short cut for a 6502 that is only waiting for an interrupt.
import { type Bus, offsetOf, PAGE_SIZE } from "../bus.ts";
import { NEVER } from "../clock.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { hasPlainLowPages, mayStoreAnywhere, runFast } from "./fast-loop.ts";
import type { Mos6502 } from "./mos6502.ts";

const LONGEST_LOOP = 32;
/** After each search that finds nothing, twice as many runs go by before the next, up to this. */
const LONGEST_REST = 64;

/**
 * A loop that touches nothing but memory, and that comes round to the same registers and the same memory, will go on
 * doing so. Its turns need only be counted.
 */
export class IdleLoop {
  /** How long a turn takes, or 0 if the CPU is not known to be in such a loop. */
  private turnTicks = 0;
  /** The clock's count of limits when the loop was found. */
  private limitsSet = 0;
  /** Whether the last run stayed in the fast loop. */
  private wasCalm = false;
  private rest = 1;
  private runsToRest = 0;
  private readonly lowPages = new Uint8Array(2 * PAGE_SIZE);

  /** The CPU has done something that the fast loop does not. */
  forget(): void {
    this.turnTicks = 0;
    this.wasCalm = false;
  }

  /** Passes as many whole turns as end by the deadline. */
  pass(cpu: Mos6502, bus: Bus, watchpoints: Watchpoints): void {
    const { clock } = bus;
    const { wasCalm } = this;
    this.wasCalm = true;
    if (clock.limitsSet !== this.limitsSet || clock.limit === NEVER) this.turnTicks = 0;
    if (!wasCalm || cpu.pollAt <= cpu.irq.quietFrom || cpu.nmi.edgeAt !== NEVER || !hasPlainLowPages(bus)) return;
    if (this.turnTicks === 0 && --this.runsToRest <= 0 && bus.board.contention === undefined && !cpu.jammed) {
      this.limitsSet = clock.limitsSet;
      this.turnTicks = this.timeTurn(cpu, bus, watchpoints);
      this.runsToRest = this.rest = this.turnTicks === 0 ? Math.min(2 * this.rest, LONGEST_REST) : 1;
    }
    if (this.turnTicks === 0 || clock.now >= clock.deadline) return;
    const ticks = this.turnTicks * Math.floor((clock.deadline - clock.now) / this.turnTicks);
    clock.now += ticks;
    cpu.pollAt += ticks;
  }

  /** Runs until the CPU is back where it began. It may write only to zero page and the stack, which are compared. */
  private timeTurn(cpu: Mos6502, bus: Bus, watchpoints: Watchpoints): number {
    const { clock, fastPages: pages, memory } = bus;
    const { lowPages } = this;
    const { a, x, y, s, p, pc } = cpu;
    const started = clock.now;
    const zeroPage = pages[0];
    lowPages.set(memory.subarray(zeroPage, zeroPage + lowPages.length));
    for (let length = 0; length < LONGEST_LOOP; length++) {
      const { now } = clock;
      if (!bus.readsMemoryAt(cpu.pc) || mayStoreAnywhere(memory[offsetOf(pages[cpu.pc >> 8], cpu.pc)])) return 0;
      runFast(cpu, bus, watchpoints, now + 1);
      if (clock.now === now) return 0;
      if (cpu.pc !== pc || cpu.s !== s) continue;
      if (cpu.a !== a || cpu.x !== x || cpu.y !== y || cpu.p !== p) return 0;
      for (let at = 0; at < lowPages.length; at++) if (lowPages[at] !== memory[zeroPage + at]) return 0;
      return clock.now - started;
    }
    return 0;
  }
}
