import { existsSync } from "node:fs";
import { join } from "node:path";
import { VECTORS } from "../../scripts/dev/outside-folders.ts";

/** Where the vectors were asked for by name, having none is a failure and not a reason to skip. */
export function setup() {
  if (process.env.npm_lifecycle_event !== "test:vectors") return;
  if (!["z80", "z80-fuse", "6502", "6809"].some((cpu) => existsSync(join(VECTORS, cpu)))) {
    throw new Error(`There are no CPU vectors in ${VECTORS}. Name their folder in $TYPEIN_VECTORS.`);
  }
}
