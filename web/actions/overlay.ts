import type { Chord, Key } from "../../machines/io/keyboard.ts";
import { KEYBOARDS } from "../../machines/keyboards.ts";
import { allFive, latchedKeys, machine, shownMachines, stations } from "../state.ts";
import { askFront, tellAll } from "./machines.ts";
import { attempt } from "./notices.ts";

/** The shift under each pointer that is on one, and whether another key has been pressed with it. */
const heldShifts = new Map<string, { readonly id: string; used: boolean }>();
/** With all five shown a key must first be translated, and this keeps presses and releases in order. */
let relay = Promise.resolve();

/** A shift latches until the next key. Two shifts together are a chord of their own, as on the Spectrum. */
export function pressOverlayKey(pointer: string, key: Key): void {
  const latched = latchedKeys.value;
  if (key.isShift && latched.includes(key.id)) {
    latchedKeys.value = [];
  } else if (key.isShift && latched.length === 0) {
    latchedKeys.value = [key.id];
    heldShifts.set(pointer, { id: key.id, used: false });
    stations.value[machine.value]?.tell((station) => station.holdInGame(pointer, [key.id]));
  } else {
    for (const shift of heldShifts.values()) shift.used = true;
    latchedKeys.value = [...heldShifts.values()].map(({ id }) => id);
    send(pointer, [...latched, key.id]);
  }
}

export function liftOverlayKey(pointer: string): void {
  if (heldShifts.get(pointer)?.used) latchedKeys.value = [];
  heldShifts.delete(pointer);
  relay = relay.then(() => tellAll((station) => station.release(pointer)));
}

export function tapChord(chord: Chord): void {
  send("tap", chord);
  liftOverlayKey("tap");
}

function send(pointer: string, chord: Chord): void {
  relay = relay.then(() =>
    allFive.value ? attempt(() => sendToAll(pointer, chord)) : stations.value[machine.value]?.press(pointer, chord),
  );
}

/** The other machines have other keys, so they are sent what the chord means. */
async function sendToAll(pointer: string, chord: Chord): Promise<void> {
  const { editingKeys } = KEYBOARDS[machine.value];
  const job = Object.keys(editingKeys).find((name) => editingKeys[name]?.join() === chord.join());
  const character = await askFront((station) => station.characterOf(chord));
  for (const id of shownMachines.value) {
    const own = id === machine.value ? chord : undefined;
    const stroke = character ?? (job === undefined ? own : KEYBOARDS[id].editingKeys[job]);
    if (stroke !== undefined) stations.value[id]?.press(pointer, stroke);
  }
}
