import { describe, expect, it } from "vitest";
import { Session } from "../../machines/session/session.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { Engine } from "../../web/player/worker/engine.ts";
import { Timeline } from "../../web/player/worker/timeline.ts";
import { factory, programFile } from "./spectrum.ts";

const CONTROLS = { speed: 1, sound: false, fastLoading: true, watching: false };
const FRAMES_PER_SECOND = 3_500_000 / 69_888;

function started() {
  const engine = new Engine(new Session(factory.holding(programFile(""))));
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
      const engine = new Engine(new Session(factory.switchOn().load(ENCODINGS.spectrum.encode([file]), [file])));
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

describe("the timeline", () => {
  it("holds the last minute, and forgets the future once the machine carries on", () => {
    const timeline = new Timeline(factory.holding(programFile("")));
    timeline.session.advance(70);
    const seconds = () => timeline.session.machine.seconds;
    const now = seconds();
    expect(timeline.seconds).toBe(60);
    timeline.goBack(999);
    expect(seconds()).toBeCloseTo(now - 60, 1);

    timeline.goBack(20);
    timeline.forgetFuture();
    timeline.session.advance(0.5);
    timeline.goBack(0);
    expect(seconds()).toBeCloseTo(now - 19.5, 1);
    // The session keeps more than the minute, for the debugger.
    expect(timeline.seconds).toBe(50.5);
  });

  it("goes back to a machine that has been replaced, and knows what each was running", () => {
    const timeline = new Timeline(factory.switchOn());
    for (const id of ["ONE", "TWO"]) {
      timeline.begin(factory.holding(programFile(`10 PRINT "${id}"`)).enter("RUN"), { id });
      timeline.session.advance(3);
    }
    timeline.endProgram();
    const after = (seconds: number) => (
      timeline.goBack(seconds),
      [timeline.session.machine.screenText()[0], timeline.program?.id]
    );
    expect([after(4), after(1), after(0)]).toEqual([
      ["ONE", "ONE"],
      ["TWO", "TWO"],
      ["TWO", undefined],
    ]);
  });
});
