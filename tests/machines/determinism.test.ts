import fc from "fast-check";
import { expect, test } from "vitest";
import { State } from "../../cores/state.ts";
import { readSnapshot, writeSnapshot } from "../../machines/snapshots/files.ts";
import { restoreSnapshot, takeSnapshot } from "../../machines/snapshots/snapshot.ts";
import { EVERY_MODEL } from "../../machines/spec.ts";
import { listingFor } from "../../scripts/bench/workloads.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { nameOf } from "../../tapes/common/config.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { switchOn } from "../support/operator.ts";
import { comparable, watchOutput } from "../support/output.ts";
import { describeWithRoms, realRoms } from "../support/roms.ts";

const SEED = 1984;
/** It makes the data outlast the leaders, so that a point three quarters along the tape lies within it. */
const PADDING = [90, 91, 92, 93].map((line) => `${line} REM ${"PAD".repeat(40)}\n`).join("");

function throughFile(operator) {
  const file = { name: "test", bytes: writeSnapshot(takeSnapshot(operator)) };
  return restoreSnapshot(readSnapshot(file), operator.machine.roms);
}

/** Runs in slices of `slice` seconds to a moment on the clock, and says all that can be seen or heard on the way. */
function runTo(operator, seconds, slice = Infinity) {
  const { machine } = operator;
  const output = watchOutput(machine);
  const end = Math.round(seconds * machine.model.ticksPerSecond);
  while (machine.clock.now < end) {
    operator.advance(Math.min(slice, (end - machine.clock.now - 0.5) / machine.model.ticksPerSecond));
  }
  return { ...output.digest(), state: comparable(State.save(machine)) };
}

for (const config of EVERY_MODEL) {
  const id = config.machine;
  describeWithRoms(config, `${nameOf(config)}: determinism`, () => {
    const { file } = prepareProgram(listingFor(id, "graphics") + PADDING, config);
    const tape = ENCODINGS[id].encode([file]);
    const loading = (output) => switchOn(config, { output }).load(tape, [file]);
    const stages = {
      booting: (operator) => operator.machine.seconds > 0.05,
      typing: (operator) => operator.busyWith === "typing" && operator.machine.keys.pressed.length > 0,
      loading: (operator) => operator.machine.deck.pulse > 0.75 * tape.pulses.length,
      running: (operator) => operator.jobsLeft === 0 && operator.machine.basic.currentLine() === 20,
    };

    /** Calls `check` at each stage, a seeded random way into it. */
    function atEachStage(check) {
      const operator = loading(false);
      const delays = fc.sample(fc.integer({ min: 1, max: 99_999 }), { seed: SEED, numRuns: 4 });
      for (const [stage, reached] of Object.entries(stages)) {
        operator.machine.display.enabled = operator.machine.speaker.enabled = false;
        operator.run(60, () => reached(operator));
        expect(reached(operator), stage).toBe(true);
        operator.machine.display.enabled = operator.machine.speaker.enabled = true;
        operator.advance(delays.pop() / 2e6);
        check(operator, stage);
      }
    }

    test("a snapshot taken anywhere carries on with the same frames, samples and state, however it is sliced", () => {
      atEachStage((operator, stage) => {
        const restored = throughFile(operator);
        const end = operator.machine.seconds + (stage === "running" ? 0.6 : 0.12);
        const unbroken = runTo(operator, end);
        expect(runTo(restored, end, 0.0031), stage).toEqual(unbroken);
        expect(unbroken.frames).toBeGreaterThan(0);
        if (stage === "running") expect(unbroken.loudest).toBeGreaterThan(0.02);
      });
    });

    test("catching every chip up on every cycle changes nothing, drawn or not", () => {
      atEachStage((operator, stage) => {
        const eager = throughFile(operator);
        eager.machine.catchUpEveryCycle();
        for (const isDrawn of [true, false]) {
          eager.machine.display.enabled = operator.machine.display.enabled = isDrawn;
          const end = operator.machine.seconds + (isDrawn ? 0.1 : 0.04);
          expect(runTo(eager, end), stage).toEqual(runTo(operator, end));
        }
      });
    });

    test("a load that was snapshotted halfway finishes and runs, in the same state as one made without drawing", () => {
      const fast = loading(false);
      fast.run(60, () => stages.loading(fast));
      const slow = restoreSnapshot(takeSnapshot(fast), realRoms(config));
      fast.run(60, () => stages.running(fast));
      slow.run(60, () => stages.running(slow));
      const unseen = (operator) => ({ ...comparable(State.save(operator.machine)), display: 0, speaker: 0 });
      expect(slow.machine.basic.program().length).toBe(file.data.length);
      expect(unseen(slow)).toEqual(unseen(fast));
    });
  });
}
