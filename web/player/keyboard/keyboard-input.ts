import { signal } from "@preact/signals";
import type { Chord, Key } from "../../../machines/io/keyboard.ts";
import type { InputTargets } from "../input/targets.ts";
import type { Player } from "../player.ts";

/** Gives players the keys that are pressed on a drawn keyboard. */
export class KeyboardInput {
  readonly latched = signal<readonly string[]>([]);
  private readonly targets: InputTargets;
  /** The shift under each pointer that is on one, and whether another key has been pressed with it. */
  private readonly heldShifts = new Map<string, { readonly id: string; used: boolean }>();
  /** For several machines a key must first be translated, and this keeps presses and releases in order. */
  private queue = Promise.resolve();

  constructor(targets: InputTargets) {
    this.targets = targets;
  }

  /** A shift latches until the next key. Two shifts together are a chord of their own, as on the Spectrum. */
  press(pointer: string, key: Key): void {
    const { heldShifts } = this;
    const latched = this.latched.value;
    if (key.isShift && latched.includes(key.id)) {
      this.latched.value = [];
    } else if (key.isShift && latched.length === 0) {
      this.latched.value = [key.id];
      heldShifts.set(pointer, { id: key.id, used: false });
      this.targets.front.value?.send((worker) => worker.holdInGame(pointer, [key.id]));
    } else {
      for (const shift of heldShifts.values()) shift.used = true;
      this.latched.value = [...heldShifts.values()].map(({ id }) => id);
      this.send(pointer, [...latched, key.id]);
    }
  }

  lift(pointer: string): void {
    if (this.heldShifts.get(pointer)?.used) this.latched.value = [];
    this.heldShifts.delete(pointer);
    this.queue = this.queue.then(() => {
      for (const player of this.targets.all.value) player.send((worker) => worker.release(pointer));
    });
  }

  tap(chord: Chord): void {
    this.send("tap", chord);
    this.lift("tap");
  }

  private send(pointer: string, chord: Chord): void {
    this.queue = this.queue.then(() => {
      const { front, all } = this.targets;
      if (front.value === undefined || all.value.length === 1) return front.value?.press(pointer, chord);
      return this.translate(front.value, pointer, chord);
    });
  }

  /** The other machines have other keys, so they are sent what the chord means. */
  private async translate(front: Player, pointer: string, chord: Chord): Promise<void> {
    const { editingKeys } = front.spec.keyboard;
    const job = Object.keys(editingKeys).find((name) => editingKeys[name]?.join() === chord.join());
    // A player that cannot answer has died, and has said so.
    const character = await front.request((worker) => worker.characterOf(chord)).catch(() => undefined);
    for (const player of this.targets.all.value) {
      const own = player === front ? chord : undefined;
      const stroke = character ?? (job === undefined ? own : player.spec.keyboard.editingKeys[job]);
      if (stroke !== undefined) player.press(pointer, stroke);
    }
  }
}
