import { dialectFor } from "../../tapes/basic/dialects.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import type { Progress } from "./basic-rom.ts";

/** How a person is getting on with typing one line. */
export interface Guidance {
  /** How many of the line's codes have been typed rightly, and how many it has. */
  readonly done: number;
  readonly total: number;
  /** How many wrong codes follow the right ones. */
  readonly slips: number;
  /** The chords to press next, in order: for the next code, to delete a slip, or Enter. Empty if none will do. */
  readonly chords: readonly Chord[];
}

/** Compares the machine's edit line with `line`. Ask while the ROM is at its prompt. */
export function guide(machine: Machine, line: string): Guidance {
  const wanted = dialectFor(machine.spec.config).typedCodes(line);
  const { basic } = machine;
  const { Backspace, Enter } = machine.spec.keyboard.editingKeys;
  const { done, slips, next } = basic.follow?.(wanted) ?? compare(wanted, basic.editLine());
  const chords =
    next === undefined ? [Enter] : (basic.chordsForControl?.(next, wanted[done + 1]) ?? basic.chordsFor(next) ?? []);
  return { done, total: wanted.length, slips, chords: slips > 0 ? [Backspace] : chords };
}

function compare(wanted: readonly number[], typed: readonly number[]): Progress {
  let done = 0;
  while (done < typed.length && typed[done] === wanted[done]) done++;
  return { done, slips: typed.length - done, next: wanted.at(done) };
}

/** The Spectrum 128K's editor cannot take some comparisons without a space, which then lists as an escape. */
const FORCED_SPACE = /(?<=[<>])\\\{0x20\}/g;

/** Whether the ROM has stored `line` just as the tokeniser would. */
export function isStored(machine: Machine, line: string): boolean {
  const dialect = dialectFor(machine.spec.config);
  const listed = dialect.list(dialect.tokenise(line)).trimEnd();
  return dialect
    .list(machine.basic.program())
    .split("\n")
    .some((stored) => [stored, stored.replace(FORCED_SPACE, "")].some((text) => text.trimEnd() === listed));
}
