import type { InterruptPin } from "../../cores/interrupt-line.ts";
import type { State } from "../../cores/state.ts";

const DIVIDE = 0x03;
const MASTER_RESET = 0x03;
const DIVISORS = [1, 16, 64, 64];
const TRANSMIT_CONTROL = 0x60;
const TRANSMIT_INTERRUPT = 0x20;
const RTS_OFF = 0x40;
const SEND_BREAK = 0x60;
const RECEIVE_INTERRUPT = 0x80;

const RECEIVE_FULL = 0x01;
const TRANSMIT_EMPTY = 0x02;
const DCD = 0x04;
const CTS = 0x08;
const FRAMING_ERROR = 0x10;
const OVERRUN = 0x20;
const PARITY_ERROR = 0x40;
const INTERRUPT = 0x80;

interface WordFormat {
  readonly dataBits: number;
  /** What the data and parity bits add up to, if there is a parity bit. */
  readonly parity?: 0 | 1;
  readonly stopBits: number;
}

/** By bits 2 to 4 of the control register. */
const FORMATS: readonly WordFormat[] = [
  { dataBits: 7, parity: 0, stopBits: 2 },
  { dataBits: 7, parity: 1, stopBits: 2 },
  { dataBits: 7, parity: 0, stopBits: 1 },
  { dataBits: 7, parity: 1, stopBits: 1 },
  { dataBits: 8, parity: undefined, stopBits: 2 },
  { dataBits: 8, parity: undefined, stopBits: 1 },
  { dataBits: 8, parity: 0, stopBits: 1 },
  { dataBits: 8, parity: 1, stopBits: 1 },
];
/** For the transmit shift register: the rest of this bit, and one more. */
const TWO_IDLE_BITS = 0b111;
const LONGEST_FRAME = 11;
/** As a count of bits received: no start bit has come. */
const HUNTING = -1;

function parityOf(bits: number): number {
  return bits === 0 ? 0 : (bits & 1) ^ parityOf(bits >> 1);
}

function bitsBeforeStop({ dataBits, parity }: WordFormat): number {
  return parity === undefined ? dataBits : dataBits + 1;
}

/** The Motorola 6850 serial interface. Its board clocks it, and says on which tick each thing happens. */
export class Acia6850 {
  /** A master reset holds the transmitter's clock divider, so bits are timed from the tick on which it ended. */
  releasedAt = 0;
  private readonly irq: InterruptPin;
  private control = MASTER_RESET | RTS_OFF;
  /** The receiver's flags. */
  private flags = 0;
  private received = 0;
  private overrunPending = false;
  private receiveShift = 0;
  private bitsReceived = HUNTING;
  /** Clocks since the last sample, or since the line fell. */
  private receiveClocks = 0;
  private toSend = 0;
  private hasToSend = false;
  /** What is left of the frame being sent, under a marker bit. Bit 0 is on the line. */
  private transmitShift = 1;
  private dcdHigh = false;
  private ctsHigh = false;

  constructor(irq: InterruptPin) {
    this.irq = irq;
  }

  /** Clocks to a bit. */
  get divisor(): number {
    return DIVISORS[this.control & DIVIDE];
  }

  get requestingToSend(): boolean {
    return (this.control & TRANSMIT_CONTROL) !== RTS_OFF;
  }

  /** The TXD pin. */
  get transmitLevel(): number {
    return (this.control & TRANSMIT_CONTROL) === SEND_BREAK ? 0 : this.transmitShift & 1;
  }

  get transmitting(): boolean {
    return this.hasToSend || this.transmitShift > 1;
  }

  get status(): number {
    const { control, flags } = this;
    const empty = !this.hasToSend && !this.ctsHigh && !this.inReset;
    const interrupting =
      (control & RECEIVE_INTERRUPT && flags & (RECEIVE_FULL | OVERRUN | DCD)) ||
      (empty && (control & TRANSMIT_CONTROL) === TRANSMIT_INTERRUPT);
    const pins = (this.dcdHigh ? DCD : 0) | (this.ctsHigh ? CTS : 0);
    return flags | pins | (empty ? TRANSMIT_EMPTY : 0) | (interrupting ? INTERRUPT : 0);
  }

  /** At least this many pulses of the receive clock come before the one that ends a byte. */
  get clocksBeforeByte(): number {
    const { bitsReceived, divisor } = this;
    const bits = bitsBeforeStop(this.format);
    if (bitsReceived === HUNTING) return (bits + 1) * divisor;
    return Math.max(0, bits - bitsReceived) * divisor + Math.max(0, divisor - 1 - this.receiveClocks);
  }

  /** The receive register, without the effects of reading it. */
  get data(): number {
    return this.received;
  }

  /** An overrun shows only once the good byte before it has been read. */
  readData(at: number): number {
    this.flags &= ~(RECEIVE_FULL | OVERRUN | DCD);
    if (this.overrunPending) this.flags |= OVERRUN | RECEIVE_FULL;
    this.overrunPending = false;
    this.updateInterrupt(at);
    return this.received;
  }

  writeControl(value: number, at: number): void {
    if (this.inReset) this.releasedAt = at;
    this.control = value;
    if (this.inReset) {
      this.flags = 0;
      this.overrunPending = this.hasToSend = false;
      this.transmitShift = 1;
      this.hunt();
    }
    this.updateInterrupt(at);
  }

  /**
   * An idle transmitter lets a whole bit pass before it takes the byte. The datasheet gives no least time, but there
   * must be one: the BBC Micro's OS would otherwise send some blocks' first byte twice.
   */
  writeData(value: number, at: number): void {
    if (!this.transmitting && !this.inReset) this.transmitShift = TWO_IDLE_BITS;
    this.toSend = value;
    this.hasToSend = !this.inReset;
    this.updateInterrupt(at);
  }

  /** A rise is latched until the data register is read. While the pin is high the receiver is held. */
  setDcd(high: boolean, at: number): void {
    if (high && !this.dcdHigh && !this.inReset) this.flags |= DCD;
    this.dcdHigh = high;
    if (high) this.hunt();
    this.updateInterrupt(at);
  }

  setCts(high: boolean, at: number): void {
    this.ctsHigh = high;
    this.updateInterrupt(at);
  }

  /** One pulse of the receive clock. A start bit must last half a bit, and the others are sampled in their middles. */
  receiveClock(level: number, at: number): void {
    if (this.inReset || this.dcdHigh) return;
    const hunting = this.bitsReceived === HUNTING;
    this.receiveClocks = hunting && level === 1 ? 0 : this.receiveClocks + 1;
    if (this.receiveClocks < (hunting ? this.divisor / 2 : this.divisor)) return;
    this.receiveClocks = 0;
    if (this.bitsReceived >= bitsBeforeStop(this.format)) return this.finishReceiving(level, at);
    this.receiveShift = hunting ? 0 : this.receiveShift | (level << this.bitsReceived);
    this.bitsReceived++;
  }

  /** `divisor` pulses of the transmit clock have passed. */
  transmitBit(at: number): void {
    if (this.transmitShift > 1) this.transmitShift >>= 1;
    if (this.transmitShift > 1 || !this.hasToSend) return;
    const { format } = this;
    const data = this.toSend & ((1 << format.dataBits) - 1);
    const parityBit = format.parity === undefined ? 0 : parityOf(data) ^ format.parity;
    const stopsAndMarker = (2 << format.stopBits) - 1;
    this.transmitShift = (data | (parityBit << format.dataBits) | (stopsAndMarker << bitsBeforeStop(format))) << 1;
    this.hasToSend = false;
    this.updateInterrupt(at);
  }

  serialise(state: State): void {
    this.control = state.u8("control", this.control);
    this.releasedAt = state.integer("releasedAt", this.releasedAt, 0);
    this.flags = state.u8("flags", this.flags);
    this.received = state.u8("received", this.received);
    this.overrunPending = state.bool("overrunPending", this.overrunPending);
    this.receiveShift = state.u16("receiveShift", this.receiveShift);
    this.bitsReceived = state.integer("bitsReceived", this.bitsReceived, HUNTING, LONGEST_FRAME);
    this.receiveClocks = state.u8("receiveClocks", this.receiveClocks);
    this.toSend = state.u8("toSend", this.toSend);
    this.hasToSend = state.bool("hasToSend", this.hasToSend);
    this.transmitShift = state.integer("transmitShift", this.transmitShift, 1, 2 << LONGEST_FRAME);
    this.dcdHigh = state.bool("dcdHigh", this.dcdHigh);
    this.ctsHigh = state.bool("ctsHigh", this.ctsHigh);
  }

  private get inReset(): boolean {
    return (this.control & DIVIDE) === MASTER_RESET;
  }

  private get format(): WordFormat {
    return FORMATS[(this.control >> 2) & 7];
  }

  private hunt(): void {
    this.bitsReceived = HUNTING;
    this.receiveClocks = 0;
  }

  private finishReceiving(stopBit: number, at: number): void {
    const { dataBits, parity } = this.format;
    this.hunt();
    if (this.flags & RECEIVE_FULL) {
      this.overrunPending = true;
      return;
    }
    const badParity = parity !== undefined && parityOf(this.receiveShift) !== parity;
    this.received = this.receiveShift & ((1 << dataBits) - 1);
    this.flags = (this.flags & DCD) | RECEIVE_FULL | (stopBit ? 0 : FRAMING_ERROR) | (badParity ? PARITY_ERROR : 0);
    this.updateInterrupt(at);
  }

  private updateInterrupt(at: number): void {
    this.irq((this.status & INTERRUPT) !== 0, at);
  }
}
