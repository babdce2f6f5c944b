import { expect, test } from "vitest";
import { MODELS } from "../../../../machines/models.ts";
import { Operator } from "../../../../machines/operator/operator.ts";
import { DIALECTS } from "../../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../../tapes/cassette/encodings/encodings.ts";
import { LIBRARY } from "../../../../tapes/programs/library/library.ts";
import { subroutinesFile } from "../../../../tapes/programs/prepare.ts";
import { PLAYED_MACHINES, squashed } from "../../../support/plays.ts";
import { describeWithRoms, realRoms } from "../../../support/roms.ts";

const SAVE = { spectrum: "SAVE", bbc: "SAVE", electron: "SAVE", vic20: "SAVE", dragon: "CSAVE" };

for (const id of PLAYED_MACHINES) {
  describeWithRoms(id, `the book's procedure on the ${id}`, () => {
    test("load the subroutines, type a master, RUN, SAVE", () => {
      const master = LIBRARY.programs.find((program) => program.id === "BASIL").listingFor(id);
      const file = subroutinesFile(id);
      const machine = MODELS[id].create(realRoms(id));
      machine.display.enabled = machine.speaker.enabled = false;
      const operator = new Operator(machine).load(ENCODINGS[id].encode([file]), [file], { start: false });

      expect(operator.typeListing(master).enter("RUN").run()).toBe("prompt");
      expect(squashed(operator.printed)).toContain("THENUMBERIS1681");

      expect(operator.enter(`${SAVE[id]} "BASIL"`).run()).toBe("prompt");
      const [saved] = ENCODINGS[id].decode(machine.recorder.tape);
      expect(saved.name).toBe("BASIL");
      expect(saved.data.slice(0, saved.programLength)).toEqual(DIALECTS[id].tokenise(master + LIBRARY.subroutines[id]));
    });
  });
}
