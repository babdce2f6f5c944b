import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { AcornTyping, Locks } from "../acorn/acorn-basic.ts";
import type { Chord } from "../io/keyboard.ts";
import { ELECTRON_KEYBOARD, WITH_CTRL } from "./keyboard.ts";

const OWN_KEYS: Record<number, string | undefined> = { 0x0d: "RETURN", 0x1b: "ESCAPE", 0x20: "SPACE", 0x7f: "DELETE" };
const CONTROL_OFFSET = 0x40;

function chordFor(code: number, locks: Locks): Chord | undefined {
  const own = OWN_KEYS[code];
  if (own !== undefined) return [own];
  if (code >= 1 && code <= 26) return ["CTRL", String.fromCharCode(code + CONTROL_OFFSET)];
  const character = DIALECTS.electron.characterOf(code);
  if (/^[a-z]$/i.test(character)) {
    // SHIFT gives whichever case the lock does not.
    const capital = character.toUpperCase();
    return (character === capital) === locks.caps ? [capital] : ["SHIFT", capital];
  }
  for (const { id, legends } of ELECTRON_KEYBOARD.keys) {
    if (character === id) return [id];
    if (character === legends.shifted) return ["SHIFT", id];
    if (character === WITH_CTRL[id]) return ["CTRL", id];
  }
  return undefined;
}

/** The MOS looks at the keys at each of the ULA's two interrupts, which are about 10 ms apart. */
export const ELECTRON_TYPING: AcornTyping = {
  keyTiming: { hold: 0.08, gap: 0.025, repeatGap: 0.045 },
  chordsFor(code, locks) {
    const chord = chordFor(code, locks);
    return chord && [chord];
  },
};
