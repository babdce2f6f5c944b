import type { State } from "../../cores/state.ts";

const DISABLED = 0;
const OUT_FREE_RUNNING = 4;
const OUTWARD = 4;
/** For each mode, where the clock comes from. Even when disabled, it shifts in on pulses at CB1. */
const CLOCKS = ["cb1", "timer2", "phi2", "cb1", "timer2", "timer2", "phi2", "cb1"] as const;
/** From an access, or from timer 2 running out, to the edge that follows. Dumps from a real VIC-20 show both. */
const PHI2_DELAY = 2;
const TIMER2_DELAY = 2;

/** The 6522's shift register. Bits go out to CB2 as its clock falls, and come in from CB2 as it rises. */
export class Shifter {
  value = 0;
  /** The last bit shifted out. */
  output = true;
  /** Bits 2 to 4 of the auxiliary control register. */
  private mode = DISABLED;
  private clockHigh = true;
  private bitsLeft = 0;
  /** Cycles until its own clock next changes, or 0 if no change is on its way. */
  private edgeDue = 0;

  get clock(): "cb1" | "timer2" | "phi2" {
    return CLOCKS[this.mode];
  }

  get outward(): boolean {
    return (this.mode & OUTWARD) !== 0;
  }

  get running(): boolean {
    return this.bitsLeft > 0;
  }

  get edgeIsDue(): boolean {
    return this.edgeDue !== 0;
  }

  setMode(mode: number): void {
    this.mode = mode;
    if (mode === DISABLED) this.bitsLeft = 0;
    if (!this.running || this.clock === "cb1") this.edgeDue = 0;
    else if (this.clock === "phi2") this.edgeDue ||= PHI2_DELAY;
  }

  /** Reading or writing the register starts a byte, unless one is under way. */
  accessed(): void {
    if (this.running || this.mode === DISABLED) return;
    this.bitsLeft = 8;
    this.clockHigh = true;
    if (this.clock === "phi2") this.edgeDue = PHI2_DELAY;
  }

  /** One cycle, with CB2 at `input`. True if it ends a byte. */
  tick(input: boolean, timer2Borrowed: boolean): boolean {
    const ended = this.edgeDue > 0 && --this.edgeDue === 0 && this.edge(!this.clockHigh, input);
    if (this.running && this.edgeDue === 0) {
      if (this.clock === "phi2") this.edgeDue = 1;
      else if (this.clock === "timer2" && timer2Borrowed) this.edgeDue = TIMER2_DELAY;
    }
    return ended;
  }

  /** True if it ends a byte. */
  edge(rising: boolean, input: boolean): boolean {
    this.clockHigh = rising;
    if (this.outward && !rising) {
      this.output = this.value >= 0x80;
      this.shift(this.output);
    } else if (!this.outward && rising) {
      this.shift(input);
    }
    return rising && this.running && this.mode !== OUT_FREE_RUNNING && --this.bitsLeft === 0;
  }

  serialise(state: State): void {
    this.value = state.u8("value", this.value);
    this.output = state.bool("output", this.output);
    this.clockHigh = state.bool("clockHigh", this.clockHigh);
    this.bitsLeft = state.integer("bitsLeft", this.bitsLeft, 0, 8);
    this.edgeDue = state.u8("edgeDue", this.edgeDue);
  }

  private shift(bit: boolean): void {
    this.value = ((this.value << 1) & 0xff) | (bit ? 1 : 0);
  }
}
