import * as v from "valibot";
import type { State } from "../../cores/state.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import type { KeyRequest } from "./basic-rom.ts";
import { chordSchema } from "./stroke.ts";

/** Presses one chord at a time, for just as long as the ROM needs to take it once. */
export class KeyPresser {
  private readonly machine: Machine;
  private readonly onMove: () => void;
  /** The chord that is down, if any. */
  private down: Chord[] = [];
  private pressedAt = 0;
  private taken = false;
  /** The places in the program that have seen this press. */
  private sites: number[] = [];
  private releasedAt = -Infinity;
  /** When each switch of the matrix was last let go. */
  private readonly keyReleasedAt: Float64Array;

  constructor(machine: Machine, onMove: () => void) {
    this.machine = machine;
    this.onMove = onMove;
    this.keyReleasedAt = new Float64Array(8 * machine.keys.lines.length).fill(-Infinity);
  }

  get isDown(): boolean {
    return this.down.length > 0;
  }

  /** Whether the ROM's debouncing would take any key as a new press. */
  get isRested(): boolean {
    return !this.isDown && this.machine.seconds - this.releasedAt >= this.machine.basic.keyTiming.gap;
  }

  canPress(chord: Chord): boolean {
    const { basic, seconds } = this.machine;
    return this.isRested && seconds - this.keyReleasedAt[this.mainKeyOf(chord)] >= basic.keyTiming.repeatGap;
  }

  press(chord: Chord, site: number): void {
    this.down = [chord];
    this.pressedAt = this.machine.seconds;
    this.taken = false;
    this.sites = [site];
    this.machine.keys.press(chord);
    this.onMove();
  }

  release(): void {
    const chord = this.down.pop();
    if (chord === undefined) return;
    this.machine.keys.release(chord);
    this.noteRelease(chord);
  }

  /** Someone else let go of a chord. */
  noteRelease(chord: Chord): void {
    this.releasedAt = this.keyReleasedAt[this.mainKeyOf(chord)] = this.machine.seconds;
    this.onMove();
  }

  tookKey(): void {
    this.taken = true;
  }

  /** Where polls see held keys, each poll in a program's loop sees the press once, and nothing else sees it. */
  askedAgain(request: KeyRequest, site: number): void {
    if (!this.machine.basic.keyTiming.pollsSeeHeldKeys) return;
    const seen = this.sites.includes(site);
    if (request === "poll" ? seen : !seen) this.release();
    else if (!seen) this.sites.push(site);
  }

  releaseIfDone(): void {
    if (this.taken || this.machine.seconds - this.pressedAt >= this.machine.basic.keyTiming.hold) this.release();
  }

  serialise(state: State): void {
    this.down = state.list("down", this.down, chordSchema(this.machine));
    this.pressedAt = state.time("pressedAt", this.pressedAt);
    this.taken = state.bool("taken", this.taken);
    this.sites = state.list("sites", this.sites, v.number());
    this.releasedAt = state.time("releasedAt", this.releasedAt);
    state.array("keyReleasedAt", this.keyReleasedAt);
  }

  private mainKeyOf(chord: Chord): number {
    const main = chord.at(-1);
    const key = this.machine.spec.keyboard.keys.find(({ id }) => id === main);
    return key === undefined ? 0 : 8 * key.line + key.bit;
  }
}
