import fc from "fast-check";
import { expect, test } from "vitest";
import { chordsToClear, guide, isStored, whyUntypable } from "../../../machines/operator/guide.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { familyOf, nameOf } from "../../../tapes/common/config.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";

const OTHER_EDITORS = [
  { machine: "spectrum", options: { model: "128k" } },
  { machine: "dragon", options: { model: "coco" } },
] as const;
const EARLIER = "1 REM EARLIER\n20 REM LATER";
const LINE = '10 IF A<>2 THEN PRINT "HI"';
/** These switch the machine off, or hand the line to BASIC. */
const LEAVES_THE_LINE = /^(ENTER|RETURN|RESTORE|BREAK|STOP)$/;

function press(operator, ...strokes) {
  for (const stroke of strokes) {
    operator.liveKeys.press("finger", stroke);
    operator.liveKeys.release("finger");
    operator.run(5);
  }
}

/** Presses what is lit until nothing is, or it is clear that this will go on for ever. */
function follow(operator, lit) {
  for (let presses = 0; presses < 200 && lit() !== undefined; presses++) press(operator, lit());
}

for (const target of [...MACHINE_IDS, ...OTHER_EDITORS]) {
  describeWithRoms(target, `a lesson on the ${nameOf(target)}`, () => {
    test("leads from any state of the line to the right one, or to an empty one", () => {
      const first = switchOn(target).typeListing(EARLIER);
      first.run();
      const snapshot = takeSnapshot(first);
      const { keys, editingKeys } = first.machine.spec.keyboard;
      const shifts = keys.filter(({ isShift }) => isShift).map(({ id }) => id);
      const others = keys.map(({ id }) => id).filter((id) => !shifts.includes(id) && !LEAVES_THE_LINE.test(id));
      const moves = Object.entries(editingKeys).filter(([name]) => /^Arrow|Backspace|Home|Insert/.test(name));
      const stroke = fc.oneof(
        fc.constant("lit"),
        fc.constantFrom(...moves.map(([, chord]) => chord), ...(familyOf(target) === "spectrum" ? [shifts] : [])),
        fc.constantFrom(...'ifprnthe "<1'),
        fc.tuple(fc.subarray(shifts, { maxLength: 1 }), fc.constantFrom(...others)).map((parts) => parts.flat()),
      );
      const strays = fc.array(stroke, { minLength: 1, maxLength: 10, size: "max" });
      const isLedBack = fc.property(fc.nat(14), strays, fc.boolean(), (right, strokes, clears) => {
        const operator = restoreSnapshot(snapshot, first.machine.roms);
        const { machine } = operator;
        machine.display.enabled = machine.speaker.enabled = false;
        const lit = () => (isStored(machine, LINE) ? undefined : guide(machine, LINE).chords[0]);
        for (const each of [...Array(right).fill("lit"), ...strokes]) {
          press(operator, each === "lit" ? (lit() ?? " ") : each);
          fc.pre(operator.activity === "prompt");
        }
        if (clears) {
          follow(operator, () => chordsToClear(machine)[0]);
          operator.enter(LINE).run(60);
        } else follow(operator, lit);
        expect(dialectFor(target).list(machine.basic.program())).toContain(LINE);
      });
      fc.assert(isLedBack, { seed: 13, numRuns: 12 });
    });

    test("knows which lines cannot be typed", () => {
      const operator = switchOn(target);
      operator.run();
      const why = (line: string) => whyUntypable(operator.machine, line);
      expect(why('10 PRINT "Fine";1<>2')).toBeUndefined();
      expect(why(`10 PRINT "${dialectFor(target).byteEscape(familyOf(target) === "vic20" ? 0x8e : 1)}"`)).toMatch(
        /no key/,
      );
      if (familyOf(target) !== "spectrum") expect(why(`10 REM ${"X".repeat(250)}`)).toMatch(/too long/);
    });
  });
}

test.each([
  ["10 FOR i=1 TO 9", "10 f", { done: 3, slips: 0, chords: [["I"]] }],
  ["10 FOR o=1 TO 9", "10 fo", { done: 4, slips: 0 }],
  ["10 FOR i=1 TO 9", "10 for i=1 ", { done: 6, slips: 0, spelled: "" }],
  ["10 FOR i=1 TO 9", "10 for i=1 to", { done: 6, slips: 0, spelled: "to" }],
  ["10 FOR i=1 TO 9", "10 for i=1 ta", { done: 6, slips: 3 }],
  ["10 PRINT 1", "10 prin", { done: 2, slips: 0, spelled: "prin" }],
  ["10 POKE 1,2", "10 p", { done: 2, slips: 0, spelled: "p" }],
  ["10 POKE 1,2", "10 pr", { done: 2, slips: 2 }],
  ["10 FOR i=1 TO 9", "10 for", { done: 3, slips: 0, chords: [["I"]] }],
  ["10 INPUT f", "10 if", { done: 4, slips: 0, chords: [["ENTER"]] }],
])("on the Spectrum, %s is followed as far as %s", (line, typed, guidance) => {
  const operator = switchOn("spectrum");
  operator.run();
  press(operator, ...typed);
  expect(guide(operator.machine, line)).toMatchObject(guidance);
});
