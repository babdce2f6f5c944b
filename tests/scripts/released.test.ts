import { join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../support/outside.ts";
import { ROOT } from "./command.ts";
import { publicFlags, publicGraph } from "./public-names.ts";

const DIST = join(ROOT, "dist");
/** Listed from the build of the first release, bf7bf25. No line may ever be taken out. */
const released = (name) =>
  readText(join(import.meta.dirname, "released", name))
    .trim()
    .split("\n");

test("every export, member and argument of the first release is still there", () => {
  const graph = publicGraph(DIST);
  expect(released("names.txt").filter((path) => !graph.has(path))).toEqual([]);
  expect(graph.has("typein:Operator new noSuchMember")).toBe(false);
});

test("every command and flag of the first release is still there", () => {
  const flags = publicFlags(DIST);
  expect(released("flags.txt").filter((flag) => !flags.includes(flag))).toEqual([]);
});
