import { expect } from "vitest";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import type { MachineId } from "../../../../tapes/common/machine-id.ts";
import { readTape } from "../../../../tapes/cassette/read-tape.ts";
import { subroutinesFile } from "../../../../tapes/programs/prepare.ts";
import { writeFiles, writeTape } from "../../../../tapes/cassette/write-tape.ts";
import { switchOn } from "../../../support/operator.ts";
import { missingFrom } from "../../../support/plays.ts";
import { answerCases } from "./play-printed.ts";
import { printedProgram, rainbow } from "./rainbow.ts";

const SAVE = { spectrum: "SAVE", bbc: "SAVE", electron: "SAVE", vic20: "SAVE", dragon: "CSAVE" };

/** What the book tells its reader to do: load the subroutines, type in a master, RUN it and SAVE it. */
export function expectProcedure(id: string, machine: MachineId) {
  const answer = answerCases().find(({ program }) => program === id);
  const expectAnswered = (operator) => {
    expect(operator.type(answer.keys ?? "").run()).toBe("prompt");
    expect(operator.error).toBeNull();
    expect(missingFrom(operator.printed, answer.expect)).toEqual([]);
  };
  const master = printedProgram(id).listingFor(machine);
  const subroutines = rainbow().subroutines[machine];
  const first = readTape({ name: "subroutines", bytes: writeFiles([subroutinesFile(machine, subroutines)], machine) });

  const typist = switchOn(machine).load(first.tape, first.files, { start: false });
  expectAnswered(typist.typeListing(master).enter("RUN"));
  typist.machine.recorder.clear();
  expect(typist.enter(`${SAVE[machine]} "${id}"`).run()).toBe("prompt");

  const saved = readTape({ name: "saved", bytes: writeTape(typist.machine.recorder.tape, machine) });
  expect(saved.files.map(({ name }) => name)).toEqual([id]);
  // The Spectrum saves its variables after the program.
  const whole = DIALECTS[machine].tokenise(master + subroutines);
  expect(saved.files[0].data.slice(0, whole.length)).toEqual(whole);
  expectAnswered(switchOn(machine).load(saved.tape, saved.files));
}
