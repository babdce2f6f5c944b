import type { State } from "../../cores/state.ts";
import type { Deck } from "../io/deck.ts";

/** A loader times an edge by counting its reads in B, and gives up after some 200. A scan of the keys does not count. */
const COUNTED_READS = 100;

/**
 * A tape for both the 48K and the 128K stops where the 48K has loaded all that it can hold. A 128K's loader goes on
 * listening, and this presses PLAY for it.
 */
export class TapeRestarter {
  private readonly deck: Deck;
  private lastCount = 0;
  private countedReads = 0;

  constructor(deck: Deck) {
    this.deck = deck;
  }

  /** The CPU is reading the EAR socket, with `count` in B. */
  noteRead(count: number): void {
    const { deck } = this;
    const isCounting = Math.abs(count - this.lastCount) === 1;
    this.countedReads = isCounting ? (this.countedReads + 1) % COUNTED_READS : 0;
    this.lastCount = count;
    if (this.countedReads < COUNTED_READS - 1 || deck.playing || deck.ended) return;
    // The deck stops on the first pulse after a mark that has any length.
    if (deck.tape?.stops.some((stop) => stop === deck.pulse || stop === deck.pulse - 1)) deck.play();
  }

  /** Some more reads, between which B has moved by `step`: 1, 0 or -1. */
  noteReadsWhilePlaying(reads: number, step: number): void {
    this.lastCount += reads * step;
    this.countedReads = step === 0 ? 0 : (this.countedReads + reads) % COUNTED_READS;
  }

  serialise(state: State): void {
    this.lastCount = state.u8("lastCount", this.lastCount);
    this.countedReads = state.integer("countedReads", this.countedReads, 0, COUNTED_READS - 1);
  }
}
