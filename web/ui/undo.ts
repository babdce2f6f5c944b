import { discard, keep } from "../storage/persistence.ts";
import type { Kind, RecordOf } from "../storage/records.ts";
import { notify } from "./notices.ts";

/** Deletes at the user's word, and lets them take it back. */
export async function discardWithUndo<K extends Kind>(kind: K, record: RecordOf[K]): Promise<void> {
  await discard(kind, record.id);
  notify(`Deleted “${record.name}”.`, [{ label: "Undo", action: () => keep(kind, record) }]);
}
