import { type Alarm, type Clock, NEVER } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import { acornTones, NO_TONE } from "../../tapes/cassette/encodings/acorn-tones.ts";
import type { Deck, DeckListener } from "../io/deck.ts";
import type { Recorder } from "../io/recorder.ts";
import { HIGH_TONE, RECEIVE_FULL, TRANSMIT_EMPTY, type UlaInterrupts } from "./interrupts.ts";

/** Half a cycle of the 2404 Hz tone that the ULA sends. A bit lasts four of these. */
const PULSE_TICKS = 3328;
const PULSES_PER_BIT = 4;
/** A pulse that is part of neither tone counts as 0 if it is longer than this. */
const LONGEST_SHORT_PULSE = 5000;
const SHORTEST_PULSE = 500;
const LONGEST_PULSE = 4 * LONGEST_SHORT_PULSE;
/** More high tone than this cannot be part of a byte. */
const HIGH_TONE_CYCLES = 20;
/** A start bit and eight data bits. After them the line rests at the high tone, which makes the stop bit. */
const FRAME_BITS = 9;

export type Direction = "in" | "out" | "neither";

/** The ULA's cassette interface: one shift register, which serves both ways at 1200 baud. */
export class UlaCassette implements DeckListener {
  data = 0;
  private direction: Direction = "neither";
  /** Receiving: when the signal last rose, and how many cycles of high tone have come since the last byte. */
  private roseAt = 0;
  private toneCycles = 0;
  private bitsToReceive = 0;
  /** A 1 is two cycles, and the first of them settles it. */
  private skipCycle = false;
  private bitsToSend = 0;
  private byteWaiting = false;
  private readonly clock: Clock;
  private readonly deck: Deck;
  private readonly recorder: Recorder;
  private readonly interrupts: UlaInterrupts;
  private readonly edgeAlarm: Alarm;
  private readonly pulseAlarm: Alarm;

  constructor(clock: Clock, deck: Deck, recorder: Recorder, interrupts: UlaInterrupts) {
    this.clock = clock;
    this.deck = deck;
    this.recorder = recorder;
    this.interrupts = interrupts;
    this.edgeAlarm = clock.alarm((at) => this.passEdge(at));
    this.pulseAlarm = clock.alarm((at) => this.sendPulse(at));
    deck.listener = this;
  }

  control(direction: Direction, motor: boolean): void {
    if (direction !== "in" || !motor) this.toneCycles = this.bitsToReceive = 0;
    this.direction = direction;
    this.deck.setMotor(motor);
    // A quirk on which some games rely.
    if (direction === "out") this.interrupts.raise(RECEIVE_FULL, this.clock.now);
    this.setPulseAlarm(this.clock.now);
  }

  read(): number {
    this.interrupts.clear(RECEIVE_FULL);
    return this.data;
  }

  write(value: number): void {
    this.data = value;
    this.byteWaiting = true;
    this.interrupts.clear(TRANSMIT_EMPTY);
    this.setPulseAlarm(this.clock.now);
  }

  catchUp(): void {
    this.clock.ringDueAlarms();
  }

  deckChanged(): void {
    this.edgeAlarm.set(this.deck.nextEdge);
  }

  serialise(state: State): void {
    const receiving = state.bool("receiving", this.direction === "in");
    const sending = state.bool("sending", this.direction === "out");
    this.direction = receiving ? "in" : sending ? "out" : "neither";
    this.data = state.u8("data", this.data);
    this.roseAt = state.integer("roseAt", this.roseAt);
    this.toneCycles = state.integer("toneCycles", this.toneCycles, 0, HIGH_TONE_CYCLES);
    this.bitsToReceive = state.integer("bitsToReceive", this.bitsToReceive, 0, FRAME_BITS);
    this.skipCycle = state.bool("skipCycle", this.skipCycle);
    this.bitsToSend = state.integer("bitsToSend", this.bitsToSend, 0, FRAME_BITS);
    this.byteWaiting = state.bool("byteWaiting", this.byteWaiting);
    this.deckChanged();
    this.setPulseAlarm(this.clock.now);
  }

  /** The ULA takes a bit as each high pulse ends. */
  private passEdge(at: number): void {
    const { deck } = this;
    const { level: before, pulse, tape } = deck;
    deck.passEdge();
    this.deckChanged();
    if (deck.level > before) this.roseAt = at;
    if (deck.level < before && this.direction === "in" && tape)
      this.receiveCycle(acornTones(tape)[pulse], at - this.roseAt, at);
  }

  private receiveCycle(tone: number, pulseTicks: number, at: number): void {
    if (pulseTicks < SHORTEST_PULSE) return;
    const bit = tone === NO_TONE ? Number(pulseTicks <= LONGEST_SHORT_PULSE) : tone;
    if (pulseTicks > LONGEST_PULSE) this.toneCycles = this.bitsToReceive = 0;
    else if (this.skipCycle) this.skipCycle = false;
    else if (this.bitsToReceive > 0) this.receiveBit(bit, at);
    else if (bit === 0) this.receiveStartBit();
    else if (this.toneCycles < HIGH_TONE_CYCLES) this.toneCycles++;
    else this.interrupts.raise(HIGH_TONE, at);
  }

  private receiveStartBit(): void {
    if (this.toneCycles > 0) this.bitsToReceive = FRAME_BITS - 1;
    this.toneCycles = 0;
  }

  private receiveBit(bit: number, at: number): void {
    this.data = (bit << 7) | (this.data >> 1);
    this.skipCycle = bit === 1;
    if (--this.bitsToReceive === 0) this.interrupts.raise(RECEIVE_FULL, at);
  }

  private sendPulse(at: number): void {
    const pulse = (at / PULSE_TICKS) % PULSES_PER_BIT;
    if (pulse === 0) this.nextBit(at);
    const isZero = this.bitsToSend === FRAME_BITS || (this.bitsToSend > 0 && !(this.data & 1));
    if (this.direction === "out" && this.deck.motor) this.recorder.record(at, isZero ? pulse >> 1 : pulse & 1);
    this.setPulseAlarm(at);
  }

  /** The bits are counted out whichever way the interface is set, but only sending shifts them. */
  private nextBit(at: number): void {
    if (this.bitsToSend === 0) {
      if (this.byteWaiting) this.bitsToSend = FRAME_BITS;
      this.byteWaiting = false;
      return;
    }
    if (this.direction === "out" && this.bitsToSend < FRAME_BITS) this.data = 0x80 | (this.data >> 1);
    if (--this.bitsToSend > 0) return;
    this.byteWaiting = false;
    this.interrupts.raise(TRANSMIT_EMPTY, at);
  }

  private setPulseAlarm(after: number): void {
    const busy = this.direction === "out" || this.byteWaiting || this.bitsToSend > 0;
    this.pulseAlarm.set(busy ? after - (after % PULSE_TICKS) + PULSE_TICKS : NEVER);
  }
}
