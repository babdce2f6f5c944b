import { expect, test } from "vitest";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { switchOn } from "../../support/operator.ts";
import { listen, pitchOf } from "../../support/probes.ts";
import { describeWithRoms } from "../../support/roms.ts";

for (const [name, model, command] of [
  ["Dragon 32 BASIC", "32", ""],
  ["Dragon 64 BASIC", "64", ""],
  ["Dragon 64 BASIC in 64K mode", "64", "EXEC"],
  ["Extended Color BASIC", "coco", ""],
]) {
  const config = { machine: "dragon", options: { model } } as const;
  describeWithRoms(config, name, () => testBasic(config, command));
}

function testBasic(config, command: string) {
  const dialect = dialectFor(config);

  function atPrompt(settings = {}) {
    const operator = switchOn(config, settings).enter(command);
    expect(operator.run(10)).toBe("prompt");
    return operator;
  }

  const aboutToRun = (listing: string, settings = {}) =>
    atPrompt(settings).install(dialect.tokenise(listing)).enter("RUN");

  function load(file) {
    const operator = atPrompt().load(ENCODINGS.dragon.encode([file]), [file]);
    expect(operator.run(400)).toBe("prompt");
    return operator;
  }

  test("what a program prints is heard, without the prompt, the echo or the report", () => {
    const operator = aboutToRun(
      '10 CLS:INPUT "N";N:PRINT @64,N*2\n20 K$=INKEY$:IF K$="" THEN 20\n30 PRINT K$;:I=I+1:IF I<3 THEN 20\n40 ?1/0',
    );
    operator.type("44\nAAB").run(10);
    expect(operator.printed).toBe("\nN? \n\n 88 \nAAB");
    expect(operator.error).toEqual({ message: "?/0 ERROR", line: 40 });
  });

  test("the errors of Extended BASIC are named", () => {
    const operator = aboutToRun("10 PRINT FNA(1)");
    operator.run(5);
    expect([operator.printed, operator.error]).toEqual(["", { message: "?UF ERROR", line: 10 }]);
  });

  test("what is saved can be read back", () => {
    const operator = atPrompt().typeListing("10 FOR I=1 TO 2:PSET(I,1):NEXT").enter('CSAVE "A"');
    operator.run(30);
    const [file] = ENCODINGS.dragon.decode(operator.machine.recorder.tape);
    expect(dialect.list(file.data).trim()).toBe("10 FOR I=1 TO 2:PSET(I,1):NEXT");
  });

  test("every character that the editor takes can be typed, and the case lock is left alone", () => {
    const text = String.fromCharCode(...Array.from({ length: 0x7b - 0x20 }, (_, index) => 0x20 + index));
    const line = `10 REM${text.replace("`", "")}AA88`;
    const operator = atPrompt().typeListing(line);
    operator.run(30);
    expect(operator.machine.basic.program()).toEqual(dialect.tokenise(line));
    expect(operator.machine.basic.chordsFor(0x41)).toEqual([["A"]]);
  });

  test("the edit line follows typing and deleting", () => {
    const operator = atPrompt();
    operator.run(5);
    for (const stroke of "10 AB\bC") {
      operator.liveKeys.press("host", stroke);
      operator.liveKeys.release("host");
    }
    operator.run(5);
    expect(String.fromCharCode(...operator.machine.basic.editLine())).toBe("10 AC");
  });

  test("numbers, strings and arrays are read, and functions are not", () => {
    const operator = aboutToRun('10 DIM H(2,1),N$(1):DEF FNA(X)=1:AB=-1/3:H(2,0)=1E9:N$(1)="HI":Z$="Q"+"R"');
    operator.run(5);
    expect(operator.machine.basic.variables()).toEqual([
      { name: "X", value: 0 },
      { name: "AB", value: -0.333333333 },
      { name: "Z$", value: "QR" },
      { name: "H(2,1)", value: [0, 0, 1e9, 0, 0, 0] },
      { name: "N$(1)", value: ["", "HI"] },
    ]);
  });

  test("an installed program is linked afresh, and its DATA is found", () => {
    const operator = atPrompt().install(dialect.tokenise("10 GOTO 30\n20 DATA 7\n30 READ A", 0x601));
    operator.enter("GOTO 10").run(5);
    expect(operator.machine.basic.variables()).toEqual([{ name: "A", value: 7 }]);
    expect(operator.machine.basic.currentLine()).toBeUndefined();
  });

  test("a program saved as text loads and runs, and loading records nothing", () => {
    const operator = load({ name: "A", kind: "text", data: new TextEncoder().encode("\r10 PRINT 6*7\r") });
    expect([operator.printed, operator.machine.recorder.length]).toEqual([" 42 \n", 0]);
  });

  test("machine code loads and runs", () => {
    // INC $7000, RTS
    const data = Uint8Array.of(0x7c, 0x70, 0x00, 0x39);
    const operator = load({ name: "M", kind: "code", data, loadAddress: 0x6000, startAddress: 0x6000 });
    expect(operator.machine.peek(0x7000)).toBe(1);
  });

  test("a program too large to sit beside four graphics pages makes room for itself", () => {
    const filler = Array.from({ length: 105 }, (_, line) => `${line + 1} REM${"X".repeat(235)}`);
    const operator = load({ name: "B", kind: "basic", data: dialect.tokenise(`${filler.join("\n")}\n999 ?1`) });
    expect([operator.printed, operator.error]).toEqual([" 1 \n", null]);
  });

  test("JOYSTK reads the joystick", () => {
    const operator = aboutToRun("10 PRINT JOYSTK(0);JOYSTK(1)");
    operator.machine.moveJoystick({ x: -1, y: 1, fire: false });
    operator.run(5);
    expect(operator.printed).toBe(" 0  63 \n");
  });

  test("the reset button keeps the program", () => {
    const operator = aboutToRun("10 GOTO 10");
    operator.run(0.5);
    operator.machine.reset();
    expect(operator.enter("LIST").run(5)).toBe("prompt");
    expect(operator.printed).toBe("10 GOTO 10\n");
  });

  test("SOUND 89 is middle C to within a semitone", () => {
    const operator = aboutToRun("10 SOUND 89,50", { output: true });
    operator.run(0.5);
    expect(Math.abs(12 * Math.log2(pitchOf(listen(operator.machine, 0.5)) / 261.63))).toBeLessThan(1);
  });
}
