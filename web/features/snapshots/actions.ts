import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { runJob } from "../../jobs/client.ts";
import type { PlayerJob } from "../../player/player.ts";
import { keep, recordWithId } from "../../storage/persistence.ts";
import type { SnapshotRecord } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { download } from "../../ui/files.ts";
import { showMachine } from "../../ui/layout.ts";
import { frontProgram } from "../library/state.ts";
import { chooseMachine, requestFront, start } from "../machines/actions.ts";
import { packed } from "../machines/packing.ts";
import { instanceOf, machine } from "../machines/state.ts";

export async function takeSnapshot(name: string): Promise<void> {
  const id = machine.value;
  const snapshot = await packed(await requestFront((worker) => worker.snapshot()));
  const fallback = frontProgram.value?.program.title ?? MACHINE_NAMES[id];
  await keep("snapshots", { name: name.trim() || fallback, machine: id, ...snapshot });
}

export async function restoreSnapshot(record: SnapshotRecord): Promise<void> {
  chooseMachine(record.machine);
  const job: PlayerJob = (worker) => worker.restore(record, recordWithId("tapes", record.tape));
  const { machine, options = {} } = record;
  await start(instanceOf(machine), job, { options });
  showMachine();
}

export async function exportSnapshot(record: SnapshotRecord): Promise<void> {
  const write = async (format: string): Promise<void> => {
    const { name, bytes } = await runJob("snapshots", (jobs) => jobs.convertSnapshot(record, format));
    download(name, bytes);
  };
  const [own, ...others] = await runJob("snapshots", (jobs) => jobs.snapshotFormatsFor(record.machine));
  if (others.length === 0) return write(own);
  const offers = [own, ...others].map((format) => ({
    label: `.${format}`,
    detail: format === own ? "The whole machine and its tape, for Typein." : "For other emulators, without the tape.",
    action: () => write(format),
  }));
  ask("Which kind of snapshot file?", offers);
}
