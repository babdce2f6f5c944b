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
        return timeCommand(["sh", "-c", line]).cpuSeconds;
      });
      return (LONGER * seconds) / (long - short);
    });
  return { name, machines: [machine], speed };
}
