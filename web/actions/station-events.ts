import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { announcements, basicError, machine, statuses } from "../state.ts";
import { type StationEvent, SWITCHED_OFF } from "../worker/status.ts";
import { tell, warn } from "./notices.ts";
import { keepTyped, saveSession } from "./sessions.ts";
import { keepRecording } from "./tapes.ts";

const MOST_ANNOUNCEMENTS = 20;

function announce(text: string): void {
  const id = (announcements.value.at(-1)?.id ?? 0) + 1;
  announcements.value = [...announcements.value, { id, text }].slice(-MOST_ANNOUNCEMENTS);
}

/** Acts on what a machine's worker has said. */
export async function hear(id: MachineId, event: StationEvent): Promise<void> {
  const isInFront = id === machine.value;
  switch (event.type) {
    case "status":
      statuses.value = { ...statuses.value, [id]: { ...SWITCHED_OFF, ...statuses.value[id], ...event.change } };
      return;
    case "printed":
      if (isInFront) announce(event.text);
      return;
    case "failed":
      if (!isInFront) return;
      basicError.value = event.error;
      return announce(event.error.message + (event.error.line === null ? "" : ` in line ${event.error.line}`));
    case "saved":
      return keepRecording(id, event);
    case "autosave":
      return saveSession(id, event.still);
    case "displaced":
      return keepTyped(id, event.listing);
    case "hint":
      if (isInFront) tell(event.message);
      return;
    case "problem":
      return warn(isInFront ? event.message : `${MACHINE_NAMES[id]}: ${event.message}`);
  }
}
