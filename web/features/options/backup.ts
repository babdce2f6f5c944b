import { batch, effect } from "@preact/signals";
import { keep, records, storageProblem } from "../../storage/persistence.ts";
import { type Kind, KINDS, type RecordOf, type Records, type SnapshotRecord } from "../../storage/records.ts";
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
  // A book, a tape or a scan may be here under another id, which the records that name it must then use.
  const [books, tapes] = [await keepAll("books", backup.books), await keepAll("tapes", backup.tapes)];
  const scans = await keepAll("scans", backup.scans);
  const withTape = <T extends SnapshotRecord>(record: T): T => ({ ...record, tape: tapes(record.tape) });
  const rest: Records = {
    ...backup,
    books: [],
    tapes: [],
    scans: [],
    listings: backup.listings.map((record) => ({ ...record, book: books(record.book), scan: scans(record.scan) })),
    snapshots: backup.snapshots.map(withTape),
    sessions: backup.sessions.map(({ program, ...record }) => ({
      ...withTape(record),
      program: program && { ...program, book: books(program.book) },
    })),
  };
  // All at once, so that a machine that comes on with its ROMs finds its session.
  await Promise.all(batch(() => KINDS.map((kind) => keepAll(kind, rest[kind]))));
  const added = size() - before;
  notify(
    added > 0 ? `Restored ${count(added, "thing")} from the backup.` : "All that is in the backup is here already.",
  );
}

/** Gives a function from each record's id in the backup to its id here. */
async function keepAll<K extends Kind>(
  kind: K,
  list: readonly RecordOf[K][],
): Promise<(id?: string) => string | undefined> {
  const kept = await Promise.all(list.map((record) => keep(kind, record)));
  return (id) => kept[list.findIndex((record) => record.id === id)]?.id ?? id;
}
