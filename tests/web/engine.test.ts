import { describe, expect, it } from "vitest";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { Engine } from "../../web/player/worker/engine.ts";
import { History } from "../../web/player/worker/history.ts";
import { resume } from "../../web/player/worker/machine-factory.ts";
import { programFile, ROMS, factory } from "./spectrum.ts";

const CONTROLS = { speed: 1, sound: false, fastLoading: true, watching: false };
const FRAMES_PER_SECOND = 3_500_000 / 69_888;

function started() {
  const engine = new Engine(factory.holding(programFile("")));
  engine.turn(() => 0, CONTROLS);
  return { engine, machine: engine.operator.machine };
}

describe("the engine", () => {
  it.each([30, 60, 120, 144])("keeps the machine's own frame rate when called at %s Hz", (rate) => {
    const { engine, machine } = started();
    const before = machine.display.frames;
    for (let turn = 1; turn <= 10 * rate; turn++) engine.turn(() => (1000 * turn) / rate, CONTROLS);
    expect(Math.abs(machine.display.frames - before - 10 * FRAMES_PER_SECOND)).toBeLessThanOrEqual(1);
  });

  it("makes up a short stall, and lets a long one or a pause go", () => {
    const { engine, machine } = started();
    const secondsRunAt = (now: number, speed = 1) => {
      const before = machine.seconds;
      engine.turn(() => now, { ...CONTROLS, speed });
      return machine.seconds - before;
    };
    expect(secondsRunAt(60)).toBeCloseTo(0.06, 3);
    expect(secondsRunAt(60_000)).toBeCloseTo(0.1, 3);
    expect(secondsRunAt(60_010, 4)).toBeCloseTo(0.04, 3);
    expect([secondsRunAt(61_000, 0), secondsRunAt(62_000)]).toEqual([0, 0]);
  });

  it("loads the same program at once as in real time, and hurries no further", () => {
    const file = programFile('10 PRINT "IN": PAUSE 0');
    const [fast, slow] = [true, false].map((fastLoading) => {
      const engine = new Engine(factory.switchOn().load(ENCODINGS.spectrum.encode([file]), [file]));
      let now = 0;
      while (engine.operator.activity !== "input") engine.turn(() => (now += 1), { ...CONTROLS, fastLoading });
      expect(engine.turn(() => now, CONTROLS)).toBe(false);
      return { now, screen: engine.operator.machine.screenText(), program: engine.operator.machine.basic.program() };
    });
    expect(fast.screen[0]).toBe("IN");
    expect({ ...fast, now: 0 }).toEqual({ ...slow, now: 0 });
    expect(fast.now).toBeLessThan(slow.now / 5);
  });
});

describe("the history", () => {
  it("holds the last minute, and forgets the future once the machine carries on", () => {
    const history = new History();
    const operator = factory.holding(programFile(""));
    while (operator.machine.seconds < 70) {
      operator.advance(0.5);
      history.follow(operator);
    }
    const now = operator.machine.seconds;
    expect(history.seconds).toBe(60);
    expect(resume(history.goBack(999), ROMS).machine.seconds).toBeCloseTo(now - 60, 1);

    const earlier = resume(history.goBack(20), ROMS);
    earlier.advance(0.5);
    history.follow(earlier);
    expect(resume(history.goBack(0), ROMS).machine.seconds).toBeCloseTo(now - 19.5, 1);
    expect(history.seconds).toBe(40.5);
  });
});
