import { effect } from "@preact/signals";
import { keep, records, storageProblem } from "../../storage/persistence.ts";
import { KINDS, type Records } from "../../storage/records.ts";
import { download } from "../../ui/files.ts";
import { count } from "../../ui/format.ts";
import { notify, showNotice } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";

export function warnOfStorageProblems(): void {
  effect(() => {
    if (storageProblem.value === undefined) return;
    const message = `${storageProblem.value.message} Your work is still here, but will be lost when this tab closes.`;
    showNotice({
      message,
      isProblem: true,
      isPinned: true,
      offers: [{ label: "Download a backup", action: downloadBackup }],
    });
  });
}

export async function downloadBackup(): Promise<void> {
  const bytes = await runCancellableJob("Making the backup", "backup", (jobs) => jobs.writeBackup(records.value));
  download(`typein-backup-${new Date().toISOString().slice(0, "2000-01-01".length)}.zip`, bytes);
}

/** Adds whatever is not here already. Where a record has changed since, both versions are kept. */
export async function restoreBackup(backup: Records): Promise<void> {
  const size = (): number => KINDS.reduce((sum, kind) => sum + records.value[kind].length, 0);
  const before = size();
  await Promise.all(KINDS.flatMap((kind) => backup[kind].map((record) => keep(kind, record))));
  const added = size() - before;
  notify(
    added > 0 ? `Restored ${count(added, "thing")} from the backup.` : "All that is in the backup is here already.",
  );
}
