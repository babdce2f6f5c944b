import { expect, test } from "vitest";
import { byteCode, HIGH, TapeBuilder } from "../../../tapes/cassette/tape-builder.ts";
import { LIMITS } from "../../../tapes/common/limits.ts";
import { randomFrom } from "../../support/random.ts";

test("bytes and trains of pulses are laid as they would be one by one, whatever comes before them", () => {
  const random = randomFrom(1);
  const [quick, careful] = [new TapeBuilder(1e6), new TapeBuilder(1e6)];
  for (let run = 0; run < 500; run++) {
    const [level, length, stops] = [random(2), random(3) * 10.25, random(9) === 0];
    for (const tape of [quick, careful]) {
      tape.hold(level, length);
      if (stops) tape.stop();
    }
    const pulses = Array.from({ length: random(9) }, () => random(40) + (random(9) === 0 ? 0.25 : 0));
    const [train, count] = [random(9) / 2, random(200)];
    quick.bytes(
      [7, 7],
      byteCode(() => pulses),
    );
    quick.pulseTrain(train, count);
    for (const pulse of [...pulses, ...pulses, ...new Array(count).fill(train)]) careful.pulse(pulse);
  }
  expect(quick.finish()).toEqual(careful.finish());
});

test("bytes cannot take a tape past its limit", () => {
  const tape = new TapeBuilder(1);
  tape.hold(HIGH, LIMITS.tapeSeconds - 1);
  expect(() =>
    tape.bytes(
      [0],
      byteCode(() => [1, 1]),
    ),
  ).toThrow(/hours; split it/);
});
