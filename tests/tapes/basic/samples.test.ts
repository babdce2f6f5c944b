import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { unpack } from "../../../tapes/archive/archive.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { readListing } from "../../../tapes/listings/read-listing.ts";
import { check } from "../../../tapes/doctor/doctor.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";

const FOLDERS = { "tap-spectrum": "spectrum", tzx: "spectrum", uef: "bbc", prg: "vic20", t64: "vic20", cas: "dragon" };

function programsIn(folder, machine) {
  return readdirSync(outside(`samples/${folder}`)).flatMap((name) => {
    const [file] = unpack({ name, bytes: readBytes(outside(`samples/${folder}/${name}`)) });
    const { files } = readTape(file, { machine });
    return files
      .filter(({ kind }) => kind === "basic")
      .map((found) => ({ machine, name: found.name, program: found.data.slice(0, found.programLength) }));
  });
}

describeWith(
  Object.keys(FOLDERS).map((folder) => outside(`samples/${folder}`)),
  "the BASIC on the sample tapes",
  () => {
    test("comes back byte for byte from its listing, where the Doctor finds no error", () => {
      const programs = Object.entries(FOLDERS).flatMap(([folder, machine]) => programsIn(folder, machine));
      const errors = programs.flatMap(({ machine, name, program }) => {
        const { text, notes } = readListing({ name, bytes: Buffer.from(DIALECTS[machine].list(program)) }, machine);
        expect([name, notes, Buffer.compare(DIALECTS[machine].tokenise(text), program)]).toEqual([name, [], 0]);
        // This one is for the Tandy, whose tokens differ.
        if (name === "BLITZ") return [];
        return check(text, machine).flatMap(({ severity, basicLine }) =>
          severity === "error" ? `${name} ${basicLine}` : [],
        );
      });
      expect(programs.length).toBeGreaterThan(30);
      expect(errors).toEqual([]);
    }, 60_000);
  },
);
