import type { State } from "../../cores/state.ts";

/** Bits of the port's half of the peripheral control register. */
const C1_RISING = 0x1;
const C2_INDEPENDENT = 0x2;
const C2_RISING = 0x4;
const C2_OUTPUT = 0x8;
/** What line 2 does as an output. */
const C2_MODE = 0xe;
const HANDSHAKE = 0x8;
const PULSE = 0xa;
const HELD_LOW = 0xc;

/** One of the 6522's two ports, with its control lines: CA1 and CA2, or CB1 and CB2. */
export class Port {
  /** The interrupt flags of lines 1 and 2. */
  readonly c1Flag: number;
  readonly c2Flag: number;
  output = 0;
  /** A set bit is an output. */
  direction = 0;
  /** The pins as they stood at line 1's last active edge. */
  latch = 0xff;
  /** Its four bits of the peripheral control register. */
  control = 0;
  /** The levels that the outside puts on the control lines. */
  c1 = true;
  c2 = true;
  /** An access has pulled line 2 low, as a handshake or a pulse. */
  private strobing = false;
  private pulseCyclesLeft = 0;

  constructor(c1Flag: number, c2Flag: number) {
    this.c1Flag = c1Flag;
    this.c2Flag = c2Flag;
  }

  /** The pins as the chip leaves them: inputs float high. */
  get driven(): number {
    return this.output | (this.direction ^ 0xff);
  }

  get c2Driven(): boolean {
    return (this.control & C2_MODE) !== HELD_LOW && !this.strobing;
  }

  get pulsing(): boolean {
    return this.pulseCyclesLeft > 0;
  }

  /** The flags that an access to the data register clears. */
  get acknowledged(): number {
    return this.c1Flag | ((this.control & (C2_OUTPUT | C2_INDEPENDENT)) === C2_INDEPENDENT ? 0 : this.c2Flag);
  }

  setControl(control: number): void {
    if ((control ^ this.control) & C2_MODE) this.strobing = false;
    this.control = control;
  }

  /** Whether an access to the data register pulls line 2 low. */
  get strobes(): boolean {
    return (this.control & C2_MODE) === HANDSHAKE || (this.control & C2_MODE) === PULSE;
  }

  strobe(): void {
    this.strobing = this.strobes;
    if ((this.control & C2_MODE) === PULSE) this.pulseCyclesLeft = 2;
  }

  tick(): void {
    if (this.pulsing && --this.pulseCyclesLeft === 0) this.strobing = false;
  }

  /** The level to which line 1's active edge goes. */
  get c1ActiveLevel(): boolean {
    return (this.control & C1_RISING) !== 0;
  }

  /** True on the active edge, which also ends a handshake. */
  setC1(level: boolean): boolean {
    const active = level !== this.c1 && level === this.c1ActiveLevel;
    this.c1 = level;
    if (active && !this.pulsing) this.strobing = false;
    return active;
  }

  /** True on the active edge. */
  setC2(level: boolean): boolean {
    const active = level !== this.c2 && (this.control & (C2_OUTPUT | C2_RISING)) === (level ? C2_RISING : 0);
    this.c2 = level;
    return active;
  }

  serialise(state: State): void {
    this.output = state.u8("output", this.output);
    this.direction = state.u8("direction", this.direction);
    this.latch = state.u8("latch", this.latch);
    this.control = state.integer("control", this.control, 0, 0xf);
    this.c1 = state.bool("c1", this.c1);
    this.c2 = state.bool("c2", this.c2);
    this.strobing = state.bool("strobing", this.strobing);
    this.pulseCyclesLeft = state.u8("pulseCyclesLeft", this.pulseCyclesLeft);
  }
}
