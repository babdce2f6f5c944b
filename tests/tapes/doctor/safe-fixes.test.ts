// The promise of a safe fix, put to damage of every kind.
import { expect, test } from "vitest";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { applySafeFixes } from "../../../tapes/doctor/doctor.ts";
import { LIBRARY } from "../../../tapes/programs/library/library.ts";
import { misreadLine, randomSlip } from "./random-slips.ts";
import { randomPicker } from "./seeded-slips.ts";

const CASES = Number(process.env.TYPEIN_CASES ?? 40);

const withoutSpaces = (row) => row.replaceAll(" ", "");
const signsOf = (row) => row.replace(/[\w $|]/g, "");
const stringsOf = (row) => row.match(/"[^"]*"/g)?.join() ?? "";
const countWords = (row) => row.match(/[\w$]+/g).length;

/** Only spaces move, or a quote is added at the end; or else every sign and string stays, and so does every word. */
function keepsEveryToken(before, after) {
  if (after === `${before}"` || withoutSpaces(before) === withoutSpaces(after)) return true;
  const keepsWords =
    countWords(after) >= countWords(before) && withoutSpaces(after).length >= withoutSpaces(before).length - 1;
  return keepsWords && signsOf(before) === signsOf(after) && stringsOf(before) === stringsOf(after);
}

test.each(MACHINE_IDS)(
  "on the %s a safe fix removes no token, and alters no line that was right",
  (machine) => {
    const pick = randomPicker(Number(process.env.TYPEIN_SEED ?? 1984));
    const broken = [];
    let fixes = 0;
    for (let count = 0; count < CASES; count++) {
      const right = pick(LIBRARY.programs).listingFor(machine).trimEnd().split("\n");
      // Several lines are damaged at once, so that one's slip may make another look wrong.
      const damaged = [randomSlip, misreadLine, randomSlip, misreadLine].reduce(
        (rows, slip) => slip(rows, pick)?.rows ?? rows,
        right,
      );
      const fixed = applySafeFixes(damaged.join("\n"), machine).split("\n");
      expect(fixed).toHaveLength(right.length);
      fixed.forEach((row, index) => {
        if (row === damaged[index]) return;
        fixes++;
        if (damaged[index] === right[index] || !keepsEveryToken(damaged[index], row))
          broken.push([damaged[index], row]);
      });
    }
    expect(broken).toEqual([]);
    expect(fixes).toBeGreaterThan(CASES);
  },
  600_000,
);
