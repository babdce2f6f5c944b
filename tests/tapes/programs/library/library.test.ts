import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import { splitLines } from "../../../../tapes/basic/lines.ts";
import { check } from "../../../../tapes/doctor/doctor.ts";
import { InputError } from "../../../../tapes/common/input-error.ts";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { ENTRY_POINTS } from "../../../../tapes/programs/merge.ts";
import { MACHINE_IDS } from "../../../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../../../tapes/programs/prepare.ts";
import { describeWith, readText, shared } from "../../../support/outside.ts";
import { SCRIPTS } from "./scripts/scripts.ts";

const ids = LIBRARY.programs.map(({ id }) => id).sort();

test("every program has a script that plays it", () => expect(Object.keys(SCRIPTS).sort()).toEqual(ids));

test("a variation is refused by name", () => {
  expect(() => LIBRARY.programs[0].listingFor("bbc", "BOMBER-V1")).toThrow(InputError);
  expect(() => LIBRARY.programs[0].listingFor("bbc", "BOMBER-V1")).toThrow("BOMBER-V1");
});

describe.each(MACHINE_IDS)("on the %s", (machine) => {
  const dialect = DIALECTS[machine];
  const subroutines = LIBRARY.subroutines[machine];

  test("the subroutines have every entry point", () => {
    expect(splitLines(subroutines).map(({ number }) => number)).toEqual(expect.arrayContaining([...ENTRY_POINTS]));
  });

  test("each program is a master that bears its id", () => {
    for (const program of LIBRARY.programs) {
      const listing = program.listingFor(machine);
      expect(listing.split("\n")[0]).toBe(`100 REM ${program.id}`);
      expect(prepareProgram(listing, machine).merged, program.id).toBe(true);
    }
  });

  test("every line can be typed", () => {
    const lines = [subroutines, ...LIBRARY.programs.map((program) => program.listingFor(machine))].join("").split("\n");
    expect(lines.filter((line) => line && dialect.typedCodes(line).length > dialect.longestTypedLine)).toEqual([]);
  });

  test("the doctor finds no error", () => {
    const errors = LIBRARY.programs.flatMap((program) =>
      check(program.listingFor(machine), machine)
        .filter(({ severity }) => severity === "error")
        .map(({ basicLine, message }) => `${program.id} ${basicLine}: ${message}`),
    );
    expect(errors).toEqual([]);
  });
});

describeWith([shared("book/catalogue.json")], "the library", () => {
  test("has each of the book's ids, and three more", () => {
    const printed = JSON.parse(readText(shared("book/catalogue.json"))).map(({ id }) => id);
    expect(ids).toEqual([...printed, "COINDROP", "NUMBERDROP", "ODOMETER"].sort());
  });
});
