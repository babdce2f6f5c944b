import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { runJob } from "../../jobs/client.ts";
import { keep, recordWithId } from "../../storage/persistence.ts";
import type { SnapshotRecord } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { download } from "../../ui/files.ts";
import { showMachine } from "../../ui/layout.ts";
import { chooseMachine, requestFront, start } from "../machines/actions.ts";
import { front, instanceOf, machine } from "../machines/state.ts";
import { romImages } from "../roms/state.ts";

export async function takeSnapshot(name: string): Promise<void> {
  const id = machine.value;
  const snapshot = await requestFront((worker) => worker.snapshot());
  const fallback = front.value.program.value?.program.title ?? MACHINE_NAMES[id];
  await keep("snapshots", { name: name.trim() || fallback, machine: id, ...snapshot });
}

export async function restoreSnapshot(record: SnapshotRecord): Promise<void> {
  chooseMachine(record.machine);
  await start(instanceOf(record.machine), (worker) =>
    worker.restore(record, recordWithId("tapes", record.tape), romImages.value),
  );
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
