import { crc32 } from "../../../tapes/common/crc32.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import type { WrittenDisc } from "../../player/protocol.ts";
import { keep, overwrite, records } from "../../storage/persistence.ts";
import { download } from "../../ui/files.ts";
import { notify, reportErrors } from "../../ui/notices.ts";
import { onMachineEvent } from "../machines/events.ts";
import { openDisc } from "./state.ts";

/** Keeps whatever a machine writes to a disc. */
export function keepWrittenDiscs(): void {
  let keeping = Promise.resolve();
  onMachineEvent((event, { machine }) => {
    if (event.type === "discWritten") keeping = keeping.then(() => reportErrors(() => keepDisc(event.disc, machine)));
  });
}

/** It takes the place only of the very version that it was written over. A rewind or another tab thus loses nothing. */
async function keepDisc({ name, bytes, before }: WrittenDisc, machine: MachineId): Promise<void> {
  const last = records.value.media.find((disc) => disc.isWritten && disc.name === name && crc32(disc.bytes) === before);
  const updated = Math.max(Date.now(), (last?.updated ?? 0) + 1);
  if (last !== undefined && (await overwrite("media", { ...last, bytes, updated }, last.updated))) return;
  const { id } = await keep("media", { name, machine, kind: "disc", bytes, isWritten: true });
  const latest = (): Uint8Array => records.value.media.find((disc) => disc.id === id)?.bytes ?? bytes;
  openDisc.value = id;
  notify(`“${name}” has been written to. It is kept under Discs, as a copy of its own.`, [
    { label: "Download", action: () => download(name, latest()) },
  ]);
}
