import * as v from "valibot";
import type { State } from "../../cores/state.ts";

/** Where a legend is printed: on the cap, on its front edge, or on the case above or below it. */
export type LegendPlace = "main" | "shifted" | "keyword" | "front" | "frontLeft" | "frontRight" | "above" | "below";

export interface Key {
  /** Unique on its keyboard, and read aloud by screen readers: "A", "RETURN", "LEFT SHIFT". */
  readonly id: string;
  /** Its switch in the matrix: a line from 0 to 15 and a bit from 0 to 7. Keys outside the matrix use a spare line. */
  readonly line: number;
  readonly bit: number;
  /** Its top left corner and width, in widths of a letter key. Every key is one high. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly legends: Partial<Record<LegendPlace, string>>;
  /** CSS colours, where they differ from the keyboard's. */
  readonly capColour?: string;
  readonly legendColours?: Partial<Record<LegendPlace, string>>;
  /** It is held while another key is pressed, so it latches on the overlay. */
  readonly isShift?: boolean;
  /** The host keys in the same place, as values of KeyboardEvent.code. */
  readonly hostCodes: readonly string[];
}

/** Keys that are down together, shifts first. */
export type Chord = readonly string[];

/** Keys that type no character, by the KeyboardEvent.key of the host key that does the same job. */
export type EditingKeys = Readonly<Record<"Enter" | "Backspace" | "Escape", Chord> & Record<string, Chord | undefined>>;

export interface Lamp {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  /** What toggles it, if anything does. */
  readonly chord?: Chord;
}

/** The one description of a keyboard. It drives both the matrix and the overlay. */
export interface KeyboardLayout {
  readonly keys: readonly Key[];
  readonly editingKeys: EditingKeys;
  readonly lamps: readonly Lamp[];
  readonly caseColour: string;
  readonly capColour: string;
  readonly legendColours: Partial<Record<LegendPlace, string>> & { readonly main: string };
}

const LINES = 16;

/** Which keys are down. */
export class KeyMatrix {
  readonly layout: KeyboardLayout;
  /** For each line, a set bit for each closed switch. */
  readonly lines = new Uint8Array(LINES);
  /** 1 for each key of the layout that is down. Two keys may share one switch. */
  private readonly down: Uint8Array;
  private readonly changing: (change: () => void) => void;

  /** `changing` must call `change`, which lets the machine catch up before it and react after it. */
  constructor(layout: KeyboardLayout, changing: (change: () => void) => void) {
    this.layout = layout;
    this.down = new Uint8Array(layout.keys.length);
    this.changing = changing;
  }

  get pressed(): string[] {
    return this.layout.keys.filter((_, index) => this.down[index]).map((key) => key.id);
  }

  press(chord: Chord): void {
    this.set(chord, 1);
  }

  release(chord: Chord): void {
    this.set(chord, 0);
  }

  releaseAll(): void {
    this.release(this.pressed);
  }

  serialise(state: State): void {
    const { keys } = this.layout;
    const pressed = state.list("pressed", this.pressed, v.picklist(keys.map(({ id }) => id)));
    this.down.set(keys.map(({ id }) => Number(pressed.includes(id))));
    this.closeSwitches();
  }

  private set(chord: Chord, down: number): void {
    const { keys } = this.layout;
    for (const id of chord) {
      const index = keys.findIndex((key) => key.id === id);
      if (index < 0) throw new RangeError(`this keyboard has no key "${id}"`);
      this.down[index] = down;
    }
    this.changing(() => this.closeSwitches());
  }

  private closeSwitches(): void {
    this.lines.fill(0);
    this.layout.keys.forEach(({ line, bit }, index) => (this.lines[line] |= this.down[index] << bit));
  }
}
