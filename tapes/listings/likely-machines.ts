import { MACHINE_IDS, type MachineId } from "../common/machine-id.ts";
import type { Dialect } from "../basic/dialect.ts";
import { dialectFor, DIALECTS } from "../basic/dialects.ts";
import { BAS2TAP_MARK } from "../basic/foreign-marks.ts";
import { mentionsOf, parseListing } from "../basic/syntax/program.ts";
import { capitaliseKeywords } from "../basic/small-letters.ts";
import { targetForListing } from "./needed-model.ts";
import { Notes } from "./notes.ts";
import { programLines } from "./program-lines.ts";
import { textOf, traceLines } from "./traced-text.ts";

/** More than enough to tell. */
const LONGEST_SAMPLE = 40_000;
/** Another dialect's escape, which this one has taken for plain characters. */
const UNREAD_ESCAPE = /\{(clr|clear|home|up|down|left|rght|right|rvon|\$\w\w|(shift|cbm)-.)[}*]|\\\{|\\[a-u]\\[a-u]/i;

/** How many lines the dialect refuses, or reads with another dialect's keyword for a variable that is never set. */
function misfits(text: string, dialect: Dialect): number {
  const lines = parseListing(capitaliseKeywords(text, dialect), dialect);
  const set = new Set(lines.flatMap(mentionsOf).flatMap(({ role, token }) => (role === "read" ? [] : token.text)));
  const isForeign = (name: string): boolean =>
    !set.has(name) &&
    Object.values(DIALECTS).some(({ keywords }) => keywords.includes(name) || keywords.includes(`${name}(`));
  const isUnread = (string: string): boolean =>
    UNREAD_ESCAPE.test(string) || (BAS2TAP_MARK.test(string) && !dialect.grammar.habits.has("needs LET"));
  return lines.filter(
    (line) =>
      line.fault ||
      line.unstorable.length > 0 ||
      line.tokens.some(({ kind, text }) => kind === "string" && isUnread(text)) ||
      line.number > dialect.highestLineNumber ||
      mentionsOf(line).some(({ token }) => isForeign(token.text)),
  ).length;
}

/** The machines whose BASIC finds least wrong with a listing: all five where it does not show. */
export function likelyMachines(text: string): MachineId[] {
  const sample = textOf(programLines(traceLines(text.slice(0, LONGEST_SAMPLE)), undefined, undefined, new Notes()));
  const counts = new Map([...new Set(Object.values(DIALECTS))].map((dialect) => [dialect, misfits(sample, dialect)]));
  // A richer model counts only where no usual one will do: PLAY alone is the Dragon's.
  for (const machine of Math.min(...counts.values()) > 0 ? MACHINE_IDS : []) {
    const { target, note } = targetForListing(sample, machine);
    if (note) counts.set(DIALECTS[machine], misfits(sample, dialectFor(target)) + 0.5);
  }
  const fewest = Math.min(...counts.values());
  return MACHINE_IDS.filter((machine) => counts.get(DIALECTS[machine]) === fewest);
}
