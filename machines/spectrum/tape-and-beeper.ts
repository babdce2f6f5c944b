import { NEVER } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { Deck, DeckListener } from "../io/deck.ts";
import type { Machine } from "../machine.ts";
import { FULL_SCALE } from "../io/speaker.ts";
import { TIMING_48K } from "./timing.ts";

export const MIC = 0x08;
export const EAR = 0x10;

/** One pin of the ULA drives the beeper and both sockets, so all three are heard. */
const BEEPER_LEVEL = FULL_SCALE / 4;
const MIC_LEVEL = BEEPER_LEVEL / 16;
const TAPE_LEVEL = BEEPER_LEVEL / 4;

/** A loader reads the port hundreds of times running, never far apart; a keyboard scan, eight times. */
const LOADER_READS = 100;
const LOADER_GAP_TICKS = 2500;
/** Longer than the second for which the ROM looks away during a leader. */
const UNHEARD_TICKS = 1.5 * TIMING_48K.ticksPerSecond;
/** The level that closes a tape's last pulse lasts this long after the deck has stopped, for a loader to see it. */
const CLOSING_TICKS = TIMING_48K.ticksPerSecond / 1000;

const levelOf = (bits: number): number => (bits & EAR ? BEEPER_LEVEL : 0) + (bits & MIC ? MIC_LEVEL : 0);

/**
 * The beeper, and the EAR and MIC sockets. The Spectrum has no motor relay, so this also pauses the deck:
 * a tape that no loader is listening to is wound back to where one last was, and waits there.
 */
export class TapeAndBeeper implements DeckListener {
  /** The EAR and MIC bits last written. */
  output = 0;
  private readonly machine: Machine;
  private readonly deck: Deck;
  /** With no signal from a tape, the socket reads back the EAR bit, and on an issue 2 board the MIC bit too. */
  private readonly readBack: number;
  private tapeLevel = 0;
  private lastReadAt = 0;
  private quickReads = 0;
  private lastHeardAt = 0;
  private lastHeardPulse = 0;

  constructor(machine: Machine) {
    this.machine = machine;
    this.deck = machine.deck;
    this.readBack = machine.spec.chosen.board === "issue2" ? EAR | MIC : EAR;
    this.deck.listener = this;
  }

  /** A loader is listening to a moving tape, so another read before the next edge changes only when it was last heard. */
  get isLoading(): boolean {
    return this.quickReads === LOADER_READS && this.deck.nextEdge !== NEVER;
  }

  noteLoaderRead(): void {
    this.lastReadAt = this.machine.clock.now;
    this.markHeard();
  }

  read(): boolean {
    this.catchUp();
    if (this.deck.playing) this.mindTheDeck();
    return this.hasSignal ? this.tapeLevel === 1 : (this.output & this.readBack) !== 0;
  }

  write(value: number): void {
    const { clock, recorder, speaker } = this.machine;
    const changed = (value ^ this.output) & (EAR | MIC);
    if (changed !== 0) speaker.step(clock.now, levelOf(value) - levelOf(this.output));
    if (changed & MIC) recorder.record(clock.now, value & MIC ? 0 : 1);
    this.output ^= changed;
  }

  catchUp(): void {
    const { deck } = this;
    while (deck.nextEdge <= this.machine.clock.now) {
      const at = deck.nextEdge;
      deck.passEdge();
      this.hearTape(at);
      if (!deck.playing) this.lastHeardAt = at;
    }
  }

  deckChanged(): void {
    this.hearTape(this.machine.clock.now);
    this.markHeard();
    if (!this.deck.playing) this.deck.setMotor(true);
  }

  serialise(state: State): void {
    this.output = state.u8("output", this.output);
    this.tapeLevel = state.integer("tapeLevel", this.tapeLevel, 0, 1);
    this.lastReadAt = state.integer("lastReadAt", this.lastReadAt);
    this.quickReads = state.integer("quickReads", this.quickReads, 0, LOADER_READS);
    this.lastHeardAt = state.integer("lastHeardAt", this.lastHeardAt);
    this.lastHeardPulse = state.integer("lastHeardPulse", this.lastHeardPulse, 0);
  }

  private get hasSignal(): boolean {
    const { deck } = this;
    if (deck.playing) return deck.nextEdge !== NEVER;
    return deck.pulse > 0 && this.machine.clock.now - this.lastHeardAt < CLOSING_TICKS;
  }

  private mindTheDeck(): void {
    const { deck, lastHeardPulse } = this;
    const { now } = this.machine.clock;
    this.quickReads = now - this.lastReadAt < LOADER_GAP_TICKS ? Math.min(this.quickReads + 1, LOADER_READS) : 0;
    this.lastReadAt = now;
    if (this.quickReads === LOADER_READS) {
      deck.setMotor(true);
      this.markHeard();
    } else if (deck.motor && now - this.lastHeardAt > UNHEARD_TICKS) {
      deck.setMotor(false);
      deck.seek(lastHeardPulse);
    }
  }

  private markHeard(): void {
    this.lastHeardAt = this.machine.clock.now;
    this.lastHeardPulse = this.deck.pulse;
  }

  private hearTape(at: number): void {
    const { level } = this.deck;
    if (level !== this.tapeLevel) this.machine.speaker.step(at, (level - this.tapeLevel) * TAPE_LEVEL);
    this.tapeLevel = level;
  }
}
