// Other people's working programs, as they keep them.

import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { chooseExpansion } from "../../../machines/vic20/expansion.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { writeFiles } from "../../../tapes/cassette/write-tape.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { isListing, readListing } from "../../../tapes/listings/read-listing.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { switchOn } from "../../support/operator.ts";
import { outside, readBytes } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";

/** Its text does not show that petcat wrote it. */
const CONVENTIONS = { "allenhuffman-disk-tool": "petcat" };

/** The author's own tokenised program, if there is one. */
function storedBeside(stem) {
  if (existsSync(`${stem}.stored`)) return readBytes(`${stem}.stored`);
  if (existsSync(`${stem}.stored.prg`)) return readBytes(`${stem}.stored.prg`).subarray(2);
  if (!existsSync(`${stem}.stored.tap`)) return undefined;
  const { files } = readTape({ name: "stored.tap", bytes: readBytes(`${stem}.stored.tap`) });
  const { data, programLength } = files.find(({ kind }) => kind === "basic");
  return data.subarray(0, programLength);
}

/** Without its address, which is the machine's choice. */
const linesOf = (program, machine) => DIALECTS[machine].list(program).match(/^\d.*/gm);

/**
 * The spaces at a line's ends are not kept, nor those after a Spectrum's signs. Other tools do not round its hidden
 * numbers as the ROM does.
 */
const essentials = (line) =>
  line
    .replace(/^(\d+) \\\{0x20\}/, "$1")
    .replace(/(?<=[>*])\\\{0x20\}/g, "")
    .replace(/(?<!^\d+) *\{\$20\}$/, "")
    .replace(/\\\{=[^}]*\}/g, "");

for (const machine of MACHINE_IDS) {
  const folder = outside(`listings/${machine}`);
  describeWithRoms(
    machine,
    `${machine}: public listings`,
    () => {
      const names = readdirSync(folder).flatMap((name) => /^(.*)\.bas$/.exec(name)?.[1] ?? []);
      const prepared = (name) => {
        const bytes = readBytes(`${folder}/${name}.bas`);
        expect(isListing(bytes)).toBe(true);
        const { text } = readListing({ name, bytes }, machine, { convention: CONVENTIONS[name] });
        return prepareProgram(text, machine, { merge: false }).file;
      };

      test.each(names)("%s makes a tape that the ROM loads", (name) => {
        const file = prepared(name);
        const { tape, files } = readTape({ name, bytes: writeFiles([file], machine) }, { machine });
        const options = machine === "vic20" ? chooseExpansion(files).options : {};
        const operator = switchOn(machine, { options }).load(tape, files, { start: false });
        expect([operator.run(), operator.error]).toEqual(["prompt", null]);
        expect(linesOf(operator.machine.basic.program(), machine)).toEqual(linesOf(file.data, machine));
      });

      for (const name of names) {
        const stored = storedBeside(`${folder}/${name}`);
        if (!stored) continue;
        test(`${name} is the program that its author stored`, () => {
          const [ours, theirs] = [prepared(name).data, stored].map((data) => linesOf(data, machine).map(essentials));
          expect(ours).toEqual(theirs);
        });
      }
    },
    [folder],
  );
}
