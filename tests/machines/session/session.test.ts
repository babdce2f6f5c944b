import fc from "fast-check";
import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { Operator } from "../../../machines/operator/operator.ts";
import { createMachine } from "../../../machines/models.ts";
import { Session } from "../../../machines/session/session.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { nameOf } from "../../../tapes/common/config.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../../tapes/programs/prepare.ts";
import { squeezed, switchOn } from "../../support/operator.ts";
import { comparable, watchOutput } from "../../support/output.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { testFirmware } from "../snapshots/firmware.ts";

function stateOf({ machine, operator }) {
  const { transcript } = operator;
  return {
    ...comparable({ machine: State.save(machine), operator: State.save(operator) }),
    transcript,
    saved: machine.recorder.length,
  };
}

function inputsFor(id) {
  const tape = ENCODINGS[id].encode([prepareProgram("10 REM", id).file]);
  const key = fc.constantFrom(..."pri1 \n");
  const tap = (text) => (operator) => {
    for (const character of text) operator.liveKeys.press(character, character);
    operator.liveKeys.releaseAll();
  };
  return fc.oneof(
    key.map((character) => (operator) => operator.liveKeys.press(character, character)),
    key.map((character) => (operator) => operator.liveKeys.release(character)),
    fc.constantFrom("print 7\n", "pri", "x\n").map(tap),
    fc.constantFrom("PRINT 1/0", 'PRINT "HELLO"', 'SAVE "A"').map((line) => (operator) => operator.enter(line)),
    fc.nat(0xff).map(
      (byte) =>
        ({ machine }) =>
          machine.poke(0x1e00 + byte, byte),
    ),
    fc.boolean().map(
      (fire) =>
        ({ machine }) =>
          machine.moveJoystick({ x: 1, y: 0, fire }),
    ),
    fc.constant(({ machine }) => (machine.deck.insert(tape), machine.deck.play())),
    fc.constant(({ machine }) => machine.reset()),
  );
}

/** Lives through some input, notes a moment on the way, and then goes back to it and lives through the rest again. */
function checkReplay(id, start, numRuns) {
  const step = fc.tuple(inputsFor(id), fc.nat(100));
  const property = fc.property(
    fc.array(step, { minLength: 7, maxLength: 7 }),
    fc.integer({ min: 2, max: 5 }),
    (steps, noted) => {
      const session = new Session(start());
      let moment, output;
      steps.forEach(([input, share], index) => {
        session.input(input);
        session.advance(0.03 + share / 400);
        if (index !== noted) return;
        session.advanceTo(session.now + 1);
        moment = { tick: session.now, state: stateOf(session) };
        output = watchOutput(session.machine);
        session.advanceTo(session.now + 1);
      });
      const first = { ...output.digest(), state: stateOf(session) };

      session.returnTo(moment.tick);
      expect({ tick: session.now, state: stateOf(session) }).toEqual(moment);
      const again = watchOutput(session.machine);
      session.advanceTo(session.latest);
      expect({ ...again.digest(), state: stateOf(session) }).toEqual(first);
    },
  );
  fc.assert(property, { seed: 1984, numRuns, endOnFailure: true });
}

for (const config of EVERY_MODEL) {
  describeWithRoms(config, `${nameOf(config)}: a session`, () => {
    const booted = () => {
      const operator = switchOn(config);
      operator.run();
      return takeSnapshot(operator);
    };

    test("replay gives the same state, frames and samples", () => {
      const [snapshot, { roms }] = [booted(), switchOn(config).machine];
      checkReplay(config.machine, () => restoreSnapshot(snapshot, roms), Number(process.env.TYPEIN_CASES ?? 3));
    });

    test("a snapshot keeps the keys that are queued", () => {
      const operator = restoreSnapshot(booted(), switchOn(config).machine.roms);
      for (const key of "print 6*7\n") operator.liveKeys.press(key, key);
      operator.advance(0.1);
      const copy = restoreSnapshot(takeSnapshot(operator), operator.machine.roms);
      copy.run(10);
      expect(squeezed(copy.machine.screenText())).toContain("42");
    });
  });
}

const counting = (id) => new Operator(createMachine(id, testFirmware(id)));

test.each(MACHINE_IDS)("%s: a breakpoint stops the CPU, changes nothing, and can be removed", (id) => {
  const [session, unbroken] = [new Session(counting(id)), new Session(counting(id))];
  session.advance(0.01);
  const { cpu, watchpoints } = session.machine;
  const address = cpu.pc;
  const seen = [];
  const unwatch = watchpoints.add(address, () => seen.push(session.now));
  watchpoints.addBreakpoint(address, () => true, "a bank that is not there");
  const remove = watchpoints.addBreakpoint(address);
  const stops = [1, 2, 3].map(() => {
    expect(session.run(1)).toBe("break");
    expect(cpu.pc).toBe(address);
    return session.now;
  });
  expect(seen).toEqual(stops.slice(0, 2));
  remove();
  unwatch();
  expect(session.run(0.05)).toBe("time");
  expect(seen).toHaveLength(2);
  unbroken.advanceTo(session.now);
  expect(stateOf(session)).toEqual(stateOf(unbroken));
});

test.each(MACHINE_IDS)("%s: a watched write ends the run with its instruction, and changes nothing", (id) => {
  const [session, stepped] = [new Session(counting(id)), new Session(counting(id))];
  let writes = 0;
  stepped.machine.bus.watch("write", 0, 0xffff, () => writes++);
  const { bus, watchpoints } = session.machine;
  const remove = bus.watch("write", 0, 0xffff, () => watchpoints.stop());
  for (let stops = 0; stops < 20; stops++) {
    expect(session.run(1)).toBe("break");
    for (writes = 0; writes === 0;) stepped.advanceTo(stepped.now + 1);
    expect(session.now).toBe(stepped.now);
  }
  remove();
  expect(session.run(0.05)).toBe("time");
  const unwatched = new Session(counting(id));
  unwatched.advanceTo(session.now);
  expect(stateOf(session)).toEqual(stateOf(unwatched));
});

test("every instruction can be returned to", () => {
  const session = new Session(counting("vic20"));
  session.advance(0.01);
  const moments = Array.from(
    { length: 12 },
    () => (session.advanceTo(session.now + 1), [session.now, session.machine.cpu.pc]),
  );
  for (const [tick, pc] of moments.reverse()) {
    session.returnTo(tick);
    expect([session.now, session.machine.cpu.pc]).toEqual([tick, pc]);
  }
});

test("new input after going back forgets what had come later", () => {
  const session = new Session(counting("spectrum"));
  const returned = [];
  session.onReturn = (operator) => returned.push(operator);
  session.advance(0.2);
  const fork = session.now;
  session.advance(0.4);
  session.input(({ machine }) => machine.poke(0x9000, 1));
  session.advance(0.6);
  session.returnTo(fork);
  expect(returned).toEqual([session.operator]);
  session.input(({ machine }) => machine.poke(0x9001, 2));
  expect(session.latest).toBe(fork);
  session.advance(1);
  session.returnTo(session.now);
  expect([session.machine.peek(0x9000), session.machine.peek(0x9001)]).toEqual([0, 2]);
});

test("history reaches as far as it is asked to, and little further", () => {
  const session = new Session(counting("spectrum"));
  session.historySeconds = 2;
  session.advance(4);
  session.returnTo(0);
  expect(session.machine.seconds).toBeGreaterThan(1);
  expect(session.machine.seconds).toBeLessThanOrEqual(2);
});

test("a refusal is reported once, and not again in a replay", () => {
  const session = new Session(switchOn("spectrum"));
  session.input((operator) => operator.enter("INPUT a$").type("☃x"));
  expect(() => session.run()).toThrow(InputError);
  session.advance(0.1);
  const state = stateOf(session);
  session.returnTo(0);
  session.advanceTo(session.latest);
  expect({ ...stateOf(session), machine: 0 }).toEqual({ ...state, machine: 0 });
});
