import { expect, test } from "vitest";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { writeFiles, writeTape } from "../../tapes/cassette/write-tape.ts";
import { aboutToRun, squeezed, switchOn } from "../support/operator.ts";
import { readText, shared } from "../support/outside.ts";
import { describeWithRoms } from "../support/roms.ts";

const LOOP = "20 FOR I=1 TO 5000:LET A=I+I/3:NEXT I";
/** How each machine's clock is zeroed or noted, then read, and what other emulators count. */
const TIMED_LOOPS = {
  spectrum: ["POKE 23672,0:POKE 23673,0", "PEEK 23672+256*PEEK 23673", 2769],
  bbc: ["TIME=0", "TIME", 1945],
  vic20: ["LET T=TI", "TI-T", 1932],
  dragon: ["TIMER=0", "TIMER", 2125],
};
const SAVE = { spectrum: 'SAVE "X"', bbc: 'SAVE "X"', electron: 'SAVE "X"', vic20: 'SAVE "X"', dragon: 'CSAVE "X"' };
/** Acorn's ROMs verify by cataloguing, and the Dragon's by skipping. */
const VERIFY = {
  spectrum: 'VERIFY "X"',
  bbc: "*LOAD X 8000",
  electron: "*LOAD X 8000",
  vic20: 'VERIFY "X"',
  dragon: 'SKIPF "X"',
};

function loadFile(id, bytes, settings?) {
  const { tape, files } = readTape({ name: "tape", bytes }, { machine: id });
  return switchOn(id).load(tape, files, settings);
}

for (const id of MACHINE_IDS) {
  const printed = (name) => readText(shared(`book/printed/${name}.bas`));

  describeWithRoms(
    id,
    `${id}: the book's listings from tape`,
    () => {
      test.each([
        ["NOUGAT", /633969877569/],
        ["ERNEST", /168\.RIGHT.*132\.WRONG/],
      ])("%s prints its answer", (name, answer) => {
        const { file } = prepareProgram(printed(name) + printed(`LIB-${id.toUpperCase()}`), id);
        const operator = loadFile(id, writeFiles([file], id));
        expect([operator.run(), operator.error]).toEqual(["prompt", null]);
        expect(squeezed(operator.machine.screenText())).toMatch(answer);
        expect(squeezed(operator.printed)).toMatch(answer);
      });
    },
    [shared("book/printed")],
  );

  describeWithRoms(id, `${id}: with its real ROMs`, () => {
    if (id in TIMED_LOOPS) {
      test("the timed loop agrees with other emulators within 0.25%", () => {
        const [zero, read, count] = TIMED_LOOPS[id];
        const operator = aboutToRun(id, `10 ${zero}\n${LOOP}\n30 PRINT ${read}`);
        operator.run();
        expect(Math.abs(Number(operator.printed) / count - 1)).toBeLessThan(0.0025);
      });
    }

    test("SAVE needs no set-up, and the file that it makes verifies and loads", () => {
      const listing = '10 REM KEEP ME\n20 PRINT "SAFE";6*7\n';
      const saver = switchOn(id).typeListing(listing).enter(SAVE[id]);
      expect([saver.run(), saver.error]).toEqual(["prompt", null]);
      const bytes = writeTape(saver.machine.recorder.tape, id);

      saver.machine.deck.insert(readTape({ name: "tape", bytes }, { machine: id }).tape);
      expect([saver.enter(VERIFY[id]).run(), saver.error]).toEqual(["prompt", null]);
      expect(saver.machine.deck.pulse).toBeGreaterThan(0);

      const loader = loadFile(id, bytes, { start: false });
      loader.run();
      expect(loader.machine.basic.program()).toEqual(DIALECTS[id].tokenise(listing));
      loader.enter("RUN").run();
      expect(squeezed(loader.printed)).toBe("SAFE42");
    });
  });
}
