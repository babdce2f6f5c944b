import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { SILENCE_SECONDS } from "../../../tapes/cassette/signal.ts";
import { tapeFormatsFor, writeTape } from "../../../tapes/cassette/write-tape.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { Tape } from "../../../tapes/common/tape.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { contentsOf, open } from "./examples.ts";

const fileFor = (id: MachineId) => ({ name: "T", kind: "basic", data: DIALECTS[id].tokenise("10 PRINT 6*7") }) as const;

/** The tape without anything after the last pulse of its data. */
function cutClose(id: MachineId): Tape {
  const tape = ENCODINGS[id].encode([fileFor(id)]);
  return { ...tape, pulses: tape.pulses.slice(0, ENCODINGS[id].decode(tape)[0].endPulse) };
}

/** What follows the stop starts at the same level, and so gives no edge. */
function stopping({ rate, pulses }: Tape): Tape {
  return { rate, pulses: Uint32Array.from([...pulses, 0, 2 * SILENCE_SECONDS * rate, rate]), stops: [pulses.length] };
}

function loadedFrom(id: MachineId, tape: Tape) {
  const operator = switchOn(id).load(tape, [fileFor(id)]);
  expect([operator.run(40), operator.error, operator.printed.trim()]).toEqual(["prompt", null, "42"]);
  return operator;
}

test.each(MACHINE_IDS)("every format keeps the last pulse of a tape for the %s", (id) => {
  for (const tape of [cutClose(id), stopping(cutClose(id))]) {
    for (const format of tapeFormatsFor(id).filter((extension) => extension !== "prg")) {
      const { files, warnings } = open(writeTape(tape, id, format), id);
      expect([contentsOf(files), warnings], format).toEqual([contentsOf([fileFor(id)]), []]);
    }
  }
});

for (const id of MACHINE_IDS) {
  describeWithRoms(id, `the ${id}'s ROM`, () => {
    test("loads a tape that ends on its last pulse", () => void loadedFrom(id, cutClose(id)));
    test("loads one that stops there", () => void loadedFrom(id, stopping(cutClose(id))));
  });
}

describeWithRoms("spectrum", "the Spectrum", () => {
  test.each([0, 1])("reads EAR afterwards as with no tape, with %i pulses more at the start", (extra) => {
    const { rate, pulses } = cutClose("spectrum");
    const tape = { rate, pulses: Uint32Array.from([...Array(extra).fill(rate), ...pulses]), stops: [] };
    const operators = [loadedFrom("spectrum", tape), switchOn("spectrum")];
    for (const operator of operators) operator.enter('OUT 254,7: PRINT IN 254;" ";: OUT 254,23: PRINT IN 254').run();
    expect(operators.map(({ printed }) => printed.trim())).toEqual(["191 255", "191 255"]);
  });
});
