import { describe, expect, test } from "vitest";
import { check, applySafeFixes } from "../../../tapes/doctor/doctor.ts";
import { LIBRARY } from "../../../tapes/programs/library/library.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { describeWith, readText, shared } from "../../support/outside.ts";
import { randomPicker, SLIPS } from "./seeded-slips.ts";

/** Of each kind. Setting it also prints the figures. */
const CASES = Number(process.env.TYPEIN_CASES ?? 5);
const tell = (figures) => process.env.TYPEIN_CASES && console.log(figures);

const faults = (listing, machine) => check(listing, machine).filter(({ severity }) => severity !== "note");

describe("our own programs", () => {
  test.each(MACHINE_IDS)("get no error or warning on the %s", (machine) => {
    const found = LIBRARY.programs.flatMap((program) =>
      faults(program.listingFor(machine), machine).map(
        ({ basicLine, message }) => `${program.id} ${basicLine} ${message}`,
      ),
    );
    expect(found).toEqual([]);
  });

  test.each(MACHINE_IDS)("get none on the %s when their subroutines are in the listing", (machine) => {
    const merged = LIBRARY.programs.map((program) => prepareProgram(program.listingFor(machine), machine).listing);
    expect(merged.flatMap((listing) => faults(listing, machine))).toEqual([]);
  });

  test("with a slip put in are faulted in the right line, and no safe fix changes what was meant", () => {
    const pick = randomPicker(Number(process.env.TYPEIN_SEED ?? 1984));
    const tally = {};
    const missed = [];
    const spoiled = [];
    for (const [kind, { at, machines = MACHINE_IDS }] of Object.entries(SLIPS)) {
      const count = (tally[kind] = { seeded: 0, found: 0, mended: 0 });
      while (count.seeded < CASES) {
        const [program, machine] = [pick(LIBRARY.programs), pick(machines)];
        const original = program.listingFor(machine).trimEnd();
        const slip = pick(at(original.split("\n"), pick, machine))?.();
        if (!slip) continue;
        const listing = slip.rows.join("\n");
        const found = faults(listing, machine);
        const shown = `${kind}: ${machine} ${program.id} ${slip.rows[slip.rightLines[0] - 1]}`;
        count.seeded++;
        if (found.some(({ line }) => slip.rightLines.includes(line))) count.found++;
        else missed.push(shown);
        if (!found.some(({ fix }) => fix?.safe)) continue;
        const fixed = applySafeFixes(listing, machine);
        if (fixed === original) count.mended++;
        else spoiled.push(`${shown} -> ${fixed.split("\n").filter((row) => !slip.rows.includes(row))}`);
      }
    }
    const seeded = CASES * Object.keys(SLIPS).length;
    tell({ tally, missed, spoiled, seeded, found: seeded - missed.length });
    expect(1 - missed.length / seeded).toBeGreaterThanOrEqual(0.95);
    expect(spoiled).toEqual([]);
  }, 600_000);
});

describeWith([shared("book/catalogue.json")], "the book's programs", () => {
  const catalogue = JSON.parse(readText(shared("book/catalogue.json")));
  const printed = ({ file }) => readText(shared(`book/${file}`));

  test.each(MACHINE_IDS)("that are intact get no error on the %s", (machine) => {
    const intact = catalogue.filter(({ status }) => status === "intact");
    const errors = intact.flatMap((program) =>
      check(printed(program), machine).filter(({ severity }) => severity === "error"),
    );
    expect(intact).toHaveLength(35);
    expect(errors).toEqual([]);
  });

  test("that are damaged are faulted", () => {
    const missed = catalogue.flatMap((program) => {
      const found = program.damage.length
        ? ["spectrum", "vic20"].flatMap((machine) => faults(printed(program), machine))
        : [];
      return program.damage.flatMap(({ line }) => {
        const [first, last = first] = line.split("-").map((number) => Number(number) || Infinity);
        // What survives of a lost line has no number.
        return found.some(({ basicLine = first }) => basicLine >= first && basicLine <= last)
          ? []
          : `${program.id} ${line}`;
      });
    });
    tell({ damage: catalogue.flatMap(({ damage }) => damage).length, missed });
    // The first two are found a line or so away, at the FOR and at the READ. The others leave good BASIC.
    expect(missed).toEqual(["BOMBER 330", "NAVY 160-210", "PALIN2 160-170", "SPEED 130", "WORDKING 510"]);
  });
});
