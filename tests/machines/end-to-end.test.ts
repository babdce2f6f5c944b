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

for (const [id, model, count] of [
  ["vic20", "ntsc", 2094],
  ["dragon", "coco", 2590],
] as const) {
  const config = { machine: id, options: { model } };
  describeWithRoms(config, `${id} ${model}: with its real ROMs`, () => {
    test("the timed loop agrees with MAME within 0.25%", () => {
      const [zero, read] = TIMED_LOOPS[id];
      const operator = aboutToRun(config, `10 ${zero}\n${LOOP}\n30 PRINT ${read}`);
      operator.run();
      expect(Math.abs(Number(operator.printed) / count - 1)).toBeLessThan(0.0025);
    });

    test("a WAV file that was made for it loads", () => {
      const { file } = prepareProgram("10 LET A=6:PRINT A*7", config);
      const { tape, files } = readTape({ name: "tape", bytes: writeFiles([file], config, "wav") }, { machine: id });
      const operator = switchOn(config).load(tape, files);
      expect([operator.run(60), operator.printed.trim()]).toEqual(["prompt", "42"]);
    });
  });
}

test("sound for an NTSC VIC-20 is slower by the ratio of the clocks, and its .tap file is the same", () => {
  const { file } = prepareProgram("10 REM", "vic20");
  const both = (format) =>
    ["pal", "ntsc"].map((model) => writeFiles([file], { machine: "vic20", options: { model } }, format));
  const [[palWav, ntscWav], [palTap, ntscTap]] = [both("wav"), both("tap")];
  expect(ntscWav.length / palWav.length).toBeCloseTo(1.084, 2);
  expect(Buffer.compare(ntscTap, palTap)).toBe(0);
});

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
