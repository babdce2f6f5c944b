import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { writeTape } from "../../../tapes/cassette/write-tape.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { contentsOf, open } from "./examples.ts";
import { loading } from "./loading.ts";

/** Each gives how much later the edge after a pulse comes, from the pulses on both sides and the shortest of all. */
type Distortion = (before: number, after: number, index: number, shortest: number) => number;

const DISTORTIONS: Record<string, Distortion> = {
  "low pulses longer": (_before, _after, index, shortest) => (index & 1 ? 0 : 0.45 * shortest),
  "high pulses longer": (_before, _after, index, shortest) => (index & 1 ? 0.45 * shortest : 0),
  "cycles split 35 to 65": (before, _after, index) => (index & 1 ? 0 : -0.3 * before),
  "cycles split 65 to 35": (before, _after, index) => (index & 1 ? 0 : 0.3 * before),
  "the low tone early": (before) => -0.25 * before,
  "the low tone late": (_before, after) => -0.25 * after,
};

for (const id of MACHINE_IDS) {
  const data = DIALECTS[id].tokenise('10 PRINT 6*7\n20 REM "UUU@@@???000"');
  const files = [{ name: "T", kind: "basic", data } as const];
  const { rate, pulses } = ENCODINGS[id].encode(files);
  const shortest = pulses.reduce((least, pulse) => (pulse > 0 ? Math.min(least, pulse) : least), Infinity);
  const recorded = (distortion: Distortion) => {
    const signal = (index: number) => Math.min(pulses[index] ?? 0, 2.5 * shortest);
    const shift = (index: number) => distortion(signal(index), signal(index + 1), index, shortest);
    const moved = pulses.map((pulse, index) => pulse && pulse + shift(index) - shift(index - 1));
    return open(writeTape({ rate, pulses: moved, stops: [] }, id, "csw"), id);
  };

  describe(`a recording for the ${id} is decoded`, () => {
    test.each(Object.entries(DISTORTIONS))("with %s", (_name, distortion) => {
      const tape = recorded(distortion);
      expect([contentsOf(tape.files), tape.warnings]).toEqual([contentsOf(files), []]);
    });
  });

  describeWithRoms(id, `a recording for the ${id} loads`, () => {
    test.each(Object.entries(DISTORTIONS))("with %s", (_name, distortion) => {
      const operator = loading(recorded(distortion), id);
      expect([operator.run(30), operator.printed.trim()]).toEqual(["prompt", "42"]);
    });
  });
}
