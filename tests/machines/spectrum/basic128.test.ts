import { expect, test } from "vitest";
import { guide, isStored } from "../../../machines/operator/guide.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { aboutToRun, switchOn } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { spectrumOf } from "./rig.ts";

const THE_128K = spectrumOf("128k");
const { list, tokenise, typedCodes } = dialectFor(THE_128K);
const [DOWN, EDIT] = ["6", "1"].map((key) => ["CAPS SHIFT", key]);

function press(operator, strokes) {
  for (const stroke of strokes) {
    operator.liveKeys.press("key", stroke);
    operator.liveKeys.release("key");
  }
  operator.run();
  return operator;
}

const outcome = (operator) => [operator.run(), operator.printed, operator.error];

for (const config of [THE_128K, spectrumOf("plus2")]) {
  describeWithRoms(config, config.options.model, () => {
    test("it boots to its menu, and a listing is typed, run and answered", () => {
      const operator = switchOn(config);
      expect([operator.run(), operator.machine.screenText().join()]).toEqual([
        "prompt",
        expect.stringContaining("128 BASIC"),
      ]);
      operator.typeListing('10 INPUT "N";n:PRINT n*2;CHR$ 164\n20 GO SUB 30\n30 PRINT 1/0').enter("RUN").type("21\n");
      expect(outcome(operator)).toEqual(["prompt", "N42 PLAY \n", { message: "Number too big", line: 30 }]);
      expect(operator.machine.basic.variables()).toEqual([{ name: "n", value: 21 }]);
      expect([operator.machine.basic.editLine(), operator.machine.basic.currentLine()]).toEqual([[], undefined]);
    });

    test("PLAY sounds, is not taken for waiting, and has its own reports", () => {
      const operator = aboutToRun(config, '10 FOR i=1 TO 9:PLAY "T240N3c":IF INKEY$="" THEN NEXT i\n20 PLAY "O99c"');
      expect(outcome(operator)).toEqual(["prompt", "", { message: "Out of range", line: 20 }]);
      expect(operator.machine.ay.registers[0]).toBeGreaterThan(0);
    });

    test("what it SAVEs, it loads", () => {
      const saver = aboutToRun(config, '10 PRINT "A":IF PEEK 50000=0 THEN SAVE "p" LINE 20\n20 PRINT "B"');
      expect(outcome(saver)).toEqual(["prompt", "A\nB\n", null]);
      const { tape } = saver.machine.recorder;
      expect(outcome(switchOn(config).load(tape, ENCODINGS.spectrum.decode(tape)))).toEqual(["prompt", "B\n", null]);
    });
  });
}

test("every keyword is spelled so that the editor finds it, and nothing else is changed", () => {
  const listing = [
    '10 DEF FN f(x,a$)=x*PI+VAL a$<=CODE INKEY$ AND NOT x<>1 OR RND>=BIN 10:REM to  be: "x',
    '20 IF t THEN FOR o=t TO s STEP p:GO TO go:OPEN #4,"s":CLOSE #4',
    '30 PRINT AT 1,2;"go to \\a\\:. £";TAB 3;VAL$ a$;SCREEN$ (1,2);#1;a>b:PLAY a$,"c":SPECTRUM',
    '40 IF a<b THEN SAVE !"x" LINE 10:LET total=IN 1+INT LN e',
  ].join("\n");
  const operator = switchOn(THE_128K).enter("POKE 23658,8").typeListing(listing);
  operator.run();
  // The ROM would store a>b: as ab>: without that space.
  expect(list(operator.machine.basic.program())).toBe(list(tokenise(listing)).replace("a>b", "a>\\{0x20}b"));
});

test("a line of many rows is typed whole", () => {
  const listing = `10 PRINT "${"0123456789".repeat(12)}"\n20 STOP`;
  const operator = switchOn(THE_128K).typeListing(listing);
  operator.run();
  expect(operator.machine.basic.program()).toEqual(tokenise(listing));
});

test.each([
  ["10 PRINT 1\n20 PRINT (1", /refused line 20/],
  ['10 PRINT "\\{16}\\{2}"', /line 10: code 16 cannot be typed/],
  ['10 PRINT "\\{245}"', /line 10: .*PRINT.* cannot be typed/],
])("%j is refused", (listing, message) => {
  expect(() => switchOn(THE_128K).typeListing(listing).run()).toThrow(message);
});

test("a person who types at the menu is taken into 128 BASIC, and spells keywords out", () => {
  const operator = press(switchOn(THE_128K), '10 print "a b";sin x');
  expect(operator.machine.basic.editLine()).toEqual(typedCodes('10 PRINT "a b";SIN x'));
  expect(list(press(operator, "\n").machine.basic.program())).toBe('10 PRINT "a b";SIN x\n');
});

test.each([
  ["the main menu's last choice", [DOWN, DOWN, DOWN, DOWN]],
  ["the editor's menu", [DOWN, "\n", EDIT, DOWN]],
  ["48 BASIC", [DOWN, DOWN, DOWN, "\n"]],
])("a command is entered from %s", (_, strokes) => {
  expect(outcome(press(switchOn(THE_128K), strokes).enter("PRINT 6*7"))).toEqual(["prompt", "42\n", null]);
});

test("SPECTRUM leaves for 48 BASIC, where keywords are keys again", () => {
  const operator = switchOn(THE_128K).enter("10 PRINT 5").enter("SPECTRUM").enter("RUN");
  expect([...outcome(operator), operator.machine.paging]).toEqual(["prompt", "5\n", null, 0x30]);
});

test("a lesson leads from the menu to a stored line, and counts slips", () => {
  const line = "10 IF a>b+1 THEN GO TO 5";
  const operator = switchOn(THE_128K);
  const { machine } = operator;
  operator.run();
  const slips = [];
  for (let key = 0; key < 60 && !isStored(machine, line); key++) {
    const guidance = guide(machine, line);
    slips.push(guidance.slips);
    press(operator, key === 12 ? "z" : guidance.chords.slice(0, 1));
  }
  expect([isStored(machine, line), slips.filter(Boolean)]).toEqual([true, [1]]);
});

test("a lesson takes keywords in either case, with the spaces that a listing shows", () => {
  const { machine } = press(switchOn(THE_128K), "10 PRINT Chr$ 1: GOTO");
  expect(guide(machine, "10 PRINT CHR$ 1:GO TO 5")).toMatchObject({ slips: 0, chords: [["5"]] });
});

test("the screen's text follows the second screen", () => {
  const operator = aboutToRun(THE_128K, '10 PRINT "ONE"');
  operator.run();
  const { machine } = operator;
  machine.setPaging(0x0f);
  expect(machine.screenText()[0]).toBe("");
  for (let line = 0; line < 8; line++) machine.poke(0xc000 + 0x100 * line, machine.peek(0x4002 + 0x100 * line));
  expect(machine.screenText()[0]).toBe("E");
});

test.each([
  ["16k", 8_400, 9_000],
  ["128k", 41_200, 41_700],
])("the %s takes a program of %i bytes, and refuses one of %i", (model, fits, tooBig) => {
  const filler = (bytes) =>
    Array.from({ length: bytes / 100 }, (_, line) => `${line + 1} REM ${"x".repeat(94)}`).join("\n");
  const running = (bytes) => aboutToRun(spectrumOf(model), `${filler(bytes)}\n999 PRINT 7`);
  expect(outcome(running(fits))).toEqual(["prompt", "7\n", null]);
  expect(() => running(tooBig).run()).toThrow(/has room for/);
});

test("a program that starts itself can be loaded without being started, and code is loaded and called", () => {
  const loading = (file, settings?) => switchOn(THE_128K).load(ENCODINGS.spectrum.encode([file]), [file], settings);
  const file = { ...prepareProgram('10 PRINT "GO"', THE_128K).file, autostartLine: 10 };
  const loaded = loading(file, { start: false });
  expect([...outcome(loaded), loaded.machine.basic.program()]).toEqual(["prompt", "", null, file.data]);
  // LD A,42; LD (50000),A; RET
  const called = loading({
    name: "c",
    kind: "code",
    loadAddress: 40_000,
    data: Uint8Array.of(0x3e, 42, 0x32, 0x50, 0xc3, 0xc9),
  });
  expect([called.run(), called.machine.memory[50_000]]).toEqual(["prompt", 42]);
});
