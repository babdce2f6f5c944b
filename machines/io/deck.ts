import { type Clock, NEVER } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { Tape } from "../../tapes/common/tape.ts";

/** The chip that listens to the deck. It is lazy, so it is told before and after the tape starts, stops or moves. */
export interface DeckListener {
  catchUp(): void;
  deckChanged(): void;
}

/** The cassette player. It has no alarm of its own: the listening chip pulls edges from it, in order of time. */
export class Deck {
  tape: Tape | undefined = undefined;
  /** Whether PLAY is down. It may be, with no tape in. */
  playing = false;
  /** The machine's relay or motor line. A machine that has none leaves it on. */
  motor = true;
  /** The signal, 0 or 1, as of the last edge that was passed. */
  level = 0;
  /** The index of the pulse under the head. */
  pulse = 0;
  /** The tick on which the signal next changes, or NEVER while the tape stands still. */
  nextEdge = NEVER;
  listener: DeckListener | undefined = undefined;
  private readonly clock: Clock;
  private readonly ticksPerSecond: number;
  /** The length of the tape's unit of time. */
  private ticksPerUnit = 0;
  /** From the start of the tape to the end of the present pulse, in the tape's units. */
  private pulseEnd = 0;
  /** While the tape moves, the tick at which its start would have passed the head; else the ticks played so far. */
  private origin = 0;
  private moving = false;

  constructor(clock: Clock, ticksPerSecond: number) {
    this.clock = clock;
    this.ticksPerSecond = ticksPerSecond;
  }

  /** How far the tape has played. */
  get seconds(): number {
    return (this.moving ? this.clock.now - this.origin : this.origin) / this.ticksPerSecond;
  }

  get ended(): boolean {
    return this.tape === undefined || this.pulse >= this.tape.pulses.length;
  }

  /** Puts a tape in, rewound and stopped, or takes it out. */
  insert(tape: Tape | undefined): void {
    this.operate(() => {
      this.tape = tape;
      this.ticksPerUnit = tape === undefined ? 0 : this.ticksPerSecond / tape.rate;
      this.playing = false;
      this.windTo(0);
    });
  }

  play(): void {
    this.operate(() => (this.playing = true));
  }

  stop(): void {
    this.operate(() => (this.playing = false));
  }

  /** Winds to the start of a pulse; 0 rewinds. */
  seek(pulse: number): void {
    this.operate(() => this.windTo(pulse));
  }

  setMotor(on: boolean): void {
    if (on !== this.motor) this.operate(() => (this.motor = on));
  }

  /** For the listener itself, which has heard the tape up to `at`, and is told nothing. */
  setMotorAt(on: boolean, at: number): void {
    this.changeAt(at, () => (this.motor = on));
  }

  /** When the edge comes that is `count` after the next. It looks no further than a stop, the end or an empty pulse. */
  edgeAhead(count: number): number {
    if (!this.moving || this.tape === undefined) return this.nextEdge;
    const { pulses, stops } = this.tape;
    const last = Math.min(this.pulse + count, pulses.length - 2);
    let end = this.pulseEnd;
    for (let pulse = this.pulse + 1; pulse <= last && pulses[pulse] > 0; pulse++) {
      if (stops.length > 0 && stops.includes(pulse)) break;
      end += pulses[pulse];
    }
    return this.origin + this.ticksTo(end);
  }

  /** Passes every edge up to `tick`, for a chip that only samples the signal. */
  levelAt(tick: number): number {
    while (this.nextEdge <= tick) this.passEdge();
    return this.level;
  }

  /**
   * Moves on to `nextEdge`, where `level` may yet stay as it is. At a stop mark or the end, PLAY springs up,
   * and the level always changes, so that the last pulse has an edge to end on.
   */
  passEdge(): void {
    const { tape, nextEdge } = this;
    if (tape === undefined) return;
    const { pulses, stops } = tape;
    let { pulse } = this;
    let stopped = false;
    do {
      pulse++;
      stopped ||= stops.length > 0 && stops.includes(pulse);
    } while (pulse < pulses.length && pulses[pulse] === 0);
    const ended = pulse >= pulses.length;
    this.pulse = pulse;
    if (!ended) this.pulseEnd += pulses[pulse];
    if (stopped || ended) {
      this.level ^= 1;
      this.playing = false;
      this.setMoving(false, nextEdge);
    } else {
      this.level = pulse & 1;
      this.nextEdge = this.origin + this.ticksTo(this.pulseEnd);
    }
  }

  /** The tape itself is not saved: insert it before loading. */
  serialise(state: State): void {
    this.playing = state.bool("playing", this.playing);
    this.motor = state.bool("motor", this.motor);
    this.moving = state.bool("moving", this.moving);
    this.level = state.integer("level", this.level, 0, 1);
    this.pulse = state.integer("pulse", this.pulse, 0, this.tape?.pulses.length ?? 0);
    this.pulseEnd = state.integer("pulseEnd", this.pulseEnd, 0);
    this.origin = state.integer("origin", this.origin);
    if (this.moving && this.ended) state.refuse("moving");
    this.nextEdge = this.moving ? this.origin + this.ticksTo(this.pulseEnd) : NEVER;
  }

  private operate(change: () => void): void {
    this.listener?.catchUp();
    this.changeAt(this.clock.now, change);
    this.listener?.deckChanged();
  }

  private changeAt(at: number, change: () => void): void {
    this.levelAt(at);
    this.setMoving(false, at);
    change();
    this.setMoving(this.playing && this.motor && !this.ended, at);
    if (this.moving) this.level = this.pulse & 1;
  }

  private setMoving(moving: boolean, at: number): void {
    if (moving !== this.moving) this.origin = at - this.origin;
    this.moving = moving;
    this.nextEdge = moving ? this.origin + this.ticksTo(this.pulseEnd) : NEVER;
  }

  private windTo(pulse: number): void {
    const pulses = this.tape?.pulses ?? new Uint32Array();
    this.pulse = Math.max(0, Math.min(pulse, pulses.length));
    let start = 0;
    for (let index = 0; index < this.pulse; index++) start += pulses[index];
    this.level = this.pulse & 1;
    this.pulseEnd = start + (this.ended ? 0 : pulses[this.pulse]);
    this.origin = this.ticksTo(start);
  }

  private ticksTo(units: number): number {
    return Math.floor(units * this.ticksPerUnit + 0.5);
  }
}
