import { expect, test } from "vitest";
import { Debugger } from "../../../machines/debugger/debugger.ts";
import { stillPicture } from "../../../machines/debugger/still-picture.ts";
import { Session } from "../../../machines/session/session.ts";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { nameOf } from "../../../tapes/common/config.ts";
import { squeezed } from "../../support/operator.ts";
import { outside, readBytes } from "../../support/outside.ts";
import { describeWithRoms, realRoms } from "../../support/roms.ts";
import { atPrompt, debugging, marked, sessionFor } from "./debugging.ts";

/** The second divisor should be 5. */
const SLIP = `10 DIM H(3):LET SCALE=0
20 FOR I=1 TO 3
30 READ N$,H(I)
40 NEXT I
50 FOR I=3 TO 1 STEP -1:GOSUB 100:NEXT I
60 STOP
100 IF I>0 THEN GOSUB 200
110 LET SCALE=SCALE+60/H(I):RETURN
200 LET K=I:RETURN
300 DATA "A,B",4,"C",0
310 DATA "D", 6`;

const [BBC, BASIC_1] = [{ machine: "bbc", options: {} }, outside("roms/basic1.rom")];
const withBasic1 = () => ({ ...realRoms(BBC), basic: { bytes: readBytes(BASIC_1), revision: "basic-1" } });

const where = (debug) => marked(debug.basic.statement)?.replace("GO SUB", "GOSUB");
const stacks = (debug) => debug.basic.frames.map(({ text, line }) => `${text} at ${line}`).sort();

function checkBasic(start) {
  test("lines, conditions and variables stop it, and steps go in, over, out and back", () => {
    const debug = start(SLIP);
    debug.breakpoints = [{ kind: "line", line: 30, condition: 'I=2 and N$="A,B"' }];
    expect(debug.run()).toBe("break");
    expect(where(debug)).toBe("30 READ N$,H(I)");
    expect(debug.basic.variables).toMatchObject({ SCALE: 0, I: 2, N$: "A,B" });
    expect(debug.basic.variables["H()"].slice(-3)).toEqual([4, 0, 0]);
    expect(marked(debug.basic.nextData)).toBe('300 "C"');
    expect(stacks(debug)).toEqual(["FOR I TO 3 at 20"]);

    debug.breakpoints = [{ kind: "variable", name: "H()" }];
    debug.run();
    expect([where(debug), debug.basic.variables.I, debug.basic.nextData]).toEqual(["40 NEXT I", 3, undefined]);
    debug.breakpoints = [];
    const walk = (...steps) =>
      steps.map((step) => (step === "back" ? debug.stepBack() : debug.step(step), where(debug)));
    expect(walk("in", "in", "in", "in", "in")).toEqual([
      "50 FOR I=3 TO 1 STEP -1",
      "50 GOSUB 100",
      "100 IF I>0 THEN",
      "100 GOSUB 200",
      "200 LET K=I",
    ]);
    expect(stacks(debug)).toEqual(["FOR I TO 1 STEP -1 at 50", "GOSUB at 100", "GOSUB at 50"]);
    expect(walk("back", "over", "back", "out", "out")).toEqual([
      "100 GOSUB 200",
      "110 LET SCALE=SCALE+60/H(I)",
      "200 RETURN",
      "110 LET SCALE=SCALE+60/H(I)",
      "50 NEXT I",
    ]);
    expect(() => debug.step("out")).toThrow("no GOSUB or PROC");
  });

  test("after an error, a variable leads to the DATA item that set it, though the debugger came late", () => {
    const { session } = start(SLIP, false);
    session.run();
    session.advance(1.5);
    expect(session.operator.error.line).toBe(110);
    const debug = new Debugger(session);
    const runs = Object.fromEntries(debug.profile().map(({ line, runs }) => [line, runs]));
    expect(runs).toEqual({ 10: 1, 20: 1, 30: 3, 40: 3, 50: 1, 100: 2, 110: 2, 200: 2 });
    debug.stepBack();
    expect([where(debug), debug.basic.variables.I]).toEqual(["110 LET SCALE=SCALE+60/H(I)", 2]);
    // It was 0 before, too.
    const { statement, data } = debug.goToLastSet("H(2)");
    expect([marked(statement), marked(data), debug.basic.variables.I]).toEqual(["30 READ N$,H(I)", "300 0", 2]);
    expect(marked(debug.goToLastSet("I").statement)).toBe("40 NEXT I");
    expect(marked(debug.goToLastSet("N$").data)).toBe('300 "A,B"');
    expect(marked(debug.goToLastSet("H(2)").statement)).toBe("10 DIM H(3)");
    expect(() => debug.goToLastSet("K")).toThrow("K has not been set yet");
    expect(() => debug.stepBack()).toThrow("no statement was begun");
    expect(debug.run()).toBe("prompt");
    expect(session.operator.error.line).toBe(110);
  });

  test("values can be changed, and the program goes on with them", () => {
    const debug = start(`10 DIM G(2,3):LET A$="X":LET B$="Y":LET A=1:LET B=1:LET C=1
20 PRINT A$;B$;G(1,2);A*4;B;C+1:LET B$=B$+A$:PRINT B$`);
    debug.breakpoints = [{ kind: "line", line: 20 }];
    debug.run();
    const changes = { A$: "LONGER", B$: "", "G(1,2)": 77, A: -1.25, B: 100000, C: "-9" };
    for (const [name, value] of Object.entries(changes)) debug.setVariable(name, value);
    expect(() => debug.setVariable("A", "x")).toThrow("holds a number");
    expect(() => debug.setVariable("A", 1e99)).toThrow("too big");
    expect(() => debug.setVariable("G(9,9)", 1)).toThrow("has not been set");
    const first = debug.basic.interpreter.firstSubscript;
    expect(debug.basic.variables["G()"][1 - first][2 - first]).toBe(77);
    debug.run();
    expect(squeezed(debug.session.operator.printed)).toBe("LONGER77-5100000-8LONGER");
    expect(debug.goToLastSet("A").wasEdited).toBe(true);
  });

  test("the still picture has what was printed a moment ago", () => {
    const debug = start('10 REM\n20 PRINT "MMMMMMMMMMMMMMMMMMMM"\n30 GOTO 30');
    debug.breakpoints = [20, 30].map((line) => ({ kind: "line", line }));
    debug.run();
    const before = stillPicture(debug.session.operator).picture;
    debug.run();
    const after = stillPicture(debug.session.operator).picture;
    debug.breakpoints = [];
    debug.run(0.2);
    const differences = (one, other) => one.filter((pixel, at) => pixel !== other[at]).length;
    // Only a flashing cursor can differ.
    expect(differences(after, debug.session.machine.display.picture)).toBeLessThan(differences(after, before) / 4);
  });
}

const starter =
  (config, roms?) =>
  (listing, withDebugger = true) =>
    withDebugger ? debugging(config, listing, roms?.()) : { session: sessionFor(config, listing, roms?.()) };

/** The same, once a command has changed which BASIC is running. */
const after = (config, command) => {
  return (listing, withDebugger = true) => {
    const operator = atPrompt(config).enter(command);
    operator.run();
    const session = new Session(operator.install(dialectFor(config).tokenise(listing)).enter("RUN"));
    return withDebugger ? new Debugger(session) : { session };
  };
};

for (const config of EVERY_MODEL) {
  describeWithRoms(config, `${nameOf(config)}: debugging BASIC`, () => checkBasic(starter(config)));
}
describeWithRoms(BBC, "BASIC I: debugging BASIC", () => checkBasic(starter(BBC, withBasic1)), [BASIC_1]);
for (const [machine, model, command] of [
  ["spectrum", "128k", "SPECTRUM"],
  ["dragon", "64", "EXEC 48000"],
]) {
  const config = { machine, options: { model } };
  describeWithRoms(config, `${nameOf(config)} after ${command}: debugging BASIC`, () =>
    checkBasic(after(config, command)),
  );
}

const STRUCTURED = `10 A%=0:REPEAT
20 PROCouter(2,"x)")
30 total=1+FNtwice(3)
40 UNTIL TRUE:END
100 DEF PROCouter(n,s$)
110 LOCAL q:q=FNtwice(n)*2
120 ENDPROC
200 DEF FNtwice(v):FOR A%=1 TO 2:NEXT
210 :
220 =v*2`;

for (const [name, roms] of [
  ["II", undefined],
  ["I", withBasic1],
]) {
  const body = () =>
    test("calls are listed, stepped over and out of, and seen through", () => {
      const debug = starter(BBC, roms)(STRUCTURED);
      debug.breakpoints = [100, 210].map((line) => ({ kind: "line", line }));
      debug.run();
      expect([debug.basic.statement.line, debug.basic.variables]).toEqual([100, { "A%": 0, n: 2, s$: "x)" }]);
      debug.run();
      expect(stacks(debug)).toEqual(["FNtwice at 110", "PROCouter at 20", "REPEAT at 10"]);
      debug.breakpoints = [];
      debug.step("out");
      expect(where(debug)).toBe("120 ENDPROC");
      debug.step();
      debug.step("over");
      expect(where(debug)).toBe("40 UNTIL TRUE");
      expect(marked(debug.goToLastSet("total").statement)).toBe("30 total=1+FNtwice(3)");
    });
  describeWithRoms(BBC, `BBC BASIC ${name}`, body, roms ? [BASIC_1] : []);
}

test("a variable that the last statement changes still stops it, and a direct command is not blamed on the program", () => {
  const debug = debugging("spectrum", "10 LET hi score=1\n20 LET Hi Score=2");
  debug.breakpoints = [{ kind: "variable", name: "HISCORE", condition: "hiscore>1" }];
  expect(debug.run()).toBe("break");
  expect([debug.basic.statement, debug.basic.variables]).toEqual([undefined, { "hi score": 2 }]);
  debug.session.input((operator) => operator.enter("LET hiscore=3"));
  expect(debug.run()).toBe("prompt");
  expect(() => debug.goToLastSet("hi score")).toThrow("by a direct command");
});

test("it runs back to a breakpoint, and forgets the statements of a future that was changed", () => {
  const debug = debugging("spectrum", "10 FOR i=1 TO 200\n20 IF i=3 THEN LET a=1\n30 NEXT i");
  debug.run();
  debug.breakpoints = [{ kind: "variable", name: "a" }];
  debug.runBack();
  expect([where(debug), debug.basic.variables.i]).toEqual(["30 NEXT i", 3]);
  expect(() => debug.runBack()).toThrow("no breakpoint was met");
  debug.setVariable("i", 199);
  debug.run();
  expect(debug.profile().map(({ runs }) => runs)).toEqual([1, 4, 4]);
});

test.each([
  ["I>", "it ends too soon"],
  ["I==3", '"=" is out of place'],
  ["(I>3", 'a ")" is missing'],
  ['A$="X', "no closing quote"],
  ["A$>3", "cannot be compared with a number"],
  ["A$", "compare the string"],
  ["I 3", '"3" is out of place'],
])("the condition %s is refused, and the old breakpoints stay", (condition, why) => {
  const debug = debugging("spectrum", "10 REM");
  debug.breakpoints = [{ kind: "line", line: 10 }];
  expect(() => (debug.breakpoints = [{ kind: "line", line: 10, condition }])).toThrow(why);
  expect(debug.run()).toBe("break");
});

test.each([
  ["2+3*4=14 AND NOT 1>2", true],
  ["(a AND 6)=4 OR nothing=1", false],
  ["(a AND 6)=4 AND -a<0", true],
  ['LEN s$=2 AND s$+"!">="HI!"', true],
  ["PEEK 23621=20 AND PEEK($5C46)=0", true],
  ["h(a-3)=7 AND INT(a/2)=2", true],
  ["a MOD 2=0", false],
])("the condition %s is %s", (condition, holds) => {
  const debug = debugging("spectrum", '10 LET a=5:LET s$="HI":DIM h(2):LET h(2)=7\n20 REM');
  debug.breakpoints = [{ kind: "line", line: 20, condition }];
  expect(debug.run()).toBe(holds ? "break" : "prompt");
});
