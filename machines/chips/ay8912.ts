import type { State } from "../../cores/state.ts";
import type { SoundOutput } from "./sn76489.ts";

const CHANNELS = 3;
const [NOISE_PERIOD, MIXER, VOLUMES, ENVELOPE_FINE, ENVELOPE_COARSE, ENVELOPE_SHAPE] = [6, 7, 8, 11, 12, 13];
const [PORT_A, PORT_B] = [14, 15];
/** The bits that each register has. The rest read as 0. */
const REGISTER_BITS = [0xff, 0x0f, 0xff, 0x0f, 0xff, 0x0f, 0x1f, 0xff, 0x1f, 0x1f, 0x1f, 0xff, 0xff, 0x0f, 0xff, 0xff];

/** In the mixer, a set bit turns a channel's tone or noise off. */
const [TONE_OFF, NOISE_OFF, PORT_A_OUT, PORT_B_OUT] = [0x01, 0x08, 0x40, 0x80];
const USE_ENVELOPE = 0x10;
const [HOLD, ALTERNATE, ATTACK, CONTINUE] = [1, 2, 4, 8];
const LOUDEST = 15;
const RAMP_STEPS = 16;

const NOISE_BITS = 17;
/** Bits 0 and 3 are fed back, so this many shifts can be made at once. */
const MOST_SHIFTS = NOISE_BITS - 3;

/** The converter's sixteen levels, in thousandths, as Matthew Westcott measured them on a Spectrum 128K. */
const LEVELS = [0, 14, 20, 29, 42, 62, 85, 137, 169, 265, 353, 450, 570, 687, 848, 1000];

/** It counts up, and starts again on reaching or passing its period, so a period of 0 is as one of 1. */
class Counter {
  count = 0;
  period = 1;

  get countsLeft(): number {
    return Math.max(1, this.period - this.count);
  }

  /** Returns how many times it started again. */
  advance(counts: number): number {
    const beyond = counts - this.countsLeft;
    this.count = beyond < 0 ? this.count + counts : beyond % this.period;
    return beyond < 0 ? 0 : 1 + ((beyond / this.period) | 0);
  }
}

/** The General Instrument AY-3-8912: three square waves, a noise, an envelope and a port. */
export class Ay8912 {
  readonly registers = new Uint8Array(REGISTER_BITS.length);
  /** The register last selected. With any of its top four bits set, the chip does not answer. */
  address = 0;
  /** What the machine holds the port's pins at. */
  portPins = 0xff;
  /** Counting has been done up to this tick. */
  countedTo = 0;
  private readonly output: SoundOutput;
  private readonly ticksPerCount: number;
  private readonly loudness: Int32Array;
  private readonly tones = Array.from({ length: CHANNELS }, () => new Counter());
  private readonly noiseCounter = new Counter();
  private readonly envelopeCounter = new Counter();
  /** A bit for each channel. */
  private phases = 0;
  private noise = 1;
  /** Steps into a pair of ramps. A shape that holds stays at the start of the second. */
  private envelopeStep = 0;
  private level = 0;

  /** The counters run at an eighth of the chip's clock. `loudest` is the level of one channel at full volume. */
  constructor(output: SoundOutput, ticksPerCount: number, loudest: number) {
    this.output = output;
    this.ticksPerCount = ticksPerCount;
    this.loudness = Int32Array.from(LEVELS, (level) => Math.round((loudest * level) / 1000));
    this.setPeriods();
  }

  reset(tick: number): void {
    for (this.address = PORT_B; this.address >= 0; this.address--) this.write(0, tick);
    this.address = 0;
  }

  /** Undefined if the chip leaves the bus alone. The 8912 has no pins for its second port. */
  read(): number | undefined {
    const { address, registers } = this;
    if (address === PORT_A) return this.portPins & (registers[MIXER] & PORT_A_OUT ? registers[PORT_A] : 0xff);
    if (address === PORT_B) return registers[MIXER] & PORT_B_OUT ? registers[PORT_B] : 0xff;
    return address < PORT_A ? registers[address] : undefined;
  }

  write(value: number, tick: number): void {
    if (this.address > PORT_B) return;
    this.catchUp(tick);
    this.registers[this.address] = value & REGISTER_BITS[this.address];
    if (this.address === ENVELOPE_SHAPE) this.envelopeStep = this.envelopeCounter.count = 0;
    this.setPeriods();
    this.sound(tick);
  }

  catchUp(tick: number): void {
    let counts = Math.floor((tick - this.countedTo) / this.ticksPerCount) | 0;
    while (counts > 0) {
      const run = this.countsUntilHeard(counts);
      this.advance(run);
      this.countedTo += run * this.ticksPerCount;
      this.sound(this.countedTo);
      counts -= run;
    }
  }

  /** `now` is the machine's clock, up to which the chip has caught up. */
  serialise(state: State, now: number): void {
    state.array("registers", this.registers);
    if (this.registers.some((value, register) => value & ~REGISTER_BITS[register])) state.refuse("registers");
    this.address = state.u8("address", this.address);
    this.countedTo = now - state.integer("uncounted", now - this.countedTo, 0, this.ticksPerCount - 1);
    [...this.tones, this.noiseCounter, this.envelopeCounter].forEach((counter, index) => {
      counter.count = state.integer(`count${index}`, counter.count, 0, 0x1ffff);
    });
    this.phases = state.integer("phases", this.phases, 0, 2 ** CHANNELS - 1);
    this.noise = state.integer("noise", this.noise, 1, 2 ** NOISE_BITS - 1);
    this.envelopeStep = state.integer("envelopeStep", this.envelopeStep, 0, 2 * RAMP_STEPS - 1);
    this.setPeriods();
    this.level = this.mix();
  }

  /** The noise and the envelope are clocked at half the rate of the tones. */
  private setPeriods(): void {
    const { registers, tones } = this;
    for (let channel = 0; channel < CHANNELS; channel++) {
      tones[channel].period = registers[2 * channel] | (registers[2 * channel + 1] << 8) || 1;
    }
    this.noiseCounter.period = 2 * (registers[NOISE_PERIOD] || 1);
    this.envelopeCounter.period = 2 * (registers[ENVELOPE_FINE] | (registers[ENVELOPE_COARSE] << 8) || 1);
  }

  /** How long it is, up to `most`, until a counter that can be heard runs out. */
  private countsUntilHeard(most: number): number {
    const { registers } = this;
    let counts = most;
    for (let channel = 0; channel < CHANNELS; channel++) {
      const off = registers[MIXER] >> channel;
      const enveloped = (registers[VOLUMES + channel] & USE_ENVELOPE) !== 0;
      if (enveloped && !this.envelopeIsHeld) counts = Math.min(counts, this.envelopeCounter.countsLeft);
      if (this.volumeOf(channel) === 0) continue;
      if ((off & TONE_OFF) === 0) counts = Math.min(counts, this.tones[channel].countsLeft);
      if ((off & NOISE_OFF) === 0) counts = Math.min(counts, this.noiseCounter.countsLeft);
    }
    return counts;
  }

  private advance(counts: number): void {
    for (let channel = 0; channel < CHANNELS; channel++) {
      this.phases ^= (this.tones[channel].advance(counts) & 1) << channel;
    }
    for (let left = this.noiseCounter.advance(counts); left > 0; left -= MOST_SHIFTS) {
      const shifts = Math.min(left, MOST_SHIFTS);
      const feedback = (this.noise ^ (this.noise >> 3)) & ((1 << shifts) - 1);
      this.noise = (this.noise >> shifts) | (feedback << (NOISE_BITS - shifts));
    }
    const step = this.envelopeStep + this.envelopeCounter.advance(counts);
    this.envelopeStep = this.envelopeRepeats ? step % (2 * RAMP_STEPS) : Math.min(step, RAMP_STEPS);
  }

  private get envelopeRepeats(): boolean {
    return (this.registers[ENVELOPE_SHAPE] & (CONTINUE | HOLD)) === CONTINUE;
  }

  private get envelopeIsHeld(): boolean {
    return this.envelopeStep >= RAMP_STEPS && !this.envelopeRepeats;
  }

  private volumeOf(channel: number): number {
    const volume = this.registers[VOLUMES + channel];
    if ((volume & USE_ENVELOPE) === 0) return volume;
    const shape = this.registers[ENVELOPE_SHAPE];
    const turned = this.envelopeStep >= RAMP_STEPS && (shape & ALTERNATE) !== 0;
    const rising = ((shape & ATTACK) !== 0) !== turned;
    if (this.envelopeIsHeld) return shape & CONTINUE && rising ? LOUDEST : 0;
    const step = this.envelopeStep % RAMP_STEPS;
    return rising ? step : LOUDEST - step;
  }

  /** A channel with both its tone and its noise off stays high, which is how samples are played. */
  private mix(): number {
    const mixer = this.registers[MIXER];
    const high = (this.phases | mixer) & (this.noise & 1 ? 0xff : mixer >> CHANNELS);
    let level = 0;
    for (let channel = 0; channel < CHANNELS; channel++) {
      if ((high >> channel) & 1) level += this.loudness[this.volumeOf(channel)];
    }
    return level;
  }

  private sound(tick: number): void {
    const level = this.mix();
    if (level !== this.level) this.output.step(tick, level - this.level);
    this.level = level;
  }
}
