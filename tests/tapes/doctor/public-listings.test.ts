// Other people's working programs. TYPEIN_LISTINGS names another folder of them, with one inside for each machine.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { applySafeFixes, check, checkFile } from "../../../tapes/doctor/doctor.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";
import { misreadLine, randomSlip } from "./random-slips.ts";
import { randomPicker } from "./seeded-slips.ts";

const FOLDER = process.env.TYPEIN_LISTINGS ?? outside("listings");
/** Setting it also prints the figures. */
const CASES = Number(process.env.TYPEIN_CASES ?? 60);
const tell = (figures) => process.env.TYPEIN_CASES && console.log(figures);

const isFault = ({ severity }) => severity !== "note";
const gist = ({ basicLine, message }) => `${basicLine} ${message.replace(/\d+ bytes/, "")}`;
const withoutSpaces = (row) => row.replaceAll(" ", "");

describeWith([FOLDER], "public listings", () => {
  const listings = MACHINE_IDS.filter((machine) => existsSync(join(FOLDER, machine))).flatMap((machine) =>
    readdirSync(join(FOLDER, machine))
      .filter((name) => !name.includes(".stored"))
      .sort()
      .map((name) => ({ machine, name, bytes: readBytes(join(FOLDER, machine, name)) })),
  );
  let reports;
  const reportsOf = () => (reports ??= listings.map((file) => ({ ...file, ...checkFile(file, file.machine) })));

  /** Each case is one damaged line in one listing. */
  function measure(damage, seed) {
    const pick = randomPicker(seed);
    const sound = reportsOf().filter(({ findings }) => findings.every(({ severity }) => severity !== "error"));
    const tally = { cases: 0, found: 0, inCode: 0, foundInCode: 0, restored: 0, misfixed: 0, othersAltered: 0 };
    while (tally.cases < CASES) {
      const { machine, fixed: text, findings } = pick(sound);
      const right = text.trimEnd().split("\n");
      const slip = damage(right, pick);
      if (!slip) continue;
      const { rows, index } = slip;
      const before = new Set(findings.map(gist));
      const after = check(rows.join("\n"), machine);
      const isFound = after.some((each) => isFault(each) && each.line === index + 1 && !before.has(gist(each)));
      // One number for another, or a changed item of DATA, is as good BASIC as what was meant.
      const shapeOf = (row) =>
        withoutSpaces(row)
          .replace(/DATA.*/i, "DATA")
          .replace(/(?<=\D)[\d.]+/g, "0");
      const isInCode = shapeOf(rows[index]) !== shapeOf(right[index]);
      const fixed = after.some(({ fix }) => fix?.safe) ? applySafeFixes(rows.join("\n"), machine).split("\n") : rows;
      const isRestored = withoutSpaces(fixed[index]) === withoutSpaces(right[index]);
      const isPartly = [...fixed[index]].every((character, at) =>
        [rows, right].some((each) => each[index][at] === character),
      );
      tally.cases++;
      tally.found += isFound;
      tally.inCode += isInCode;
      tally.foundInCode += isInCode && isFound;
      tally.restored += isRestored;
      tally.misfixed += !isRestored && !isPartly;
      tally.othersAltered += fixed.some((row, at) => at !== index && row !== right[at]);
    }
    tell({ damage: damage.name, listings: sound.length, ...tally });
    return tally;
  }

  test("get no error and no safe fix", () => {
    const found = reportsOf().flatMap(({ name, findings }) =>
      findings
        .filter(({ severity, fix }) => severity === "error" || fix?.safe)
        .map((finding) => `${name} ${gist(finding)}`),
    );
    tell({
      listings: listings.length,
      withWarnings: reportsOf().filter(({ findings }) => findings.some(isFault)).length,
    });
    expect(listings.length).toBeGreaterThan(0);
    expect(found).toEqual([]);
  }, 120_000);

  test("with one character of code changed at random are faulted in that line", () => {
    const { inCode, foundInCode, othersAltered } = measure(randomSlip, Number(process.env.TYPEIN_SEED ?? 1984));
    expect(foundInCode / inCode).toBeGreaterThan(0.8);
    expect(othersAltered).toBe(0);
  }, 600_000);

  test("with several characters of a line misread are faulted in that line, and most are mended", () => {
    const { cases, found, restored, othersAltered } = measure(misreadLine, Number(process.env.TYPEIN_SEED ?? 1984));
    expect(found / cases).toBeGreaterThan(0.9);
    expect(restored / cases).toBeGreaterThan(0.5);
    expect(othersAltered).toBe(0);
  }, 600_000);
});
