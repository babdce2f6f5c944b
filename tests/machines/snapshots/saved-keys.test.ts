import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { createMachine } from "../../../machines/models.ts";
import { EVERY_MODEL, resolveSpec } from "../../../machines/spec.ts";
import { withOptions } from "../../../tapes/common/config.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";

// Users' snapshots hold these keys. Once a version is released, a change here needs a step in snapshots/upgrades.ts.

const DFS_FOR_1770 = [0x8d, 0x86, 0xfe];

/** The path to each field, with an array's length. The pictures are packed, so theirs varies. */
function pathsIn(tree: object, prefix = ""): string[] {
  return Object.entries(tree).flatMap(([key, value]) => {
    if (ArrayBuffer.isView(value)) return [prefix === "display." ? prefix + key : `${prefix}${key}[${value.length}]`];
    return typeof value === "object" && value !== null ? pathsIn(value, `${prefix}${key}.`) : [prefix + key];
  });
}

/** With a disc in each drive. */
function savedKeys(target, code: number[] = []) {
  const { sockets, slots } = resolveSpec(target);
  const roms = sockets.map(({ role, size }) => [role, { bytes: Uint8Array.from({ ...code, length: size }) }]);
  const machine = createMachine(target, Object.fromEntries(roms));
  for (const { id, kind } of slots) if (kind === "disc") machine.insert(id, { name: "", bytes: new Uint8Array(512) });
  return pathsIn(State.save(machine)).sort();
}

const changes = (before: string[], after: string[]) => [
  ...before.filter((key) => !after.includes(key)).map((key) => `-${key}`),
  ...after.filter((key) => !before.includes(key)).map((key) => `+${key}`),
];

test.each(MACHINE_IDS)("the %s's usual model saves the keys that it did", (machine) => {
  expect(savedKeys(machine).join(" ")).toMatchSnapshot();
});

test.each(EVERY_MODEL)("%j and each of its options change those keys as they did", (config) => {
  const keys = savedKeys(config);
  const offers = Object.entries(resolveSpec(config).offers).filter(([name]) => name !== "model");
  const byOption = offers.flatMap(([name, { values }]) =>
    values
      .slice(1)
      .map((value) => [`${name}=${value}`, changes(keys, savedKeys(withOptions(config, { [name]: value })))]),
  );
  const all = [["model", changes(savedKeys(config.machine), keys)], ...byOption];
  expect(
    all.filter(([, changed]) => changed.length > 0).map(([name, changed]) => `${name}: ${changed.join(" ")}`),
  ).toMatchSnapshot();
});

test("the 1770 saves the keys that it did, in place of the 8271's", () => {
  const config = withOptions("bbc", { disc: "dfs" });
  expect(changes(savedKeys(config), savedKeys(config, DFS_FOR_1770)).join(" ")).toMatchSnapshot();
});
