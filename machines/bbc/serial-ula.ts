import { type Alarm, type Clock, NEVER } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import { acornTones, HIGH_TONE, NO_TONE } from "../../tapes/cassette/encodings/acorn-tones.ts";
import type { Acia6850 } from "../chips/acia6850.ts";
import type { Deck } from "../io/deck.ts";
import type { Recorder } from "../io/recorder.ts";

const TRANSMIT_RATE = 0x07;
const RS423 = 0x40;
const MOTOR = 0x80;

/** The ULA runs at 16/13 MHz, and divides that by one of these to clock the 6850's transmitter. */
const TICKS_PER_CLOCK = 13 / 8;
const TRANSMIT_DIVISORS = [1, 16, 4, 128, 2, 64, 8, 256];
/** Bits are timed no finer than this, which is eight times the fastest rate that the OS offers. */
const SHORTEST_BIT = 13;

/** One cycle of the low tone, which is a 0; a 1 is two cycles of the high tone. Both are 0.16% sharp. */
const TONE_TICKS = 1024 * TICKS_PER_CLOCK;
/** For a pulse that is part of neither tone. */
const LONGEST_HIGH_PULSE = (11 * TONE_TICKS) / 32;
const LONGEST_LOW_PULSE = TONE_TICKS;
/** The receive clock is recovered from the tape, so it follows the tape's speed: 16 to each cycle of the low tone. */
const CLOCKS_IN_HIGH_PULSE = 4;
/** DCD rises, for one pulse, when the high tone has lasted a fifth of a second. */
const CARRIER_PULSES = 960;

/** The serial ULA: the modem between the 6850 and the cassette, and the motor relay. Nothing is on the RS423 port. */
export class SerialUla {
  private readonly clock: Clock;
  private readonly acia: Acia6850;
  private readonly deck: Deck;
  private readonly recorder: Recorder;
  private readonly edgeAlarm: Alarm;
  private readonly bitAlarm: Alarm;
  private readonly toneAlarm: Alarm;
  private control = 0;
  private lastEdge = 0;
  private highPulses = 0;

  constructor(clock: Clock, acia: Acia6850, deck: Deck, recorder: Recorder) {
    this.clock = clock;
    this.acia = acia;
    this.deck = deck;
    this.recorder = recorder;
    this.edgeAlarm = clock.alarm((at) => this.hearUntil(at));
    this.bitAlarm = clock.alarm((at) => this.transmitBit(at));
    this.toneAlarm = clock.alarm((at) => this.soundTone(at));
    deck.setMotor(false);
    deck.listener = {
      catchUp: () => this.catchUp(),
      deckChanged: () => this.planReceiver(),
    };
  }

  get motorOn(): boolean {
    return (this.control & MOTOR) !== 0;
  }

  /** Call it before an access to the 6850. */
  catchUp(): void {
    this.clock.ringDueAlarms();
    if (this.deck.nextEdge <= this.clock.now) this.hearUntil(this.clock.now);
  }

  write(value: number): void {
    const { now } = this.clock;
    this.catchUp();
    this.deck.setMotor((value & MOTOR) !== 0);
    this.control = value;
    this.acia.setCts(!this.onCassette, now);
    if (!this.onCassette || !this.motorOn) this.acia.setDcd(false, now);
    this.plan();
  }

  /** Call it after a write to the 6850. */
  plan(): void {
    const { now } = this.clock;
    this.planReceiver();
    this.planBit(now);
    this.toneAlarm.set(this.sounding ? now - (now % TONE_TICKS) + TONE_TICKS : NEVER);
  }

  serialise(state: State): void {
    this.control = state.u8("control", this.control);
    this.lastEdge = state.integer("lastEdge", this.lastEdge, 0);
    this.highPulses = state.integer("highPulses", this.highPulses, 0, CARRIER_PULSES + 1);
    if (state.loading) this.plan();
  }

  private get onCassette(): boolean {
    return (this.control & RS423) === 0;
  }

  private get sounding(): boolean {
    return this.onCassette && this.motorOn && this.acia.requestingToSend;
  }

  private get bitTicks(): number {
    return Math.max(
      SHORTEST_BIT,
      TICKS_PER_CLOCK * TRANSMIT_DIVISORS[this.control & TRANSMIT_RATE] * this.acia.divisor,
    );
  }

  private hearUntil(tick: number): void {
    while (this.deck.nextEdge <= tick) this.passEdge(this.deck.nextEdge);
    this.planReceiver();
  }

  /** Edges are heard late, but for the first that could end a byte or raise DCD. */
  private planReceiver(): void {
    const beforeByte = Math.floor(this.acia.clocksBeforeByte / (2 * CLOCKS_IN_HIGH_PULSE));
    const beforeCarrier = this.highPulses < CARRIER_PULSES ? CARRIER_PULSES - 1 - this.highPulses : CARRIER_PULSES;
    this.edgeAlarm.set(this.deck.edgeAhead(Math.min(beforeByte, beforeCarrier)));
  }

  private passEdge(at: number): void {
    const { deck } = this;
    const { level: before, pulse, tape } = deck;
    deck.passEdge();
    if (deck.level === before) return;
    if (this.onCassette && tape) this.demodulate(acornTones(tape)[pulse], at - this.lastEdge, at);
    this.lastEdge = at;
  }

  private demodulate(tone: number, pulseTicks: number, at: number): void {
    const high =
      tone === NO_TONE ? pulseTicks <= LONGEST_HIGH_PULSE : tone === HIGH_TONE && pulseTicks <= LONGEST_LOW_PULSE;
    this.highPulses = high ? Math.min(this.highPulses + 1, CARRIER_PULSES + 1) : 0;
    this.acia.setDcd(this.highPulses === CARRIER_PULSES, at);
    if (pulseTicks > LONGEST_LOW_PULSE) return;
    const clocks = high ? CLOCKS_IN_HIGH_PULSE : 2 * CLOCKS_IN_HIGH_PULSE;
    for (let clock = 0; clock < clocks; clock++) this.acia.receiveClock(high ? 1 : 0, at);
  }

  private transmitBit(at: number): void {
    this.acia.transmitBit(at);
    this.planBit(at);
  }

  /** The tone runs freely, and takes its pitch from the 6850's output at the start of each cycle. */
  private soundTone(at: number): void {
    const pulses = this.acia.transmitLevel ? 4 : 2;
    for (let pulse = 0; pulse < pulses; pulse++) this.recorder.record(at + (pulse * TONE_TICKS) / pulses, pulse & 1);
    this.toneAlarm.set(at + TONE_TICKS);
  }

  private planBit(from: number): void {
    const { acia, bitTicks } = this;
    this.bitAlarm.set(acia.transmitting ? from - ((from - acia.releasedAt) % bitTicks) + bitTicks : NEVER);
  }
}
