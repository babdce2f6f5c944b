import fc from "fast-check";
import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { Ay8912 } from "../../../machines/chips/ay8912.ts";

const [NOISE_PERIOD, MIXER, VOLUME_A, ENVELOPE_PERIOD, SHAPE, PORT] = [6, 7, 8, 11, 13, 14];
const [TONE_A, NOISE_A, NEITHER] = [0x3e, 0x37, 0x3f];

/** A chip that counts on every tick, and whose loudest level is 1000. */
function rig(settings = {}) {
  const steps = [];
  const chip = new Ay8912({ step: (tick, change) => steps.push([tick, change]) }, 1, 1000);
  const set = (register, value, tick = 0) => ((chip.address = register), chip.write(value, tick));
  for (const [register, value] of Object.entries(settings)) set(Number(register), value);
  const levelAt = (tick) => (chip.catchUp(tick), steps.reduce((sum, [, change]) => sum + change, 0));
  return { chip, steps, set, levelAt };
}

test.each([
  [0, 1],
  [1, 1],
  [0x123, 0x123],
])("a tone with a period of %i turns over every %i counts", (period, counts) => {
  const { chip, steps } = rig({ 0: period & 0xff, 1: period >> 8, [MIXER]: TONE_A, [VOLUME_A]: 15 });
  chip.catchUp(3 * counts);
  expect(steps).toEqual([
    [counts, 1000],
    [2 * counts, -1000],
    [3 * counts, 1000],
  ]);
});

test("a period that is cut below the count ends on the next count", () => {
  const { chip, steps, set } = rig({ 0: 100, [MIXER]: TONE_A, [VOLUME_A]: 15 });
  set(0, 10, 50);
  chip.catchUp(61);
  expect(steps.map(([tick]) => tick)).toEqual([51, 61]);
});

test("with its tone and noise off, a channel follows its volume, about 3 dB a step", () => {
  const { set, levelAt } = rig({ [MIXER]: NEITHER });
  const levels = Array.from({ length: 16 }, (_, volume) => (set(VOLUME_A, volume), levelAt(0)));
  expect(levels).toEqual(levels.toSorted((a, b) => a - b));
  expect([levels[0], levels[15]]).toEqual([0, 1000]);
  expect((20 * Math.log10(levels[15] / levels[1])) / 14).toBeCloseTo(3, 0);
});

test("the noise is a 17-bit register with taps at 0 and 3, shifted every two periods", () => {
  const { levelAt } = rig({ [NOISE_PERIOD]: 5, [MIXER]: NOISE_A, [VOLUME_A]: 15 });
  const bits = Array.from({ length: 300 }, (_, shift) => levelAt(10 * shift) / 1000);
  expect(bits.slice(17)).toEqual(bits.slice(17).map((_, at) => bits[at] ^ bits[at + 3]));
  expect(bits.slice(0, 18).join("")).toBe("100000000000000001");
});

// The datasheet's figure, three ramps of each.
test.each(
  Object.entries({ 0: "\\__", 3: "\\__", 4: "/__", 7: "/__", 8: "\\\\\\", 9: "\\__", 10: "\\/\\", 11: "\\^^" }).concat(
    Object.entries({ 12: "///", 13: "/^^", 14: "/\\/", 15: "/__" }),
  ),
)("envelope %s is %s", (shape, drawn) => {
  const { levelAt } = rig({ [MIXER]: NEITHER, [VOLUME_A]: 16, [ENVELOPE_PERIOD]: 3, [SHAPE]: Number(shape) });
  const ends = { "1000,0": "\\", "0,1000": "/", "0,0": "_", "1000,1000": "^" };
  const ramps = [0, 1, 2].map((ramp) => ends[`${levelAt(96 * ramp + 5)},${levelAt(96 * ramp + 90)}`]);
  expect(ramps.join("")).toBe(drawn);
});

test("registers read back without the bits that they lack, and the port reads its pins", () => {
  const { chip, set } = rig();
  chip.portPins = 0xbf;
  const after = (register, value) => (set(register, value), chip.read());
  expect([0, 1, 6, 8, 13].map((register) => after(register, 0xff))).toEqual([0xff, 0x0f, 0x1f, 0x1f, 0x0f]);
  expect([after(PORT, 0x4f), after(MIXER, 0x40), after(PORT, 0x4f)]).toEqual([0xbf, 0x40, 0x0f]);
  expect([after(0x10, 1), chip.registers[0]]).toEqual([undefined, 0xff]);
});

test("it sounds and ends the same whether it is caught up on every count or only when written to", () => {
  const write = fc.tuple(fc.nat(13), fc.oneof(fc.nat(3), fc.nat(31), fc.nat(255)), fc.nat(300));
  const property = fc.property(fc.array(write, { minLength: 30, maxLength: 40 }), (writes) => {
    const [lazy, eager] = [rig(), rig()];
    let now = 0;
    for (const [register, value, wait] of writes) {
      for (const end = now + wait; now < end;) eager.chip.catchUp(++now);
      for (const { set } of [lazy, eager]) set(register, value, now);
    }
    const outcome = ({ chip, steps }) => [steps, State.save({ serialise: (state) => chip.serialise(state, now) })];
    expect(outcome(lazy)).toEqual(outcome(eager));
  });
  fc.assert(property, { seed: 8912, numRuns: 40 });
});
