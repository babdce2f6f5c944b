import { expect, test } from "vitest";
import { createMachine, MODELS } from "../../machines/models.ts";
import { EVERY_MODEL, resolveSpec } from "../../machines/spec.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { testFirmware } from "./snapshots/firmware.ts";

test("no options means the usual model, with each option at its usual value", () => {
  expect(resolveSpec("vic20").chosen).toMatchObject({ model: "pal", expansion: "none" });
  expect(resolveSpec({ machine: "vic20", options: { expansion: "8k" } })).toMatchObject({
    name: "VIC-20",
    config: { machine: "vic20", options: { expansion: "8k" } },
    chosen: { expansion: "8k" },
  });
});

test.each([
  [{ machine: "oric", options: {} }, /no machine "oric"; use spectrum, bbc/],
  [{ machine: "vic20", options: { model: "c64" } }, /no "c64" model; use pal/],
  [{ machine: "vic20", options: { model: "constructor" } }, /no "constructor" model/],
  [{ machine: "vic20", options: { memory: "8k" } }, /no option "memory"; it has model, expansion/],
  [{ machine: "vic20", options: { expansion: "9k" } }, /no "9k" expansion; use none, 3k, 8k/],
  [{ machine: "electron", options: { toString: "x" } }, /no option "toString"/],
])("%j is refused, with what would do", (config, message) => {
  expect(() => resolveSpec(config)).toThrow(InputError);
  expect(() => createMachine(config, {})).toThrow(message);
});

test("a model's own create passes over what it does not know", () => {
  const options = { joystick: "left", colour: "beige", model: "200" };
  expect(MODELS.dragon.create(testFirmware("dragon"), options).options).toEqual({ joystick: "left" });
  expect(MODELS.dragon.create(testFirmware("dragon"), { joystick: "middle" }).model).toBe(MODELS.dragon);
});

test.each(EVERY_MODEL)("the spec of %j is frozen, plain data", (config) => {
  const spec = resolveSpec(config);
  expect(Object.isFrozen(spec)).toBe(true);
  expect(structuredClone(spec)).toEqual(spec);
});
