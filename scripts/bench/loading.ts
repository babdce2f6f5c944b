import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { inTemporaryFolder, timeCommand } from "./peer.ts";

export interface Load {
  readonly machine: MachineId;
  readonly kilobytes: number;
  readonly options?: readonly string[];
}

export const LOADS: readonly Load[] = [
  { machine: "spectrum", kilobytes: 40 },
  { machine: "bbc", kilobytes: 22 },
  { machine: "electron", kilobytes: 16 },
  { machine: "vic20", kilobytes: 16, options: ["--expansion", "16k"] },
  { machine: "dragon", kilobytes: 22 },
];

/** With its number and its length, a line takes about a sixteenth of a kilobyte. */
const REMARK = "REM THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG 0123456789 AB";
const LINES_IN_KILOBYTE = 16;

export interface LoadTime {
  /** How long the user waits. */
  readonly seconds: number;
  /** Of all threads, the JavaScript engine's compilers included. */
  readonly cpuSeconds: number;
  readonly cycles: number;
}

/** Times the whole of `typein run --no-run` on a listing of remarks. */
export function timeLoad(typein: readonly string[], load: Load): LoadTime {
  return inTemporaryFolder((folder) => {
    const file = join(folder, "remarks.bas");
    const lines = Array.from({ length: load.kilobytes * LINES_IN_KILOBYTE }, (_, line) => `${line + 1} ${REMARK}\n`);
    writeFileSync(file, lines.join(""));
    const options = ["--machine", load.machine, "--no-run", "--json", ...(load.options ?? [])];
    const started = performance.now();
    const { cpuSeconds, output } = timeCommand([...typein, ...options, file]);
    const seconds = (performance.now() - started) / 1000;
    const { stopped, cycles } = JSON.parse(output);
    if (stopped !== "prompt") throw new Error(`the ${load.machine} did not finish loading`);
    return { seconds, cpuSeconds, cycles };
  });
}
