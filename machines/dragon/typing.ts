import type { Chord } from "../io/keyboard.ts";
import { DRAGON_KEYBOARD } from "./keyboard.ts";

const SHIFT = "LEFT SHIFT";
const TOGGLE_CASE: Chord = [SHIFT, "0"];

/** What can be typed but is on no cap. */
const UNMARKED: Record<string, Chord | undefined> = {
  "\x03": ["BREAK"],
  "\b": ["LEFT"],
  "\t": ["RIGHT"],
  "\n": ["DOWN"],
  "\f": ["CLEAR"],
  "\r": ["ENTER"],
  "\x15": [SHIFT, "LEFT"],
  " ": ["SPACE"],
  "[": [SHIFT, "DOWN"],
  "\\": [SHIFT, "CLEAR"],
  "]": [SHIFT, "RIGHT"],
  "^": ["UP"],
  _: [SHIFT, "UP"],
};

/** The keys that type a code. They leave the case lock as they found it. */
export function chordsForCode(code: number, capitalsOnly: boolean): Chord[] | undefined {
  const character = String.fromCharCode(code);
  if (/[A-Z]/.test(character)) return [capitalsOnly ? [character] : [SHIFT, character]];
  if (/[a-z]/.test(character)) {
    const letter = [character.toUpperCase()];
    return capitalsOnly ? [TOGGLE_CASE, letter, TOGGLE_CASE] : [letter];
  }
  const key = DRAGON_KEYBOARD.keys.find(({ id, legends }) => id === character || legends.shifted === character);
  const chord = key === undefined ? UNMARKED[character] : key.id === character ? [key.id] : [SHIFT, key.id];
  return chord && [chord];
}
