import type { Chord } from "../../../machines/io/keyboard.ts";

/** With more than this waiting, the overlay would lag behind the screen. */
const MOST_WAITING = 4;

/** The ROM takes a key faster than the eye, so each chord waits its turn to be shown on the overlay. */
export class KeyTrail {
  private readonly waiting: Chord[] = [];
  private last = "";

  notice(pressed: Chord): void {
    if (pressed.length > 0 && pressed.join() !== this.last) this.waiting.push(pressed);
    if (this.waiting.length > MOST_WAITING) this.waiting.shift();
    this.last = pressed.join();
  }

  next(): Chord | undefined {
    return this.waiting.shift();
  }
}
