import type { State } from "../../cores/state.ts";
import type { Pia6821 } from "../chips/pia6821.ts";
import type { DeckListener } from "../io/deck.ts";
import type { Machine } from "../machine.ts";
import { FULL_SCALE } from "../io/speaker.ts";

/** The top six bits of PIA 1's port A. */
const DAC_PINS = 0xfc;
const DAC_MIDDLE = 0x80;
/** On PIA 1's port B. */
const ONE_BIT_SOUND = 0x02;

/** The sound multiplexer's inputs. Its other two are the cartridge and nothing. */
const FROM_DAC = 0;
const FROM_CASSETTE = 1;
const MUTED = -1;

const DAC_STEP = FULL_SCALE / 2 / 0x100;
const ONE_BIT_LEVEL = FULL_SCALE / 4;
const CASSETTE_LEVEL = FULL_SCALE / 8;

/** The analogue side of the board: the DAC, the sound multiplexer and the cassette socket. */
export class DragonAudio implements DeckListener {
  private readonly machine: Machine;
  private readonly pia0: Pia6821;
  private readonly pia1: Pia6821;
  /** What the speaker was last told. */
  private level = 0;
  private belowMiddle = false;

  constructor(machine: Machine, pia0: Pia6821, pia1: Pia6821) {
    this.machine = machine;
    this.pia0 = pia0;
    this.pia1 = pia1;
    machine.deck.listener = this;
  }

  get dac(): number {
    return this.pia1.a.pins & DAC_PINS;
  }

  /** Chooses a source of sound, and a joystick's axis too. */
  get selected(): number {
    return (Number(this.pia0.b.c2) << 1) | Number(this.pia0.a.c2);
  }

  /** After AUDIO ON the tape is heard, edge by edge. */
  catchUp(): void {
    const { clock, deck } = this.machine;
    if (this.source !== FROM_CASSETTE) return void deck.levelAt(clock.now);
    while (deck.nextEdge <= clock.now) {
      const at = deck.nextEdge;
      deck.passEdge();
      this.mix(at);
    }
  }

  deckChanged(): void {
    this.mix(this.machine.clock.now);
  }

  /** Call `catchUp` before a PIA's pins change, and this afterwards. */
  pinsChanged(): void {
    const { clock, deck, recorder } = this.machine;
    const motor = this.pia1.a.drivesC2High;
    // The input's comparator inverts, so the top half of the DAC's wave reads back as low.
    const belowMiddle = this.dac < DAC_MIDDLE;
    if (!motor) recorder.record(clock.now, 0);
    else if (belowMiddle !== this.belowMiddle) recorder.record(clock.now, Number(belowMiddle));
    this.belowMiddle = belowMiddle;
    deck.setMotor(motor);
    this.mix(clock.now);
  }

  serialise(state: State): void {
    this.level = state.integer("level", this.level, 0, FULL_SCALE);
    this.belowMiddle = state.bool("belowMiddle", this.belowMiddle);
  }

  private get source(): number {
    return this.pia1.b.drivesC2High ? this.selected : MUTED;
  }

  private mix(at: number): void {
    const { source } = this;
    const { output, direction } = this.pia1.b;
    let level = output & direction & ONE_BIT_SOUND ? ONE_BIT_LEVEL : 0;
    if (source === FROM_DAC) level += this.dac * DAC_STEP;
    else if (source === FROM_CASSETTE) level += this.machine.deck.level * CASSETTE_LEVEL;
    if (level !== this.level) this.machine.speaker.step(at, level - this.level);
    this.level = level;
  }
}
