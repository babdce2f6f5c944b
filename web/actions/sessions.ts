import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { records } from "../state.ts";
import { newestFirst, type SessionRecord } from "../storage/records.ts";
import type { Still } from "../worker/status.ts";
import { discard, keep, Versions } from "./keeping.ts";
import { tell } from "./notices.ts";
import type { StationJob } from "./station-link.ts";
import { lastUsed, rememberInTab } from "./tab-memory.ts";
import { tapeWithId } from "./tapes.ts";

/** Each tab that changes a machine has a session of its own. */
const MOST_SESSIONS_OF_A_MACHINE = 3;

const versions = new Map<MachineId, Versions<"sessions">>();

const sessionsOf = (id: MachineId): SessionRecord[] => records.peek().sessions.filter(({ machine }) => machine === id);

/** Puts a machine back as it was left. If that cannot be done, what was typed on it is still saved. */
export function resuming(id: MachineId): StationJob {
  const session = lastUsed(id, sessionsOf(id));
  versions.set(id, new Versions("sessions", session));
  return async (station) => {
    if (session === undefined) return;
    const { tape, typed } = session;
    await station.resumeSession(session, tapeWithId(tape), typed !== undefined).catch(() => keepTyped(id, typed));
  };
}

export async function saveSession(id: MachineId, still: Still): Promise<void> {
  const kept = await versions.get(id)?.save({ ...still, name: MACHINE_NAMES[id], machine: id });
  if (kept !== undefined) rememberInTab(id, kept);
  for (const old of newestFirst(sessionsOf(id)).slice(MOST_SESSIONS_OF_A_MACHINE)) {
    await keepTyped(id, old.typed);
    await discard("sessions", old.id);
  }
}

/** Saves a program that was typed on a machine and is about to be lost. */
export async function keepTyped(machine: MachineId, text: string | undefined): Promise<void> {
  if (text === undefined || records.peek().listings.some((listing) => listing.text === text)) return;
  const { name } = await keep("listings", { name: `Typed on the ${MACHINE_NAMES[machine]}`, machine, text });
  tell(`The program that was in the machine is safe among your listings, as “${name}”.`);
}
