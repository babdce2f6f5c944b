import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";

/** A listing that runs for ever, and for how many emulated seconds to time it once it has warmed up. */
export interface Trial {
  readonly machine: MachineId;
  readonly roms: RomSet;
  readonly listing: string;
  readonly seconds: number;
}

/** Another emulator. */
export interface Peer {
  readonly name: string;
  readonly machines: readonly MachineId[];
  /** What it needs, if that is not installed. */
  readonly lacks?: string;
  /** Emulated seconds per CPU second. */
  speed(trial: Trial): number | Promise<number>;
}

/** An emulator that is built on SDL then needs no screen and no sound card. */
export const HEADLESS = { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };

export function findProgram(names: readonly string[], harmlessOption: string): string | undefined {
  return names.find((name) => spawnSync(name, [harmlessOption], { env: HEADLESS }).error === undefined);
}

export function inTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "typein-bench-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a program to its end. Gives its output, and the CPU time of all its threads and children. */
export function timeCommand(
  command: readonly string[],
  env: NodeJS.ProcessEnv = HEADLESS,
): { cpuSeconds: number; output: string } {
  const options = { env, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity } as const;
  const lines = execFileSync("sh", ["-c", '"$@" && echo && times', "sh", ...command], options)
    .trimEnd()
    .split("\n");
  // The last line is the children's user and system time, as in "0m1.25s 0m0.04s".
  const times = [...lines[lines.length - 1].matchAll(/(\d+)m([\d.]+)s/g)];
  const cpuSeconds = times.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
  return { cpuSeconds, output: lines.slice(0, -2).join("\n") };
}

/** Our own machine, booted, from which a peer is given the program. */
export function atPrompt({ machine, roms }: Trial): Operator {
  const operator = new Operator(createMachine({ machine, options: {} }, roms));
  operator.run();
  return operator;
}
