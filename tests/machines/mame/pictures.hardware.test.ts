import { expect, test } from "vitest";
import { describeWith } from "../../support/outside.ts";
import { MAME, runInMame } from "./mame.ts";
import { picturesOf, romsForMame, TEST_CARDS } from "./test-cards.ts";

/** Compares the pixels that both show. Palettes differ, so one agrees if its two colours were first seen together. */
function compare(ours, theirs, [left, top]: number[]) {
  const [theirsFor, oursFor] = [new Map(), new Map()];
  let [shared, different] = [0, 0];
  ours.pixels.forEach((colour, index) => {
    const [x, y] = [left + (index % ours.width), top + Math.floor(index / ours.width)];
    const other = x >= 0 && x < theirs.width && y >= 0 ? theirs.pixels[y * theirs.width + x] : undefined;
    if (other === undefined) return;
    if (!theirsFor.has(colour)) theirsFor.set(colour, other);
    if (!oursFor.has(other)) oursFor.set(other, colour);
    shared++;
    if (theirsFor.get(colour) !== other || oursFor.get(other) !== colour) different++;
  });
  return { shared, different, colours: theirsFor.size };
}

describeWith([MAME], "the picture, against MAME's", () => {
  test.each(TEST_CARDS)("$title", ({ create, scenes, command, roms, corner }) => {
    const machine = create();
    const theirs = runInMame(command, romsForMame(machine, roms), scenes).pictures;
    picturesOf(machine, scenes).forEach((ours, index) => {
      const { shared, different, colours } = compare(ours, theirs[index], corner);
      expect(shared / ours.pixels.length).toBeGreaterThan(0.8);
      expect(colours).toBeGreaterThan(1);
      expect.soft(different, ours.name).toBe(0);
    });
  });
});
