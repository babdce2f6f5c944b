import { modelOf, nameOf } from "../../tapes/common/config.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { measureSpeed } from "../bench/measure.ts";
import { listingFor, type Workload } from "../bench/workloads.ts";
import { switchOn } from "./boot.ts";
import { print, printJson } from "./console.ts";
import { type MachineChoices, withChoices } from "./machine-options.ts";
import type { RomOptions } from "./rom-store.ts";

interface Options extends RomOptions, MachineChoices {
  readonly machine: MachineId;
  readonly workload: Workload;
  readonly mode?: number;
  readonly seconds: number;
  readonly json?: boolean;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function bench(options: Options): void {
  const { machine, workload, mode, seconds } = options;
  const config = withChoices(machine, options);
  const listing = listingFor(machine, workload, mode);
  const result = measureSpeed(switchOn(config, options), listing, seconds, cpuSeconds);
  if (options.json) printJson({ machine, model: modelOf(config), workload, ...result });
  else print(`${nameOf(config)}: ${result.speed.toFixed(1)} emulated seconds per CPU second`);
}
