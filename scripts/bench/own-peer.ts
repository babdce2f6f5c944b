import type { SpawnSyncReturns } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { resolveSpec } from "../../machines/spec.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { WARM_UP_SECONDS } from "./measure.ts";
import { inTemporaryFolder, type Peer, timeCommand, type Trial } from "./peer.ts";

/** The difference between two runs is noisy unless it is long. */
const LONGER = 8;

/**
 * An emulator of the user's, as NAME:MACHINE:COMMAND. The command must start the program in {file.EXT}, which is a
 * listing or one of the machine's tape formats, and end after {seconds} emulated seconds, or as many {cycles}.
 */
export function ownPeer(description: string): Peer {
  const [, name, id, command] = /^([^:]+):([^:]+):(.*\{(?:seconds|cycles)\}.*)$/.exec(description) ?? [];
  const machine = MACHINE_IDS.find((one) => one === id);
  if (machine === undefined) {
    throw new InputError(`--peer takes NAME:MACHINE:COMMAND, with {seconds} or {cycles} in the command`);
  }
  const { ticksPerSecond, ticksPerCycle } = resolveSpec(machine);
  const speed = ({ listing, seconds }: Trial): number =>
    inTemporaryFolder((folder) => {
      const withFile = command.replace(/\{file\.(\w+)\}/g, (_, format: string) => {
        const path = join(folder, `loop.${format}`);
        const { file } = prepareProgram(listing, machine);
        writeFileSync(path, format === "bas" ? listing : writeFiles([file], machine, format));
        return `"${path}"`;
      });
      const [short, long] = [WARM_UP_SECONDS, WARM_UP_SECONDS + LONGER * seconds].map((time) => {
        const cycles = Math.round((time * ticksPerSecond) / ticksPerCycle);
        const line = withFile.replaceAll("{seconds}", `${time}`).replaceAll("{cycles}", `${cycles}`);
        return cpuSecondsOf(name, line);
      });
      if (long <= short) throw new InputError(`${name} took no more time for a longer run; check its command`);
      return (LONGER * seconds) / (long - short);
    });
  return { name, machines: [machine], speed };
}

function cpuSecondsOf(name: string, line: string): number {
  try {
    return timeCommand(["sh", "-c", line]).cpuSeconds;
  } catch (error) {
    const { status, stderr } = error as SpawnSyncReturns<string>;
    throw new InputError(`${name} failed with status ${status}: ${line}\n${stderr}`.trimEnd());
  }
}
