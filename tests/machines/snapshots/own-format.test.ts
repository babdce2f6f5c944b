import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { pack, unpackContainer } from "../../../machines/snapshots/container.ts";
import { readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { tapeHash } from "../../../machines/snapshots/own-format.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { VERSION } from "../../../machines/snapshots/upgrades.ts";
import { MissingRomsError } from "../../../roms-loader/choose.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { comparable, watchOutput } from "../../support/output.ts";
import { readBytes, readText } from "../../support/outside.ts";
import { testFirmware } from "./firmware.ts";
import { observe } from "./observe.ts";

/** Each version's release wrote the same moment. Every later one must open these files: never make them again. */
const fixture = (id, version = 1) => readBytes(join(import.meta.dirname, `version-${version}`, `${id}.typein`));
const SEEN = JSON.parse(readText(join(import.meta.dirname, "version-1/seen.json")));
const VERSIONS = Array.from({ length: VERSION }, (_, index) => index + 1);

const open = (id, bytes, findTape?) =>
  restoreSnapshot(readSnapshot({ name: "test", bytes }, findTape), testFirmware(id));

function pathsIn(value, path = []) {
  const isLeaf = typeof value !== "object" || value instanceof Uint8Array;
  return isLeaf ? [path] : Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]));
}

describe.each(MACHINE_IDS)("%s", (id) => {
  test.each(VERSIONS)("the version %i fixture opens whole, and carries on", (version) => {
    const operator = open(id, fixture(id, version));
    expect(observe(operator)).toEqual(SEEN[id].restored);
    operator.advanceTo(SEEN[id].later.cycles * operator.machine.spec.ticksPerCycle);
    expect(observe(operator)).toEqual(SEEN[id].later);
  });

  test("restoring at any instruction gives the same frames, samples and state as never stopping", () => {
    const unbroken = open(id, fixture(id));
    for (const ticks of fc.sample(fc.integer({ min: 1, max: 50_000 }), { seed: 1984, numRuns: 6 })) {
      unbroken.machine.runUntil(unbroken.machine.clock.now + ticks);
      const restored = open(id, writeSnapshot(takeSnapshot(unbroken)));
      const [expected, actual] = [unbroken, restored].map(({ machine }) => {
        const output = watchOutput(machine);
        machine.run(0.045);
        return [output.digest(), comparable(State.save(machine))];
      });
      expect(actual).toEqual(expected);
    }
  });

  test("other ROMs are refused", () => {
    const roms = testFirmware(id);
    Object.values(roms)[0].bytes[0x800] ^= 1;
    expect(() => restoreSnapshot(readSnapshot({ name: "test", bytes: fixture(id) }), roms)).toThrow(MissingRomsError);
  });

  test("a field that is missing or of the wrong kind is refused, even under a good checksum", () => {
    const paths = pathsIn(unpackContainer(fixture(id), 1).contents).filter(
      ([top]) => top === "state" || top === "operator",
    );
    fc.assert(
      fc.property(fc.constantFrom(...paths), fc.constantFrom(undefined, null, "text", []), (path, value) => {
        const contents = unpackContainer(fixture(id), 1).contents;
        path.slice(0, -1).reduce((part, key) => part[key], contents)[path.at(-1)] = value;
        expect(() => open(id, pack(contents, 1))).toThrow(InputError);
      }),
      { seed: 1984, numRuns: 10 },
    );
  });
});

test("a file that is cut short or changed anywhere is refused", () => {
  const whole = fixture("spectrum");
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => open("spectrum", whole.subarray(0, at))).toThrow(InputError);
      expect(() => open("spectrum", whole.with(at, whole[at] ^ flip))).toThrow(InputError);
    }),
    { seed: 1984, numRuns: 100 },
  );
});

test("a later version says so", () => {
  expect(() => open("dragon", fixture("dragon").with(8, 99))).toThrow(
    /version 99 snapshot; open it with a newer Typein/,
  );
});

test("a snapshot can name its tape in place of holding it", () => {
  const snapshot = takeSnapshot(open("spectrum", fixture("spectrum")));
  const bytes = writeSnapshot(snapshot, { withTape: false });
  const shelf = new Map([[tapeHash(snapshot.tape), snapshot.tape]]);
  expect(open("spectrum", bytes, (hash) => shelf.get(hash)).machine.deck.tape).toBe(snapshot.tape);
  expect(() => open("spectrum", bytes)).toThrow(/names a tape that it does not hold/);
});
