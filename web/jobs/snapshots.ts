import { readSnapshot, writeSnapshot } from "../../machines/snapshots/files.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { SnapshotRecord } from "../storage/records.ts";
import { fileName } from "./file-names.ts";

export { snapshotFormatsFor } from "../../machines/snapshots/files.ts";

export function convertSnapshot(record: SnapshotRecord, format: string): NamedBytes {
  return { name: fileName(record.name, format), bytes: writeSnapshot(readSnapshot(record), { format }) };
}
