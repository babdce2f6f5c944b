import { expect, test } from "vitest";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import { splitLines } from "../../../../tapes/basic/lines.ts";
import { ERRATA } from "../../../../tapes/programs/book/errata/errata.ts";
import { importBook, isBook } from "../../../../tapes/programs/book/import-book.ts";
import { MACHINE_IDS } from "../../../../tapes/common/machine-id.ts";
import { describeWith, readBytes, readText, shared } from "../../../support/outside.ts";
import { bookData, printedProgram, RAINBOW, rainbow } from "./rainbow.ts";
import { everythingIn, RESAVED } from "./resaved.ts";

/** A listing as it was cut out of the text, less its fragments and with spaces for its full stops. */
function cutOut(file: string) {
  const text = readText(shared(`book/${file}`)).replace(/^\? .*\n|^\*/gm, "");
  return splitLines(text.replace(/"[^"\n]*"/g, (string) => string.replaceAll(".", " ")));
}

describeWith([RAINBOW], "The Rainbow Book", () => {
  const catalogue = bookData("catalogue");

  test("is a book of 53 programs, with their pages and titles", () => {
    expect(isBook(readBytes(RAINBOW))).toBe(true);
    expect(catalogue).toHaveLength(53);
    expect(rainbow().programs.map(({ id, page }) => [id, page])).toEqual(catalogue.map(({ id, page }) => [id, page]));
    for (const { id, title, chapter } of catalogue) {
      const program = printedProgram(id);
      // The catalogue has names of its own for the three programs of the two Crossnumber articles.
      expect(program.title).toMatch(title.startsWith("Crossnumber") ? /^Crossnumber/ : title);
      expect(program.category).toBe(chapter.slice(2));
    }
  });

  test("has notes for every program whose pages survive", () => {
    const without = rainbow().programs.filter(({ notes }) => !notes.some(({ heading }) => heading === "Line Notes"));
    expect(without.map(({ id }) => id)).toEqual(["SQUASH", "CODES", "HIGHLOW", "FLYBALL"]);
  });

  test.each(MACHINE_IDS)("has the %s's subroutines", (machine) => {
    expect(splitLines(rainbow().subroutines[machine])).toEqual(cutOut(`printed/LIB-${machine.toUpperCase()}.bas`));
  });

  test.each(MACHINE_IDS)("differs from the page on the %s in exactly the lines reported", (machine) => {
    for (const { id, file } of catalogue) {
      const program = printedProgram(id);
      const printed = new Map(cutOut(file).map(({ number, body }) => [number, body]));
      const lines = splitLines(program.listingFor(machine));
      const changed = lines.filter(({ number, body }) => printed.get(number) !== body).map(({ number }) => number);
      const reported = program.repairs
        .filter(({ kind, machines = MACHINE_IDS }) => kind !== "quirk" && machines.includes(machine))
        .filter(({ reason }) => !reason.startsWith(`In ${id}-V`));
      expect(changed, id).toEqual([...new Set(reported.map(({ line }) => line))]);
      expect(
        lines.map(({ number }) => number),
        id,
      ).toEqual(expect.arrayContaining([...printed.keys()]));
    }
  });

  test("has a repair for all the damage in the catalogue, and calls what was lost rebuilt", () => {
    for (const { id, damage } of catalogue) {
      for (const { line, kind } of damage) {
        const kinds = printedProgram(id)
          .repairs.filter((each) => each.line === parseInt(line))
          .map((each) => each.kind);
        if (kind === "typo") expect(kinds.join(), `${id} ${line}`).toMatch(/slip|rebuilt/);
        else expect(kinds, `${id} ${line}`).toContain("rebuilt");
      }
    }
  });

  test("has a use for every erratum", () => {
    for (const [id, errata] of Object.entries(ERRATA)) {
      const reasons = printedProgram(id.split("-")[0])
        .repairs.map(({ reason }) => reason)
        .join();
      for (const { reason } of errata) expect(reasons, id).toContain(reason);
    }
  });

  test("offers the variations that are printed as lines or edits", () => {
    for (const { id, variations } of catalogue) {
      const program = printedProgram(id);
      const printed = variations.filter(({ kind }) => kind !== "prose");
      expect(program.variations.map((each) => each.id)).toEqual(printed.map((each) => each.id));
      for (const { id: variation, file, what } of printed) {
        expect(program.listingFor("bbc", variation)).not.toBe(program.listingFor("bbc"));
        if (!file || what.startsWith("DAMAGED")) continue;
        expect(splitLines(program.listingFor("bbc", variation))).toEqual(expect.arrayContaining(cutOut(file)));
      }
    }
  });

  test.each(MACHINE_IDS)("can all be tokenised and typed on the %s", (machine) => {
    const dialect = DIALECTS[machine];
    for (const program of rainbow().programs) {
      for (const variation of [undefined, ...program.variations.map(({ id }) => id)]) {
        const listing = program.listingFor(machine, variation);
        expect(dialect.tokenise(listing).length).toBeGreaterThan(100);
        const tooLong = listing.split("\n").filter((line) => line.length > dialect.longestTypedLine);
        expect(tooLong, program.id).toEqual([]);
      }
    }
  });

  test("leaves no doubt about any repaired listing but the three that lost their names", () => {
    const aboutListings = rainbow().doubts.filter((doubt) => /^[A-Z\d-]{3,}/.test(doubt));
    expect(aboutListings.map((doubt) => doubt.split(":")[0])).toEqual(["SQUASH", "HIGHLOW", "FLYBALL"]);
  });

  test.each(Object.keys(RESAVED))("reads the same when saved %s", (way) => {
    const again = importBook({ name: "again.txt", bytes: RESAVED[way](readText(RAINBOW)) });
    expect(everythingIn(again)).toEqual(everythingIn(rainbow()));
  });
});
