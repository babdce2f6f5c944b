import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { AcornTyping, Locks } from "../acorn/acorn-basic.ts";
import type { Chord } from "../io/keyboard.ts";
import { BBC_KEYBOARD } from "./keyboard.ts";

const UNPRINTED: Partial<Record<number, string>> = { 9: "TAB", 13: "RETURN", 27: "ESCAPE", 32: "SPACE", 127: "DELETE" };
/** CTRL takes this from a character's code. */
const CONTROL = 0x40;

/** A lock that is in the way is taken off for the one key, and put back so that the keyboard is left as it was. */
function unlocked(chord: Chord, locks: Locks): Chord[] {
  const lock = locks.shift ? ["SHIFT LOCK"] : ["CAPS LOCK"];
  return locks.shift || locks.caps ? [lock, chord, lock] : [chord];
}

function chordsFor(code: number, locks: Locks): Chord[] | undefined {
  const unprinted = UNPRINTED[code];
  if (unprinted !== undefined) return [[unprinted]];
  const character = DIALECTS.bbc.characterOf(code < 0x20 ? code + CONTROL : code);
  const isLetter = /^[a-z]$/i.test(character);
  const legend = isLetter ? character.toUpperCase() : character;
  const key = BBC_KEYBOARD.keys.find(({ id, legends }) => id === legend || legends.shifted === legend);
  if (key === undefined) return undefined;
  if (code < 0x20) return [["CTRL", key.id]];
  if (legend !== character) return unlocked([key.id], locks);
  if (isLetter) return [locks.caps || locks.shift ? [key.id] : ["SHIFT", key.id]];
  if (key.id !== character) return [["SHIFT", key.id]];
  return locks.shift ? unlocked([key.id], locks) : [[key.id]];
}

/** The MOS looks at the keys every centisecond. */
export const BBC_TYPING: AcornTyping = { keyTiming: { hold: 0.06, gap: 0.01, repeatGap: 0.025 }, chordsFor };
