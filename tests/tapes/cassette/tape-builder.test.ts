import { expect, test } from "vitest";
import { HIGH, TapeBuilder } from "../../../tapes/cassette/tape-builder.ts";
import { LIMITS } from "../../../tapes/common/limits.ts";
import { randomFrom } from "../../support/random.ts";

test("ready-made pulses and bits are laid as they would be one by one, whatever comes before them", () => {
  const random = randomFrom(1);
  const [quick, careful] = [new TapeBuilder(1e6), new TapeBuilder(1e6)];
  for (let run = 0; run < 2000; run++) {
    const [level, length, stops] = [random(2), random(3) * 10.25, random(9) === 0];
    for (const tape of [quick, careful]) {
      tape.hold(level, length);
      if (stops) tape.stop();
    }
    const pulses = Array.from({ length: random(9) }, () => 1 + random(500));
    if (run % 2 === 0) quick.bits(1, 1, [], pulses);
    else
      quick.append(
        Uint32Array.from(pulses),
        pulses.reduce((sum, pulse) => sum + pulse, 0),
      );
    for (const pulse of pulses) careful.pulse(pulse);
  }
  expect(quick.finish()).toEqual(careful.finish());
});

test("ready-made pulses cannot take a tape past its limit", () => {
  const tape = new TapeBuilder(1);
  tape.hold(HIGH, LIMITS.tapeSeconds - 1);
  expect(() => tape.append(Uint32Array.of(1, 1), 2)).toThrow(/hours; split it/);
});
