import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { acornEncoding } from "../../../tapes/cassette/encodings/acorn.ts";
import { assemble } from "../../support/asm6502.ts";
import { aboutToRun, switchOn } from "../../support/operator.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { bbcRunning } from "../bbc/firmware.ts";

const FILES = {
  "mos-1.20": "os12",
  "mos-0.10": "os01",
  "electron-mos-1.00": "electron-os100",
  "basic-1": "basic1",
  "basic-2": "basic2",
};
const pathOf = (revision: string) => outside(`roms/${FILES[revision]}.rom`);
const romOf = (revision: string) => ({ bytes: readBytes(pathOf(revision)), revision });

const PAIRINGS = [
  ["bbc", "mos-1.20", "basic-2"],
  ["bbc", "mos-1.20", "basic-1"],
  ["bbc", "mos-0.10", "basic-1"],
  ["electron", "electron-mos-1.00", "basic-2"],
] as const;

const PRINTABLE = Array.from({ length: 94 }, (_, index) => DIALECTS.bbc.characterOf(33 + index)).join("");

for (const [id, os, basic] of PAIRINGS) {
  describeWith([pathOf(os), pathOf(basic)], `${os} with ${basic}`, () => {
    const roms = { os: romOf(os), basic: romOf(basic) };
    const running = (listing: string) => aboutToRun(id, listing, { roms });
    const ended = (listing: string) => {
      const operator = running(listing);
      return { stopped: operator.run(10), error: operator.error, printed: operator.printed };
    };

    test("types every character, and leaves caps lock on", () => {
      const operator = switchOn(id, { roms }).typeListing(`10 REM ${PRINTABLE.replace("{", "{$7b}")}`);
      operator.run(30);
      expect([...operator.machine.basic.program().subarray(7, -2)]).toEqual([...PRINTABLE].map(DIALECTS.bbc.codeOf));
      expect(operator.machine.litLamps()).toEqual(["caps lock"]);
    });

    test("tells input from polling, and reports what is printed but not what is typed", () => {
      const operator = running(
        '10 INPUT "Name",A$\n20 REPEAT K$=INKEY$(0):UNTIL K$<>""\n30 VDU 17,65:PRINT TAB(3,3)A$;K$',
      );
      const { basic } = operator.machine;
      expect([operator.run(10), basic.currentLine()]).toEqual(["input", 10]);
      expect([operator.type("AL\n").run(10), basic.currentLine()]).toEqual(["input", 20]);
      expect([operator.type("!").run(10), basic.currentLine()]).toEqual(["prompt", undefined]);
      expect(operator.printed).toBe("Name?\n\nAL!\n");
    });

    test("sits out a pause that is made with INKEY", () => {
      expect(ended("10 PRINT ;INKEY(200)")).toEqual({ stopped: "prompt", error: null, printed: "-1\n" });
    });

    test("reports errors in the ROM's words, but not STOP or one that is trapped", () => {
      expect(ended("10 PRINT ;1\n20 NEXT")).toMatchObject({ error: { message: "No FOR", line: 20 }, printed: "1\n" });
      expect(ended("10 STOP")).toMatchObject({ error: null, printed: "" });
      expect(ended("10 ON ERROR PRINT ;ERR:END\n20 A=1/0")).toMatchObject({ error: null, printed: "18\n" });
      expect(ended("10 ?(PAGE+3)=0:END").error).toEqual({ message: "Bad program", line: null });
      const direct = switchOn(id, { roms }).enter("A=B");
      direct.run(5);
      expect(direct.error).toEqual({ message: "No such variable", line: null });
    });

    test("shows the line that is being typed", () => {
      const operator = switchOn(id, { roms });
      operator.run(5);
      for (const key of "PRX\bI") operator.liveKeys.press(key, key);
      operator.liveKeys.releaseAll();
      operator.run(5);
      expect(String.fromCharCode(...operator.machine.basic.editLine())).toBe("PRI");
    });

    test("saves a program and loads it again", () => {
      const saver = running("10 PRINT ;6*7").enter('SAVE "SUM"');
      saver.run(30);
      const { tape } = saver.machine.recorder;
      const files = acornEncoding(1200).decode(tape);
      expect(files).toMatchObject([{ name: "SUM", data: saver.machine.basic.program(), damage: [] }]);
      const loader = switchOn(id, { roms }).load(tape, files);
      expect([loader.run(30), loader.printed]).toEqual(["prompt", "42\n"]);
    });

    test("loads and starts machine code", () => {
      const { bytes } = assemble("rts | lda #42 | sta $70 | rts", 0x2000);
      const file: TapeFile = { name: "MC", kind: "code", data: bytes, loadAddress: 0x2000, startAddress: 0x2001 };
      const operator = switchOn(id, { roms }).load(acornEncoding(1200).encode([file]), [file]);
      expect([operator.run(20), operator.machine.peek(0x70)]).toEqual(["prompt", 42]);
    });

    test("reads a scrolled screen", () => {
      const operator = running('10 MODE 4:FOR I=1 TO 40:PRINT "ROW ";I:NEXT');
      operator.run(10);
      expect(operator.machine.screenText().slice(-3)).toEqual(["ROW 39", "ROW 40", ">"]);
    });
  });
}

describeWithRoms("bbc", "BBC BASIC", () => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7])("has its screen read in mode %i, whatever the colours", (mode) => {
    const operator = aboutToRun(
      "bbc",
      `10 MODE ${mode}:FOR C=33 TO 126:COLOUR C AND 15:COLOUR 129+(C AND 15):VDU C:NEXT
       20 VDU 23,224,1,2,3,4,5,6,7,8,32,145,224:A=GET`,
    );
    operator.run(10);
    const rows = operator.machine.screenText();
    expect(rows).toHaveLength([32, 32, 32, 25, 32, 32, 25, 25][mode]);
    expect(rows.join("").replace(/ .*▒/, " ▒")).toBe(`${PRINTABLE} ▒`);
  });

  test("has its variables read", () => {
    const operator = aboutToRun("bbc", '10 DIM H(2),N$(1,1):H(1)=-1.5:N$(1,0)="x":B%=-70000:half=0.1:n%=3:A$="£5"');
    operator.run(10);
    expect(operator.machine.basic.variables()).toEqual([
      { name: "B%", value: -70000 },
      { name: "A$", value: "£5" },
      { name: "H(2)", value: [0, -1.5, 0] },
      { name: "N$(1,1)", value: ["", "", "x", ""] },
      { name: "half", value: 0.1 },
      { name: "n%", value: 3 },
    ]);
  });

  test("loads at 300 baud", () => {
    const file: TapeFile = { name: "SLOW", kind: "basic", data: DIALECTS.bbc.tokenise("10 PRINT ;300") };
    const operator = switchOn("bbc")
      .enter("*TAPE 3")
      .load(acornEncoding(300).encode([file]), [file]);
    expect([operator.run(20), operator.printed]).toEqual(["prompt", "300\n"]);
  });

  test("types through shift lock, and leaves it on", () => {
    const operator = aboutToRun("bbc", "10 INPUT A$:PRINT A$").type([["SHIFT LOCK"], ..."1!aB\n"]);
    operator.run(10);
    expect([operator.printed, operator.machine.litLamps()]).toEqual(["?\n1!aB\n", ["shift lock"]]);
  });

  test("takes Escape for no error", () => {
    const operator = aboutToRun("bbc", "10 INPUT A").type([["ESCAPE"]]);
    expect([operator.run(10), operator.error, operator.printed]).toEqual(["prompt", null, "?"]);
  });

  test("refuses a program that does not fit", () => {
    expect(() => switchOn("bbc").install(new Uint8Array(30_000)).run(5)).toThrow(/takes 30000 bytes.* 28160 free/);
  });

  test("explains MODE 7's brackets there, and not elsewhere", () => {
    const operator = switchOn("bbc");
    operator.run(5);
    expect([operator.machine.hintFor("["), operator.machine.hintFor("A")]).toEqual([
      expect.stringContaining("left arrow"),
      undefined,
    ]);
    operator.enter("MODE 6").run(5);
    expect(operator.machine.hintFor("[")).toBeUndefined();
  });
});

describe("whatever is in memory", () => {
  test("the variables, the program and the screen can be read", () => {
    const machine = bbcRunning("nop");
    const { basic, bus } = machine;
    // 40 columns by 25 rows, from &7000 and off the top of RAM.
    [63, 40, 49, 0x24, 30, 2, 25, 27, 1, 9, 0, 0, 0x0e, 0].forEach((value, register) => {
      machine.writeCycle(0xfe00, register);
      machine.writeCycle(0xfe01, value);
    });
    const property = fc.property(fc.uint8Array({ minLength: 61, maxLength: 61 }), (pattern) => {
      for (let address = 0; address < 0x8000; address++) bus.memory[address] = pattern[address % pattern.length];
      expect(JSON.stringify([basic.variables(), basic.currentLine()]).length).toBeLessThan(4_000_000);
      expect(basic.program().length).toBeLessThanOrEqual(0x8000);
      expect(machine.screenText()).toHaveLength(25);
    });
    fc.assert(property, { seed: 2, numRuns: 30 });
  });
});
