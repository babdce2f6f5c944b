// The one rule for machines: nothing replaces one until what it held has been kept.
import * as v from "valibot";
import { MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import { messageOf } from "../../player/errors.ts";
import type { PlayerJob } from "../../player/player.ts";
import type { SavedMachine, Unpacked } from "../../player/protocol.ts";
import { discard, keep, records, recordWithId } from "../../storage/persistence.ts";
import { newestFirst, type SessionRecord } from "../../storage/records.ts";
import { recallFromTab, rememberInTab } from "../../storage/tab-memory.ts";
import { WorkingCopy } from "../../storage/working-copy.ts";
import { notify } from "../../ui/notices.ts";
import type { MachineInstance } from "./instance.ts";
import { packed } from "./packing.ts";

/** For each family, how many sessions of each sort are kept. Browsing through cards thus crowds out no game in play. */
const MOST_SESSIONS = { current: 5, played: 5, unplayed: 2 };

function sortOf({ isReplaced, usage = "used", typed }: SessionRecord): keyof typeof MOST_SESSIONS {
  if (!isReplaced) return "current";
  return usage === "used" || typed !== undefined ? "played" : "unplayed";
}

function sessionsOf({ machine }: MachineInstance): SessionRecord[] {
  return newestFirst(records.peek().sessions.filter((session) => session.machine === machine));
}

function ownSession({ key }: MachineInstance): SessionRecord | undefined {
  const id = recallFromTab(`session ${key}`, v.string());
  return records.peek().sessions.find((session) => session.id === id);
}

/** Where this tab left a machine, or else where any tab last did. */
export function lastSession(instance: MachineInstance): SessionRecord | undefined {
  return ownSession(instance) ?? sessionsOf(instance).find(({ isReplaced }) => !isReplaced);
}

/** Any job that takes away what a machine holds goes through here. */
export function afterKeeping<T>(instance: MachineInstance, job: PlayerJob<T>): PlayerJob<T> {
  return async (worker) => {
    const work = await worker.work();
    if (work !== undefined) await keepReplaced(instance, await packed(work));
    return job(worker);
  };
}

/** Puts a machine back as it was left. Another tab's session stays that tab's, and this one goes on in a copy. */
export function resumeJob(instance: MachineInstance): PlayerJob {
  const [own, session] = [ownSession(instance), lastSession(instance)];
  instance.session = new WorkingCopy("sessions", own, true);
  instance.session.onNewId = (id) => rememberInTab(`session ${instance.key}`, id);
  return async (worker) => {
    if (session === undefined) return;
    try {
      await worker.resume(session, recordWithId("tapes", session.tape));
    } catch (problem) {
      if (session.usage === "blank") return;
      await keepReplaced(instance, session);
      notify(
        `The ${instance.name} is starting afresh, since ${messageOf(problem)}. The machine as you left it is under Snapshots.`,
      );
    }
  };
}

export async function saveSession(instance: MachineInstance, unpacked: Unpacked<SavedMachine>): Promise<void> {
  const { session, name, machine } = instance;
  const saved = await packed(unpacked);
  const isNew = session.id === undefined;
  await session.save({ ...saved, name, machine });
  if (isNew) await discardOldSessions(instance);
}

/** Saves a program that was typed on a machine and is about to be lost. */
export async function keepTyped(machine: MachineId, text: string | undefined): Promise<void> {
  if (text === undefined || records.peek().listings.some((listing) => listing.text === text)) return;
  const { name } = await keep("listings", { name: `Typed on the ${MACHINE_NAMES[machine]}`, machine, text });
  notify(`The program that was in the machine is safe among your listings, as “${name}”.`);
}

async function keepReplaced(instance: MachineInstance, saved: SavedMachine): Promise<void> {
  const { name, machine } = instance;
  await keepTyped(machine, saved.typed);
  await keep("sessions", { ...saved, name, machine, isReplaced: true, updated: Date.now() });
  await discardOldSessions(instance);
}

async function discardOldSessions(instance: MachineInstance): Promise<void> {
  const sessions = sessionsOf(instance);
  const isOld = (session: SessionRecord): boolean =>
    sessions.filter((other) => sortOf(other) === sortOf(session)).indexOf(session) >= MOST_SESSIONS[sortOf(session)];
  const staying = sessions.filter((session) => !isOld(session) || session.id === instance.session.id);
  for (const { id, typed, isReplaced } of sessions.filter((session) => !staying.includes(session))) {
    // A program that grows from visit to visit needs no listing of each stage.
    const hasGrown = staying.some((other) =>
      typed?.split("\n").every((line) => other.typed?.split("\n").includes(line)),
    );
    if (!isReplaced && !hasGrown) await keepTyped(instance.machine, typed);
    await discard("sessions", id);
  }
}
