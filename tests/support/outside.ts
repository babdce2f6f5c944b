import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { OUTSIDE, SHARED, VECTORS } from "../../scripts/dev/outside-folders.ts";

export { OUTSIDE, SHARED, VECTORS };

export const shared = (path: string) => join(SHARED, path);
export const outside = (path: string) => join(OUTSIDE, path);
export const readBytes = (path: string) => new Uint8Array(readFileSync(path));
export const readText = (path: string) => readFileSync(path, "utf8");

/**
 * A suite that needs files from outside the project. Without them it is skipped, and its name says why.
 * `body` runs only when they are all there, so it may read them.
 */
export function describeWith(paths: string[], name: string, body: () => void) {
  const missing = paths.find((path) => !existsSync(path));
  if (missing === undefined) describe(name, body);
  else describe(name, () => test.skip(`needs ${missing}`));
}
