import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { MachineId } from "../../tapes/common/machine-id.ts";

/** The driver that types a listing into Debian's MAME, with no window and no sound card, and times it. */
const DRIVER = process.env.TYPEIN_MAME_RUN ?? join(import.meta.dirname, "../../../shared/oracle/mame-run");

export function whyNoMame(): string | undefined {
  if (!existsSync(DRIVER)) return `its driver is not at ${DRIVER}`;
  const isInstalled = (command: string): boolean => spawnSync(command, ["-h"]).error === undefined;
  const ready = (isInstalled("mame") || isInstalled("/usr/games/mame")) && isInstalled("zmakebas");
  return ready ? undefined : "it needs Debian's mame and zmakebas";
}

/** Emulated seconds per CPU second. */
export function mameSpeed(machine: MachineId, listing: string, seconds: number): number {
  const folder = mkdtempSync(join(tmpdir(), "typein-bench-"));
  try {
    const file = join(folder, "loop.bas");
    writeFileSync(file, listing);
    return JSON.parse(execFileSync(DRIVER, [machine, file, "--bench", "--seconds", `${seconds}`], { encoding: "utf8" }))
      .speed;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
