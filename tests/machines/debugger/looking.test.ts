import fc from "fast-check";
import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { Debugger } from "../../../machines/debugger/debugger.ts";
import { Inspector } from "../../../machines/debugger/inspector.ts";
import { stillPicture } from "../../../machines/debugger/still-picture.ts";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { nameOf } from "../../../tapes/common/config.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { comparable } from "../../support/output.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { sessionFor } from "./debugging.ts";

/** Each makes a sound, reads the keys and the clock, and so shows a single cycle gained or lost. */
const NOISE = {
  spectrum: "BEEP .002,I:LET K$=INKEY$:LET T=PEEK 23672",
  bbc: "SOUND 17,-9,I,1:K$=INKEY$(0):T=TIME",
  electron: "SOUND 17,-9,I,1:K$=INKEY$(0):T=TIME",
  vic20: "POKE 36878,9:POKE 36876,128+I:GET K$:T=PEEK(37156)",
  dragon: 'PLAY "T255L64C":K$=INKEY$:T=TIMER',
};
/** Where the interpreter is busiest, the screen, and a chip that is read at each interrupt. */
const ADDRESSES = {
  spectrum: [0x5c5d, 0x4000, 0x38, 0x10],
  bbc: [0x0b, 0x7c50, 0xfe4d, 0xffee],
  electron: [0x0b, 0x6500, 0xfe00, 0xffee],
  vic20: [0x7a, 0x1e80, 0x9124, 0xffd2],
  dragon: [0xa7, 0x0480, 0xff02, 0x9f],
};

const listingFor = (machine) => `10 DIM H(4):LET S$=""
20 FOR I=1 TO 4:READ H(I):GOSUB 100:NEXT I
30 RESTORE:GOTO 20
100 ${NOISE[machine]}
110 LET S$=S$+K$:PRINT T;S$;H(I);
120 RETURN
200 DATA 3,1,4,1`;

function lookAtEverything(debug) {
  const { basic, code, session } = debug;
  void [basic.variables, basic.frames, basic.nextData, basic.statement, debug.statementUnderWay, debug.profile()];
  void [code.registers, code.flags, code.beam, code.stack(8), code.disassemble(code.startBefore(code.pc, 4), 8)];
  for (let address = 0; address < 0x10000; address++) session.machine.peek(address);
  stillPicture(session.operator);
}

function movesOn(machine) {
  const address = fc.constantFrom(...ADDRESSES[machine]);
  const name = fc.constantFrom("I", "S$", "H()", "H(2)", "T");
  const breakpoint = fc.oneof(
    fc.record({ kind: fc.constant("line"), line: fc.constantFrom(20, 110), condition: fc.constantFrom("", "I>2") }),
    fc.record({ kind: fc.constant("variable"), name }),
    fc.record({ kind: fc.constantFrom("instruction", "read", "write"), address }),
    ...(machine === "spectrum" ? [fc.constant({ kind: "port", address: 0xfe })] : []),
  );
  const step = fc.constantFrom("in", "over", "out");
  const move = (method, ...parameters) => fc.tuple(fc.constant(method), ...parameters);
  return fc.oneof(
    { weight: 4, arbitrary: move("runTo", fc.array(breakpoint, { minLength: 1, maxLength: 2 })) },
    { weight: 2, arbitrary: move("step", step, fc.constant(0.2)) },
    { weight: 2, arbitrary: move("stepInstruction", step, fc.constant(0.02)) },
    { weight: 2, arbitrary: move("stepBack", fc.integer({ min: 1, max: 5 })) },
    move("stepBackInstruction"),
    move("runBack"),
    move("goToLastSet", name),
    move("goToLastWrite", address),
    move("look"),
  );
}

function make(debug, [method, ...parameters]) {
  try {
    if (method === "look") lookAtEverything(debug);
    else if (method !== "runTo") debug[method](...parameters);
    else {
      debug.breakpoints = parameters[0];
      debug.run(0.25);
    }
  } catch (problem) {
    // There may be nothing to step out of, or to go back to.
    if (!(problem instanceof InputError)) throw problem;
  }
}

const stateOf = ({ machine, operator }) =>
  comparable({ machine: State.save(machine), operator: State.save(operator), printed: Buffer.from(operator.printed) });

for (const config of EVERY_MODEL) {
  describeWithRoms(config, `${nameOf(config)}: looking changes nothing`, () => {
    const start = () => {
      const session = sessionFor(config, listingFor(config.machine));
      session.input((operator) => operator.type("AB"));
      session.run(10, () => session.operator.printed !== "");
      return session;
    };

    test("memory that holds no BASIC can be looked at", () => {
      const { machine } = start();
      const pristine = Array.from({ length: 0x10000 }, (_, address) => machine.peek(address));
      const property = fc.property(fc.nat(), fc.constantFrom(1, 3, 20), (seed, spacing) => {
        let random = seed;
        const next = () => (random = (Math.imul(random, 1103515245) + 12345) >>> 0) >>> 16;
        pristine.forEach((byte, address) => machine.poke(address, next() % spacing === 0 ? next() & 0xff : byte));
        const { basic } = new Inspector(machine);
        const seen = JSON.stringify([basic.variables, basic.frames, basic.nextData, basic.statement]);
        expect(seen.length).toBeLessThan(2e6);
      });
      fc.assert(property, { seed: 1984, numRuns: 3 * Number(process.env.TYPEIN_CASES ?? 2), endOnFailure: true });
    });

    test("any mix of stops and steps, forwards and back, ends in the same state as none", () => {
      const seen = { forwards: 0, back: 0 };
      const property = fc.property(fc.array(movesOn(config.machine), { minLength: 16, maxLength: 16 }), (moves) => {
        const [debug, plain] = [new Debugger(start()), start()];
        const { session } = debug;
        for (const move of moves) {
          const before = session.now;
          make(debug, move);
          if (session.now !== before) seen[session.now > before ? "forwards" : "back"]++;
        }
        debug.breakpoints = [];
        const end = session.latest + session.machine.spec.ticksPerSecond / 20;
        session.advanceTo(end);
        plain.operator.advanceTo(end);
        expect(stateOf(session)).toEqual(stateOf(plain));
        expect(plain.operator.error).toBeNull();
      });
      fc.assert(property, { seed: 1984, numRuns: Number(process.env.TYPEIN_CASES ?? 2), endOnFailure: true });
      expect(Math.min(seen.forwards, seen.back)).toBeGreaterThan(3);
    });
  });
}
