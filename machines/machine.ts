import type { Bus } from "../cores/bus.ts";
import { Clock, NEVER } from "../cores/clock.ts";
import type { State } from "../cores/state.ts";
import { Watchpoints } from "../cores/watchpoints.ts";
import type { RomSet } from "../roms-loader/rom-set.ts";
import type { TapeFile } from "../tapes/cassette/encodings/encoding.ts";
import type { MachineOptions } from "../tapes/common/config.ts";
import { InputError } from "../tapes/common/input-error.ts";
import type { MachineId } from "../tapes/common/machine-id.ts";
import type { NamedBytes } from "../tapes/common/tape.ts";
import { Deck } from "./io/deck.ts";
import { Display, type DisplayShape } from "./io/display.ts";
import { type KeyboardLayout, KeyMatrix } from "./io/keyboard.ts";
import type { BasicRom } from "./operator/basic-rom.ts";
import { Recorder } from "./io/recorder.ts";
import { Speaker } from "./io/speaker.ts";
import type { MachineSpec } from "./spec.ts";

export type { MachineOptions };

/** A family of machines, seen as one of its models. */
export interface MachineModel {
  readonly id: MachineId;
  readonly ticksPerSecond: number;
  /** At the CPU's nominal rate. */
  readonly ticksPerCycle: number;
  readonly display: DisplayShape;
  readonly keyboard: KeyboardLayout;
  /** The values that each option takes, the default first. */
  readonly options: Readonly<Record<string, readonly string[]>>;
  /** The options that these files need, and a sentence that tells the user so. */
  optionsFor?(files: readonly TapeFile[]): { options: MachineOptions; note: string };
  /** Passes over any option that it does not know. */
  create(roms: RomSet, options?: MachineOptions): Machine;
}

/** What a machine is built from. */
export interface MachineParts {
  readonly spec: MachineSpec;
  readonly model: MachineModel;
  readonly roms: RomSet;
}

/** Discs, cartridges and sideways ROMs, by the id of their slot. Their bytes are never changed. */
export type Media = Readonly<Record<string, NamedBytes>>;

/** Each axis runs from -1 (left, up) to 1. */
export interface Joystick {
  readonly x: number;
  readonly y: number;
  readonly fire: boolean;
}

/** The speaker is flushed at least this often. */
const LONGEST_SLICE_SECONDS = 0.02;
const JOYSTICK_STEPS = 0x7fff;

/** What every host uses. A machine is deterministic: the same input on the same ticks gives the same output. */
export abstract class Machine {
  readonly spec: MachineSpec;
  readonly model: MachineModel;
  readonly roms: RomSet;
  readonly options: MachineOptions;
  readonly clock = new Clock();
  readonly watchpoints = new Watchpoints(this.clock, (address) => this.bankAt?.(address));
  readonly display: Display;
  readonly speaker: Speaker;
  readonly keys: KeyMatrix;
  readonly deck: Deck;
  readonly recorder: Recorder;
  joystick: Joystick = { x: 0, y: 0, fire: false };
  /** What is in the slots, as it was put in. */
  media: Media = {};
  abstract readonly bus: Bus;
  /** What the operator knows about the firmware. */
  abstract readonly basic: BasicRom;

  constructor({ spec, model, roms }: MachineParts) {
    this.spec = spec;
    this.model = model;
    this.roms = roms;
    this.options = spec.config.options;
    this.display = new Display(spec.display);
    this.speaker = new Speaker(spec.ticksPerSecond);
    this.keys = new KeyMatrix(spec.keyboard, (change) => this.changeInput(change));
    this.deck = new Deck(this.clock, spec.ticksPerSecond);
    this.recorder = new Recorder(spec.ticksPerSecond);
  }

  /** Emulated time since power-on. */
  get seconds(): number {
    return this.clock.now / this.spec.ticksPerSecond;
  }

  /** CPU cycles since power-on, at the nominal rate: a stretched cycle counts for as long as it lasts. */
  get cycles(): number {
    return Math.floor(this.clock.now / this.spec.ticksPerCycle);
  }

  /** A disc drive is seeking, reading or writing. */
  get driveIsWorking(): boolean {
    return false;
  }

  run(seconds: number): void {
    this.runUntil(this.clock.now + Math.round(seconds * this.spec.ticksPerSecond));
  }

  /**
   * Runs to the end of the instruction that reaches `tick`, or to a breakpoint. The picture and the sound are then up
   * to date.
   */
  runUntil(tick: number): void {
    const { clock, watchpoints } = this;
    const longestSlice = Math.round(LONGEST_SLICE_SECONDS * this.spec.ticksPerSecond);
    watchpoints.stopped = false;
    while (clock.now < tick && !watchpoints.stopped) {
      clock.stopAt(Math.min(tick, clock.now + longestSlice));
      while (clock.now < clock.limit) {
        clock.ringDueAlarms();
        this.execute();
      }
      clock.stopAt(NEVER);
      this.settle();
    }
  }

  /** Lets a few cycles pass for all but the CPU. On a copy, it gives the picture that memory holds at this moment. */
  holdCpu(cycles: number): void {
    this.clock.now += cycles * this.spec.ticksPerCycle;
    this.settle();
  }

  /** Puts a medium into one of the spec's slots, or empties it. Throws an InputError if the slot cannot take it. */
  insert(slot: string, medium: NamedBytes | undefined): void {
    const { name, slots } = this.spec;
    if (!slots.some(({ id }) => id === slot)) throw new InputError(`this ${name} has no slot "${slot}"`);
    this.changeInput(() => this.mediumChanged?.(slot, medium));
    const others = Object.entries(this.media).filter(([id]) => id !== slot);
    this.media = Object.fromEntries(medium === undefined ? others : [...others, [slot, medium]]);
  }

  /** A slot's medium as it stands, with all that has been written to it. */
  contentsOf(slot: string): Uint8Array | undefined {
    return this.media[slot]?.bytes;
  }

  moveJoystick({ x, y, fire }: Joystick): void {
    const quantise = (axis: number): number => Math.round(Math.max(-1, Math.min(1, axis)) * JOYSTICK_STEPS);
    const moved = { x: quantise(x) / JOYSTICK_STEPS, y: quantise(y) / JOYSTICK_STEPS, fire };
    this.changeInput(() => (this.joystick = moved));
  }

  /** The ids of the keyboard's lamps that are lit. */
  litLamps(): string[] {
    return [];
  }

  /** The test switch that takes away all laziness. Picture, sound and state must come out the same. */
  catchUpEveryCycle(): void {
    this.bus.observeEveryCycle(() => {
      this.clock.ringDueAlarms();
      this.catchUp();
    });
  }

  serialise(state: State): void {
    if (!state.loading) this.settle();
    state.part("clock", this.clock);
    state.part("display", this.display);
    state.part("speaker", this.speaker);
    state.part("keys", this.keys);
    state.part("deck", this.deck);
    const axis = (name: string, value: number): number =>
      state.integer(name, Math.round(value * JOYSTICK_STEPS) | 0, -JOYSTICK_STEPS, JOYSTICK_STEPS) / JOYSTICK_STEPS;
    const { x, y, fire } = this.joystick;
    this.joystick = { x: axis("joystickX", x), y: axis("joystickY", y), fire: state.bool("joystickFire", fire) };
    this.serialiseBoard(state);
  }

  /** A sentence for a person who has typed `character`, if it will not look on the screen as they expect. */
  hintFor?(character: string): string | undefined;

  /** What is paged in at an address: a ROM's role, or a name such as "ram3". Undefined where nothing is paged. */
  bankAt?(address: number): string | undefined;

  /** The tick on which a slot's medium was last written to, if it has been. It is far cheaper than `contentsOf`. */
  lastWriteTo?(slot: string): number | undefined;

  /** The reset line, or the BREAK key: memory is kept. */
  abstract reset(): void;

  /** What the CPU would read, without side effects or time. */
  abstract peek(address: number): number;

  /** Changes RAM, taking no time. */
  abstract poke(address: number, value: number): void;

  /** One string for each text row, without trailing spaces. A cell that is no character reads as "▒". */
  abstract screenText(): string[];

  /** Runs whole instructions while `clock.now < clock.deadline`. */
  protected abstract execute(): void;

  /** Brings every chip up to the clock. Extra calls must change nothing. */
  protected abstract catchUp(): void;

  /** The CPU, the chips and the RAM. On loading, it also rebuilds the bus's pages. */
  protected abstract serialiseBoard(state: State): void;

  /** Wires up a slot's new medium. What is written to one is part of the saved state. */
  protected mediumChanged?(slot: string, medium: NamedBytes | undefined): void;

  /** A key or the joystick has just moved. */
  protected abstract inputChanged(): void;

  private changeInput(change: () => void): void {
    this.clock.ringDueAlarms();
    this.catchUp();
    change();
    this.inputChanged();
  }

  private settle(): void {
    this.clock.ringDueAlarms();
    this.catchUp();
    this.speaker.flush(this.clock.now);
  }
}
