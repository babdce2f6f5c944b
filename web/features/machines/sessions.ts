import { MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { PlayerJob } from "../../player/player.ts";
import type { SnapshotWithThumbnail } from "../../player/protocol.ts";
import { discard, keep, records, recordWithId, RecordWriter } from "../../storage/persistence.ts";
import { newestFirst, type SessionRecord } from "../../storage/records.ts";
import { lastUsed, rememberInTab } from "../../storage/tab-memory.ts";
import { notify } from "../../ui/notices.ts";
import type { MachineInstance } from "./instance.ts";

/** Each tab that changes a machine has a session of its own. */
const MOST_SESSIONS_OF_A_MACHINE = 3;

const sessionsOf = (id: MachineId): SessionRecord[] => records.peek().sessions.filter(({ machine }) => machine === id);

/** Puts a machine back as it was left. If that cannot be done, what was typed on it is still saved. */
export function resumeJob(instance: MachineInstance): PlayerJob {
  const id = instance.machine;
  const session = lastUsed(instance.key, sessionsOf(id));
  instance.sessionWriter = new RecordWriter("sessions", session);
  return async (worker) => {
    if (session === undefined) return;
    const { tape, typed } = session;
    await worker
      .resumeSession(session, recordWithId("tapes", tape), typed !== undefined)
      .catch(() => keepTyped(id, typed));
  };
}

export async function saveSession(instance: MachineInstance, snapshot: SnapshotWithThumbnail): Promise<void> {
  const { key, name, machine: id, sessionWriter } = instance;
  rememberInTab(key, await sessionWriter.save({ ...snapshot, name, machine: id }));
  for (const old of newestFirst(sessionsOf(id)).slice(MOST_SESSIONS_OF_A_MACHINE)) {
    await keepTyped(id, old.typed);
    await discard("sessions", old.id);
  }
}

/** Saves a program that was typed on a machine and is about to be lost. */
export async function keepTyped(machine: MachineId, text: string | undefined): Promise<void> {
  if (text === undefined || records.peek().listings.some((listing) => listing.text === text)) return;
  const { name } = await keep("listings", { name: `Typed on the ${MACHINE_NAMES[machine]}`, machine, text });
  notify(`The program that was in the machine is safe among your listings, as “${name}”.`);
}
