import { dialectFor } from "../../tapes/basic/dialects.ts";
import { parseListing } from "../../tapes/basic/syntax/program.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import { progressOf } from "./basic-rom.ts";
import { describeStroke } from "./stroke.ts";

/** How a person is getting on with typing one line. */
export interface Guidance {
  /** How many of the line's codes have been typed rightly, and how many it has. */
  readonly done: number;
  readonly total: number;
  /** How many wrong codes follow the right ones. */
  readonly slips: number;
  /** The chords to press next, in order: for the next code, to delete a slip, or Enter. Empty if none will do. */
  readonly chords: readonly Chord[];
  /** Set while the next keyword is being spelled out. The chords then delete its letters, to make way for its own keys. */
  readonly spelled?: string;
  /** Set while the chords are only bringing the cursor to where typing can go on. */
  readonly movesCursor?: boolean;
}

/** Compares the machine's edit line with `line`. Ask while the ROM is at its prompt. */
export function guide(machine: Machine, line: string): Guidance {
  const wanted = dialectFor(machine.spec.config).typedCodes(line);
  const { basic } = machine;
  const { Backspace, Enter } = machine.spec.keyboard.editingKeys;
  const progress = basic.follow?.(wanted) ?? progressOf(wanted, basic.editLine());
  const { done, slips, next, spelled } = progress;
  const place = { done, total: wanted.length, slips };
  const wayBack = basic.wayBack?.(progress) ?? [];
  if (wayBack.length > 0) return { ...place, chords: wayBack, movesCursor: true };
  if (slips > 0) return { ...place, chords: [Backspace] };
  if (spelled !== undefined) return { ...place, chords: [Backspace], spelled };
  if (next === undefined) return { ...place, chords: [Enter] };
  return { ...place, chords: basic.chordsForControl?.(next, wanted[done + 1]) ?? basic.chordsFor(next) ?? [] };
}

/** The chords to press next to be rid of whatever is in the edit line. Empty once it is clear. */
export function chordsToClear(machine: Machine): readonly Chord[] {
  const { slips, movesCursor, chords } = guide(machine, "");
  return slips > 0 || movesCursor ? chords : [];
}

/** Why `line` cannot be typed, if it cannot. Ask at a fresh prompt. */
export function whyUntypable(machine: Machine, line: string): string | undefined {
  const { basic, spec } = machine;
  const dialect = dialectFor(spec.config);
  const codes = dialect.typedCodes(line);
  if (codes.length > dialect.longestTypedLine) return "is too long for the machine's editor";
  const { fault } = parseListing(line, dialect).at(0) ?? {};
  if (fault && dialect.grammar.habits.has("checks on entry")) return `would be refused: ${fault.reason}`;
  const typed = basic.spell?.(codes) ?? codes;
  for (let at = 0; at < typed.length; at++) {
    const code = typed[at];
    if (basic.chordsForControl?.(code, typed[at + 1]) !== undefined) at++;
    // Under the Spectrum's K cursor no key gives a letter, but one will by the time that it is due.
    else if (!/^[a-z]$/i.test(dialect.characterOf(code)) && !goesIntoLine(machine, code)) {
      return `has ${describeStroke(machine, code)}, which no key types`;
    }
  }
  return undefined;
}

function goesIntoLine({ basic, spec }: Machine, code: number): boolean {
  const chord = basic.chordsFor(code)?.at(-1);
  const { Enter, Backspace, Escape } = spec.keyboard.editingKeys;
  const edits = [Enter, Backspace, Escape].some((each) => each.join() === chord?.join());
  return chord !== undefined && !edits && (basic.keepsInLine?.(code) ?? true);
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
