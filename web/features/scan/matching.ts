// Finds each printed line again in a listing that has since been corrected, added to or renumbered.
import type { Doubt } from "../../../tapes/listings/scan/scanned.ts";

/** For each of `count` things, its partner among `others`, or -1: the pairing in order that is worth most. */
function pairUp(count: number, others: number, worth: (index: number, other: number) => number): number[] {
  const stride = others + 1;
  const totals = new Uint16Array((count + 1) * stride);
  for (let index = count - 1; index >= 0; index--) {
    for (let other = others - 1, at = index * stride + other; other >= 0; other--, at--) {
      totals[at] = Math.max(totals[at + 1], totals[at + stride], totals[at + stride + 1] + worth(index, other));
    }
  }
  const partners = new Array<number>(count).fill(-1);
  for (let index = 0, other = 0; index < count && other < others;) {
    const at = index * stride + other;
    const gain = worth(index, other);
    if (gain > 0 && totals[at] === totals[at + stride + 1] + gain) partners[index++] = other++;
    else if (totals[at] === totals[at + 1]) other++;
    else index++;
  }
  return partners;
}

/** For each row of the editor, the index of the printed line that it came from, or -1. */
export function matchRows(rows: readonly string[], printed: readonly string[]): number[] {
  const ids = new Map<string, number>();
  const idOf = (text: string): number => ids.get(text) ?? ids.set(text, ids.size).size - 1;
  const traitsOf = (line: string): number[] => {
    const [, number, body] = /^(\d*)(.*)$/s.exec(line.replaceAll(" ", "")) ?? [];
    return [number, body, body.replace(/\d/g, "")].map(idOf);
  };
  const [mine, theirs] = [rows.map(traitsOf), printed.map(traitsOf)];
  return pairUp(rows.length, printed.length, (row, line) => {
    const [a, b] = [mine[row], theirs[line]];
    return (a[0] === b[0] ? 2 : 0) + (a[1] === b[1] ? 2 : 0) + (a[2] === b[2] ? 2 : 0);
  });
}

/** The doubts that an edited line still has, at their new places. One whose character was changed is settled. */
export function remainingDoubts(text: string, printed: string, doubts: readonly Doubt[]): readonly Doubt[] {
  if (text === printed || doubts.length === 0) return doubts;
  const places = [
    ...pairUp(printed.length, text.length, (at, other) => Number(printed[at] === text[other])),
    text.length,
  ];
  return doubts.flatMap((doubt) => {
    const at = places[doubt.at];
    const isFilled = doubt.length === 0 && at !== (doubt.at > 0 ? places[doubt.at - 1] + 1 : 0);
    return at >= 0 && !isFilled ? { ...doubt, at } : [];
  });
}
