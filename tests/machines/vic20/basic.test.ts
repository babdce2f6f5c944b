import { expect, test } from "vitest";
import { VIC20_KEYBOARD } from "../../../machines/vic20/keyboard.ts";
import { EXPANSIONS } from "../../../machines/vic20/ram-cartridges.ts";
import { basicSpan } from "../../../machines/vic20/expansion.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { COMMODORE, programAt } from "../../../tapes/cassette/encodings/commodore.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { assemble } from "../../support/asm6502.ts";
import { aboutToRun, switchOn } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";

const { tokenise } = DIALECTS.vic20;

function ran(listing: string, keys = "") {
  const operator = aboutToRun("vic20", listing).type(keys);
  return Object.assign(operator, { stopped: operator.run(60) });
}

function loaded(files, expansion = "none", start = true) {
  const operator = switchOn("vic20", { options: { expansion } }).load(COMMODORE.encode(files), files, { start });
  expect(operator.run(60)).toBe("prompt");
  return operator;
}

test("the 66 keys each have a switch and a place of their own", () => {
  const { keys } = VIC20_KEYBOARD;
  expect(new Set(keys.map(({ line, bit }) => 8 * line + bit)).size).toBe(66);
  const overlap = (one, other) => one !== other && one.y === other.y && one.x <= other.x && other.x < one.x + one.width;
  expect(keys.filter((one) => keys.some((other) => overlap(one, other)))).toEqual([]);
});

describeWithRoms("vic20", "the VIC-20's BASIC", () => {
  test.each(Object.keys(EXPANSIONS))(
    "with %s it has the RAM that we expect, and runs what is installed",
    (expansion) => {
      const operator = aboutToRun("vic20", "10 GOTO 30\n20 STOP\n30 PRINT PEEK(55)+256*PEEK(56)", {
        options: { expansion },
      });
      operator.run();
      const found = { start: operator.machine.basic.programOrigin(), end: Number(operator.printed) };
      expect(found).toEqual(basicSpan(EXPANSIONS[expansion]));
    },
  );

  test("installing leaves the program and its pointers as LOAD does, and refuses what will not fit", () => {
    const program = tokenise('10 PRINT "A"\n20 GOTO 10');
    const installer = switchOn("vic20", { options: { expansion: "3k" } }).install(program);
    installer.run();
    const [ours, roms] = [installer, loaded([programAt(0x1001, "A", program)], "3k", false)].map(({ machine }) => [
      machine.basic.program(),
      machine.basic.bytes(0x2b, 10),
    ]);
    expect(ours).toEqual(roms);
    expect(() => installer.machine.basic.install(new Uint8Array(7000))).toThrow(InputError);
  });

  test("every code that has keys reaches a program as itself", () => {
    const operator = aboutToRun("vic20", '10 GET A$:IF A$="" THEN 10\n20 PRINT ASC(A$);:GOTO 10');
    const codes = Array.from({ length: 0xff }, (_, code) => code).filter((code) =>
      operator.machine.basic.chordsFor(code),
    );
    expect(codes.length).toBe(156);
    operator.type(codes).run();
    expect(operator.printed.trim().split(/ +/).map(Number)).toEqual(codes);
  });

  test("the edit line gives back what was typed, across rows and with control codes in quotes", () => {
    const operator = switchOn("vic20");
    const codes = DIALECTS.vic20.typedCodes('10 PRINT "{clr}{red}{down}{CBM-A}{SHIFT-S}£";π;"LONGER THAN A ROW" ');
    operator.run();
    codes.forEach((code) => operator.liveKeys.press("test", code));
    operator.run();
    expect(operator.machine.basic.editLine()).toEqual(codes);
  });

  test("what is printed leaves out the echo and the report, and follows the character set", () => {
    const { printed, error } = ran('10 INPUT "WHO";N$:PRINT CHR$(14)"{SHIFT-H}I "N$;TAB(8)1\n20 STOP', "AL\n");
    expect([printed, error]).toEqual(["WHO? \nHi al    1 \n", null]);
  });

  test("an error has its line, unless it was in a direct command", () => {
    const operator = ran("10 PRINT\n300 NEXT");
    expect(operator.error).toEqual({ message: "NEXT WITHOUT FOR ERROR", line: 300 });
    expect(operator.machine.basic.currentLine()).toBeUndefined();
    operator.enter('LOAD "X",8').run();
    expect(operator.error).toEqual({ message: "DEVICE NOT PRESENT ERROR", line: null });
  });

  test("WAIT on the key queue counts as input, and a poll that watches the clock does not", () => {
    expect(ran("10 WAIT 198,1").stopped).toBe("input");
    expect(ran("10 WAIT 198,1:GET A$:PRINT A$", "K").printed).toBe("K\n");
    expect(ran('10 GET A$:IF A$="" AND TI<300 THEN 10').stopped).toBe("prompt");
  });

  test("variables of every type are read, and nonsense does no harm", () => {
    const { machine } = ran('10 AB=-1/8:C%=-300:D$="X"+"Y":DEF FNF(AB)=1:DIM E$(1),F(1,2):E$(1)="Z":F(1,0)=1E20');
    expect(machine.basic.variables()).toEqual([
      { name: "AB", value: -0.125 },
      { name: "C%", value: -300 },
      { name: "D$", value: "XY" },
      { name: "E$(1)", value: ["", "Z"] },
      { name: "F(1,2)", value: [0, 1e20, 0, 0, 0, 0] },
    ]);
    [0, 0xff, 0, 0xc0, 0xff, 0xff].forEach((byte, index) => machine.poke(0x2d + index, byte));
    expect(() => machine.basic.variables()).not.toThrow();
  });

  test("machine code loads where it was saved and is called, unless it brings a BASIC program to run", () => {
    const routine = programAt(0x1c00, "CODE", assemble("lda #65 | jmp $ffd2", 0x1c00).bytes);
    expect(loaded([routine]).printed).toBe("A");
    expect(loaded([programAt(0x1000, "BOTH", Uint8Array.of(0, ...tokenise('10 PRINT "B"')))]).printed).toBe("B\n");
  });

  test("STOP with RESTORE breaks into a machine-code loop", () => {
    const operator = aboutToRun("vic20", "10 POKE 828,76:POKE 829,60:POKE 830,3:SYS 828");
    expect(operator.run(2)).toBe("time");
    for (const key of ["STOP", "RESTORE"]) {
      operator.machine.keys.press([key]);
      operator.advance(0.1);
    }
    operator.machine.keys.releaseAll();
    expect(operator.run(2)).toBe("prompt");
  });
});
