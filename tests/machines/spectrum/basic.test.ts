import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { aboutToRun, switchOn } from "../../support/operator.ts";

const { list, tokenise } = DIALECTS.spectrum;
const fileOf = (listing, more = {}) => ({ ...prepareProgram(listing, "spectrum").file, ...more });
const loading = (files, settings?) => switchOn("spectrum").load(ENCODINGS.spectrum.encode(files), files, settings);

test.each([
  ["10 FOR x=0 TO 24: BEEP 1,x", "10 FOR x=0 TO 24:BEEP 1,x"],
  ['10 print "go to";val$ a$;sin(x)<=pi: go to 10', '10 PRINT "go to";VAL$ a$;SIN (x)<=PI:GO TO 10'],
  ["10 if total and y then print at 1,2;ink 3;inkey$", "10 IF total AND y THEN PRINT AT 1,2;INK 3;INKEY$"],
  ["10 forx=1to2: gosub 5: rem go to x", "10 FOR x=1 TO 2:GO SUB 5:REM go to x"],
  ["10 pri\b\boke 1,2", "10 POKE 1,2"],
  ['10 j""', '10 LOAD ""'],
  ["10 fi=1 to 2: pi: ni", "10 FOR i=1 TO 2:PRINT i:NEXT i"],
  ["10 if: if$: if f then let step=2", "10 INPUT f:INPUT f$:IF f THEN LET step=2"],
  ["10 rand 1: randomise usr 0: randomize: cont", "10 RANDOMIZE 1:RANDOMIZE USR 0:RANDOMIZE :CONTINUE"],
  ['10 let len=3: let line=len*2+len "a": print len', '10 LET len=3:LET line=len*2+LEN "a":PRINT len'],
  ["10 if val >2 then print a$(2 to);pi*rnd", "10 IF val>2 THEN PRINT a$(2 TO );PI*RND"],
  ['10 def fn a(x)=x: open #4,"s": load ""code', '10 DEF FN a(x)=x:OPEN #4,"s":LOAD ""CODE'],
])("%s can be spelled out", (typed, meant) => {
  const operator = switchOn("spectrum");
  for (const character of `${typed}\n`) {
    operator.liveKeys.press(character, character);
    operator.liveKeys.release(character);
  }
  operator.run();
  expect(list(operator.machine.basic.program())).toBe(list(tokenise(meant)));
});

test("every character and graphic can be typed, with or without CAPS LOCK", () => {
  const codes = Array.from({ length: 0xa5 - 0x23 }, (_, index) => `\\{${0x23 + index}}`).join("");
  const listing = `10 PRINT "${codes}"\n20 REM aB`;
  const operator = switchOn("spectrum").enter("POKE 23658,8").typeListing(listing);
  operator.run();
  expect(operator.machine.basic.program()).toEqual(tokenise(listing));
});

test("colour controls are typed with their parameters", () => {
  const controls = [16, 2, 17, 6, 18, 1, 19, 1, 20, 1, 20, 0, 18, 0].map((code) => `\\{${code}}`).join("");
  const listing = `10 PRINT "\\a${controls}x"`;
  const operator = switchOn("spectrum").typeListing(listing);
  operator.run();
  expect(operator.machine.basic.program()).toEqual(tokenise(listing));
});

test("a line that the ROM refuses is named", () => {
  expect(() => switchOn("spectrum").typeListing("10 PRINT 1\n20 PRINT (1").run()).toThrow(/refused line 20/);
});

test("the screen reads as text, inverse and block graphics included", () => {
  const operator = aboutToRun("spectrum", '10 PRINT INVERSE 1;"Hi";INVERSE 0;" £©\\:.":PLOT 0,164');
  operator.run();
  expect(operator.machine.screenText().slice(0, 2)).toEqual(["Hi £©▙", "▒"]);
});

test("every kind of variable is read", () => {
  const operator = aboutToRun(
    "spectrum",
    '10 LET total=-2.5:DIM a(2):LET a(2)=-7:DIM b$(2,2):LET b$(1)="x":LET c$="hi":FOR i=3 TO 4',
  );
  operator.run();
  expect(Object.fromEntries(operator.machine.basic.variables().map(({ name, value }) => [name, value]))).toEqual({
    total: -2.5,
    "a(2)": [0, -7],
    "b$(2,2)": ["x ", "  "],
    c$: "hi",
    i: 3,
  });
});

test("a program that starts itself runs once, or not at all if it is only to be loaded", () => {
  const files = [fileOf('10 PRINT "NO"\n20 PRINT "GO"', { autostartLine: 20 })];
  const [started, loaded] = [loading(files), loading(files, { start: false })];
  started.run();
  loaded.run();
  expect([started.printed, loaded.printed]).toEqual(["GO\n", ""]);
  expect(loaded.machine.basic.program()).toEqual(files[0].data);
});

test("the tape waits while a program is busy, so that its next LOAD finds the next file", () => {
  const code = { name: "code", kind: "code", loadAddress: 40_000, data: Uint8Array.of(42) };
  const operator = loading([fileOf('10 PAUSE 1500:LOAD "" CODE:PRINT PEEK 40000'), code]);
  expect([operator.run(), operator.printed]).toEqual(["prompt", "42\n"]);
});

test("machine code is loaded where it belongs, and called", () => {
  // LD A,42; LD (50000),A; RET
  const operator = loading([
    { name: "code", kind: "code", loadAddress: 40_000, data: Uint8Array.of(0x3e, 42, 0x32, 0x50, 0xc3, 0xc9) },
  ]);
  expect([operator.run(), operator.machine.peek(50_000)]).toEqual(["prompt", 42]);
});
