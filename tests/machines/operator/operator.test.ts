import { expect, test } from "vitest";
import { guide, isStored } from "../../../machines/operator/guide.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { aboutToRun, squeezed, switchOn } from "../../support/operator.ts";
import { describeWithRoms, realRoms } from "../../support/roms.ts";

/** Looks for a key and goes on. */
const POLL = {
  spectrum: "LET K$=INKEY$",
  bbc: "K$=INKEY$(0)",
  electron: "K$=INKEY$(0)",
  vic20: "GET K$",
  dragon: "K$=INKEY$",
};

function tap(operator, text) {
  for (const character of text) {
    operator.liveKeys.press(character, character);
    operator.liveKeys.release(character);
  }
}

for (const id of MACHINE_IDS) {
  describeWithRoms(id, `${id}: the operator`, () => {
    test("answers INPUT, and stops when the keys run out", () => {
      const operator = aboutToRun(id, '10 INPUT A\n20 PRINT "GOT";A*2\n30 GOTO 10').type("21\n100\n");
      expect(operator.run()).toBe("input");
      expect(squeezed(operator.printed).replaceAll("?", "")).toBe("GOT42GOT200");
      expect(operator.machine.basic.currentLine()).toBe(10);
      expect(operator.machine.basic.variables().map(({ name, value }) => [name.toUpperCase(), value])).toContainEqual([
        "A",
        100,
      ]);
    });

    test("gives a polling loop each key once, and sees that it then only waits", () => {
      const operator = aboutToRun(id, `10 ${POLL[id]}:IF K$="" THEN GOTO 10\n20 PRINT K$;:GOTO 10`).type("AABC1");
      expect([operator.run(), operator.printed]).toEqual(["input", "AABC1"]);
    });

    test("lets a game that polls as it plays run on", () => {
      const operator = aboutToRun(id, `5 LET N=0\n10 LET N=N+1:${POLL[id]}:PRINT K$;:GOTO 10`).type("XY");
      expect([operator.run(8), operator.printed]).toEqual(["time", "XY"]);
    });

    test("reports an error with its line, and STOP as none", () => {
      const failing = aboutToRun(id, '10 PRINT "A"\n120 RETURN');
      expect([failing.run(), failing.error.line, squeezed(failing.printed)]).toEqual(["prompt", 120, "A"]);
      expect(squeezed(failing.machine.screenText())).toContain(squeezed(failing.error.message).slice(0, 3));
      const stopping = aboutToRun(id, "10 STOP");
      expect([stopping.run(), stopping.error]).toEqual(["prompt", null]);
    });

    test("keeps all that scrolls away", () => {
      const operator = aboutToRun(id, "10 FOR I=101 TO 160:PRINT I:NEXT I");
      expect(operator.run()).toBe("prompt");
      expect(squeezed(operator.printed)).toBe(Array.from({ length: 60 }, (_, index) => 101 + index).join(""));
    });

    test("loses none of a person's keys, however fast they come", () => {
      const operator = switchOn(id);
      tap(operator, '10 print "SEEN";1100+22\nrun\n');
      operator.run();
      expect(squeezed(operator.machine.screenText())).toContain("SEEN1122");
      expect(operator.machine.keys.pressed).toEqual([]);
    });

    test("guides a person through a line, and out of a slip", () => {
      const line = '10 IF A<>2 THEN PRINT "HI";INT(3)';
      const operator = switchOn(id);
      const press = (chord) => {
        operator.liveKeys.press("finger", chord);
        operator.liveKeys.release("finger");
        operator.run();
      };
      operator.run();
      tap(operator, "17");
      operator.run();
      expect(guide(operator.machine, line)).toMatchObject({ done: 1, slips: 1 });
      for (let presses = 0; presses < 60 && !isStored(operator.machine, line); presses++) {
        press(guide(operator.machine, line).chords[0]);
      }
      expect(operator.machine.basic.program()).toEqual(DIALECTS[id].tokenise(line));
    });

    test("loads and answers a program by timing alone when it does not know the ROM", () => {
      const roms = Object.fromEntries(Object.entries(realRoms(id)).map(([role, { bytes }]) => [role, { bytes }]));
      const { file } = prepareProgram('10 INPUT A\n20 PRINT "GOT";A*2', id);
      const operator = switchOn(id, { roms })
        .load(ENCODINGS[id].encode([file]), [file])
        .type("21\n");
      expect(operator.run()).toBe("prompt");
      expect(squeezed(operator.machine.screenText())).toContain("GOT42");
      expect(squeezed(operator.printed)).toContain("GOT42");
    });

    test("refuses a character that the keyboard lacks, and carries on unharmed", () => {
      const operator = aboutToRun(id, "10 INPUT A$:PRINT LEN(A$)").type("é");
      expect(() => operator.run()).toThrow(/"é" cannot be typed/);
      expect([operator.type("AB\n").run(), squeezed(operator.printed).slice(-1)]).toEqual(["prompt", "2"]);
    });
  });
}
