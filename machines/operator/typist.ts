import type { State } from "../../cores/state.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import type { KeyPresser } from "./key-presser.ts";
import { chordsOf, chordSchema, strokeSchema, type Stroke } from "./stroke.ts";

/** A queue of strokes. Each becomes chords only when its turn comes, since locks and cursor modes change. */
export class Typist {
  private readonly machine: Machine;
  private readonly presser: KeyPresser;
  private readonly onUntypable: (stroke: Stroke) => void;
  private strokes: Stroke[] = [];
  /** What is left of the stroke in hand. */
  private chords: Chord[] = [];

  constructor(machine: Machine, presser: KeyPresser, onUntypable: (stroke: Stroke) => void) {
    this.machine = machine;
    this.presser = presser;
    this.onUntypable = onUntypable;
  }

  get remaining(): number {
    return this.strokes.length + this.chords.length;
  }

  add(strokes: Iterable<Stroke>): void {
    for (const stroke of strokes) this.strokes.push(stroke);
  }

  clear(): void {
    this.strokes = [];
    this.chords = [];
  }

  /** Presses the next chord if the ROM's debouncing allows. `rewrite` turns one stroke into others. */
  pressNext(site: number, rewrite?: (stroke: Stroke) => Stroke[] | undefined): void {
    while (this.presser.isRested && this.chords.length === 0) {
      const stroke = this.strokes.shift();
      if (stroke === undefined) return;
      const rewritten = rewrite?.(stroke);
      const chords = rewritten ? [] : (this.takeControl(stroke) ?? chordsOf(this.machine, stroke));
      if (rewritten) this.strokes.unshift(...rewritten);
      if (chords === undefined) this.onUntypable(stroke);
      else this.chords = [...chords];
    }
    const [chord] = this.chords;
    if (chord === undefined || !this.presser.canPress(chord)) return;
    this.chords.shift();
    this.presser.press(chord, site);
  }

  serialise(state: State): void {
    this.strokes = state.list("strokes", this.strokes, strokeSchema(this.machine));
    this.chords = state.list("chords", this.chords, chordSchema(this.machine));
  }

  /** If `stroke` and the next are typed together, takes the next too. */
  private takeControl(stroke: Stroke): Chord[] | undefined {
    const [parameter] = this.strokes;
    if (typeof stroke !== "number" || typeof parameter !== "number") return undefined;
    const chords = this.machine.basic.chordsForControl?.(stroke, parameter);
    if (chords !== undefined) this.strokes.shift();
    return chords;
  }
}
