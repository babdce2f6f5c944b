import * as v from "valibot";
import type { State } from "../../cores/state.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import type { KeyPresser } from "./key-presser.ts";
import type { RomMonitor } from "./rom-monitor.ts";
import { chordsOf, chordSchema, type Stroke } from "./stroke.ts";
import { Typist } from "./typist.ts";

/** Long enough for a once-a-frame scan to see the quickest tap. */
const SHORTEST_HOLD_SECONDS = 0.06;
/** How long a queued key waits for a program to ask for it. Machine code never does. */
const PATIENCE_SECONDS = 0.3;
/** The editor may be away this long, storing a line and listing the program. */
const EDITOR_PATIENCE_SECONDS = 2;

interface Hold {
  readonly source: string;
  readonly chord: Chord;
  readonly since: number;
  released: boolean;
}

/**
 * A person's own key presses. While the ROM is reading text they are queued, so that none is lost however fast they
 * come; while a program runs they go straight to the matrix, and stay down for as long as the person holds them.
 * A `source` names the host key or pointer, so that its release can be matched to its press.
 */
export class LiveKeys {
  /** Told of a character that the machine has no key for. */
  onUntypable: ((stroke: Stroke) => void) | undefined = undefined;
  private readonly machine: Machine;
  private readonly monitor: RomMonitor;
  private readonly presser: KeyPresser;
  private readonly typist: Typist;
  private holds: Hold[] = [];

  constructor(machine: Machine, monitor: RomMonitor, presser: KeyPresser) {
    this.machine = machine;
    this.monitor = monitor;
    this.presser = presser;
    this.typist = new Typist(machine, presser, (stroke) => this.onUntypable?.(stroke));
  }

  /** How many strokes are waiting to be typed. */
  get remaining(): number {
    return this.typist.remaining;
  }

  /** Types a character or a chord. Call it again for the host's auto-repeat. */
  press(source: string, stroke: Stroke): void {
    if (this.holds.some((hold) => hold.source === source && !hold.released)) return;
    const chords = this.bareLetter(stroke) ?? chordsOf(this.machine, stroke);
    const tapping = this.holds.some((hold) => hold.released);
    const direct = chords?.length === 1 && !this.isReadingText && !tapping && this.remaining === 0;
    if (direct && this.presser.canPress(chords[0])) this.hold(source, chords[0]);
    else this.typist.add([stroke]);
  }

  /** Puts keys down at once, whatever the ROM is doing: for positional typing, shifts and the break key. */
  hold(source: string, chord: Chord): void {
    this.release(source);
    this.holds.push({ source, chord, since: this.machine.seconds, released: false });
    this.machine.keys.press(chord);
    this.monitor.keyMoved();
  }

  release(source: string): void {
    for (const hold of this.holds) hold.released ||= hold.source === source;
    this.letGo(SHORTEST_HOLD_SECONDS);
  }

  /** For when the host can no longer say which keys are down. What is queued is still typed. */
  releaseAll(): void {
    for (const hold of this.holds) hold.released = true;
    this.letGo(SHORTEST_HOLD_SECONDS);
  }

  /** Lets go at once, and forgets what is queued. */
  clear(): void {
    this.releaseAll();
    this.letGo(0);
    this.typist.clear();
  }

  /** The ROM wants a key. */
  answer(site: number): void {
    if (this.holds.some((hold) => hold.released)) return;
    this.typist.pressNext(site, (stroke) => this.spell(stroke) ?? this.bareLetter(stroke));
  }

  step(): void {
    this.letGo(SHORTEST_HOLD_SECONDS);
    const unasked = this.machine.seconds - this.monitor.lastRequestAt > PATIENCE_SECONDS;
    if (this.remaining > 0 && unasked && !this.isReadingText) this.answer(0);
  }

  serialise(state: State): void {
    const hold = v.object({
      source: v.string(),
      chord: chordSchema(this.machine),
      since: v.number(),
      released: v.boolean(),
    });
    this.holds = state.list("holds", this.holds, hold);
    state.part("typist", this.typist);
  }

  /** Whether the ROM is taking a line or a key that it waits for, rather than running a program. */
  get isReadingText(): boolean {
    const { lastRequest, lastRequestAt, watching } = this.monitor;
    const { seconds, basic } = this.machine;
    if (!watching || lastRequest === "poll") return false;
    if (lastRequestAt === -Infinity) return seconds < basic.bootSeconds;
    const storing = lastRequest === "command" && basic.currentLine() === undefined;
    return seconds - lastRequestAt < (storing ? EDITOR_PATIENCE_SECONDS : PATIENCE_SECONDS);
  }

  /** What to type in place of a stroke, on a machine that has a key for each keyword. */
  private spell(stroke: Stroke): Stroke[] | undefined {
    const { basic, spec } = this.machine;
    const { speller } = basic;
    if (speller === undefined || !this.monitor.watching || this.monitor.lastRequest !== "command") return undefined;
    if (typeof stroke === "string") return speller.rewrite(stroke);
    if (typeof stroke === "number" || speller.pending === "") return undefined;
    if (stroke.toSorted().join() === spec.keyboard.editingKeys.Backspace.toSorted().join()) return ["\b"];
    return speller.settle && [...speller.settle(), stroke];
  }

  /** An unshifted letter is its key, so that the machine's own caps lock decides its case. */
  private bareLetter(stroke: Stroke): Chord[] | undefined {
    if (typeof stroke !== "string" || !/^[a-z]$/.test(stroke)) return undefined;
    const key = this.machine.spec.keyboard.keys.find(({ hostCodes }) =>
      hostCodes.includes(`Key${stroke.toUpperCase()}`),
    );
    return key && [[key.id]];
  }

  private letGo(after: number): void {
    if (this.holds.length === 0) return;
    const done = this.holds.filter((hold) => hold.released && this.machine.seconds - hold.since >= after);
    if (done.length === 0) return;
    this.holds = this.holds.filter((hold) => !done.includes(hold));
    for (const { chord } of done) {
      this.machine.keys.release(chord.filter((id) => !this.holds.some((hold) => hold.chord.includes(id))));
      this.presser.noteRelease(chord);
    }
  }
}
