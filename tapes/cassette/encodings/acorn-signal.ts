import type { Span } from "../signal.ts";
import { byteCode, type ByteCode, type TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import { acornTones, BASE_HERTZ, CARRIER_HERTZ, HIGH_TONE, LOW_TONE, NO_TONE } from "./acorn-tones.ts";

/** A thousand units to the shortest pulse, which leaves room for tapes that were a little off speed. */
export const ACORN_RATE = 4_800_000;
export { BASE_HERTZ, CARRIER_HERTZ };

export type Baud = 300 | 1200;

/**
 * Lays down serial data in two tones. Time is divided into cells of one cycle of the base tone, which means 0, or
 * two cycles of the carrier, which mean 1. A bit takes one cell at 1200 baud and four at 300.
 */
export class AcornModulator {
  baseHertz = BASE_HERTZ;
  baud: Baud = 1200;
  readonly tape: TapeBuilder;
  /** How bytes were last laid. */
  private last: { baseHertz: number; baud: Baud; code: ByteCode } | undefined = undefined;

  constructor(tape: TapeBuilder) {
    this.tape = tape;
  }

  /** The length of one cycle of the tone for a bit. */
  cycleOf(bit: number): number {
    return this.tape.rate / this.baseHertz / (bit + 1);
  }

  carrier(cycles: number): void {
    this.tape.cycles(this.cycleOf(1), cycles);
  }

  bit(bit: number): void {
    this.tape.cycles(this.cycleOf(bit), this.cyclesIn(bit));
  }

  /** Lowest first. */
  bits(value: number, count: number): void {
    for (let bit = 0; bit < count; bit++) this.bit((value >> bit) & 1);
  }

  /** Each with a start bit and a stop bit. */
  bytes(bytes: ArrayLike<number>): void {
    const { baseHertz, baud } = this;
    if (this.last?.baseHertz !== baseHertz || this.last.baud !== baud)
      this.last = { baseHertz, baud, code: this.code() };
    this.tape.bytes(bytes, this.last.code);
  }

  private code(): ByteCode {
    const pulses = [0, 1].map((bit) => new Array<number>(2 * this.cyclesIn(bit)).fill(this.cycleOf(bit) / 2));
    return byteCode((byte) =>
      pulses[0].concat(...Array.from({ length: 8 }, (_, bit) => pulses[(byte >> bit) & 1]), pulses[1]),
    );
  }

  private cyclesIn(bit: number): number {
    return ((bit + 1) * BASE_HERTZ) / this.baud;
  }
}

/** Bytes that follow one another at one speed, with no carrier between them. */
export interface Burst extends Span {
  readonly baud: Baud;
  readonly bytes: number[];
  /** False for a single byte that was not well framed, and so is only a guess. */
  readonly isClean: boolean;
}

const FRAME_BITS = 10;
/** So much carrier parts two blocks, which may differ in speed. */
export const PULSES_BETWEEN_BLOCKS = 200;

/** Reads all the serial data on a tape, as eight bits with no parity. */
export function findAcornBursts(tape: Tape): Burst[] {
  return new Demodulator(tape).readAll();
}

class Demodulator {
  private readonly tones: Uint8Array;
  private baud: Baud = 1200;
  /** What `readFrame` last found. */
  private byte = 0;
  private frameEnd = 0;

  constructor(tape: Tape) {
    this.tones = acornTones(tape);
  }

  readAll(): Burst[] {
    const { tones } = this;
    const bursts: (Burst & { endPulse: number })[] = [];
    let carrierPulses = 0;
    // A byte that is not well framed counts only among good ones. Elsewhere it is noise, or another encoding.
    let guessesLeft = 0;
    for (let index = 0; index + 1 < tones.length;) {
      if (tones[index] !== LOW_TONE || tones[index + 1] !== LOW_TONE) {
        if (tones[index++] === HIGH_TONE) carrierPulses++;
        continue;
      }
      const isAfterCarrier = carrierPulses >= PULSES_BETWEEN_BLOCKS;
      const isClean = this.readAtEitherSpeed(index, isAfterCarrier);
      guessesLeft = isClean ? 8 : isAfterCarrier ? 0 : guessesLeft - 1;
      carrierPulses = 0;
      if (guessesLeft <= 0) {
        index += 2;
        continue;
      }
      const last = bursts.at(-1);
      if (isClean && last?.isClean && last.endPulse === index && last.baud === this.baud) {
        last.bytes.push(this.byte);
        last.endPulse = this.frameEnd;
      } else {
        bursts.push({ firstPulse: index, endPulse: this.frameEnd, baud: this.baud, bytes: [this.byte], isClean });
      }
      index = this.frameEnd;
    }
    return bursts;
  }

  /** Part of a slow byte can look like a fast one, so the slow speed is tried first where a block may begin. */
  private readAtEitherSpeed(index: number, isAfterCarrier: boolean): boolean {
    const first = isAfterCarrier ? 300 : this.baud;
    const second = first === 300 ? 1200 : 300;
    const baud = this.readFrame(index, first) ? first : this.readFrame(index, second) ? second : undefined;
    if (baud === undefined) this.readFrame(index, this.baud);
    else this.baud = baud;
    return baud !== undefined;
  }

  /** Counts pulses and not time, so that neither wow nor a shift of phase can put it out of step. */
  private readFrame(start: number, baud: Baud): boolean {
    const { tones } = this;
    const cellsPerBit = BASE_HERTZ / baud;
    let index = start;
    let frame = 0;
    let isClean = true;
    for (let bit = 0; bit < FRAME_BITS; bit++) {
      let ones = 0;
      for (let cell = 0; cell < cellsPerBit; cell++) {
        const tone = tones[index];
        const isOne = tone === HIGH_TONE;
        const end = index + (isOne ? 4 : 2);
        const first = index;
        do index++;
        while (index < end && tones[index] === tone);
        // The very last pulse may run on into a silence.
        const isLastCell = bit === FRAME_BITS - 1 && cell === cellsPerBit - 1;
        const runsOn = isLastCell && index - first >= 2 && (tones[index] ?? NO_TONE) === NO_TONE;
        if (tone === NO_TONE || (index < end && !runsOn)) isClean = false;
        if (isOne) ones++;
      }
      if (ones % cellsPerBit !== 0) isClean = false;
      if (2 * ones > cellsPerBit) frame |= 1 << bit;
    }
    this.byte = (frame >> 1) & 0xff;
    this.frameEnd = Math.min(index, tones.length);
    return isClean && (frame & 0x201) === 0x200;
  }
}
