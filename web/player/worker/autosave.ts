import type { Operator } from "../../../machines/operator/operator.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";

/** The least time between saves when the machine has settled after a key. */
const SETTLED_MILLISECONDS = 300;
/** While a program runs on, it is saved once a round. */
const ROUND_MILLISECONDS = 3000;

/** Each machine's round starts at a moment of its own. Five saving at once would leave a gap in the sound. */
function roundAt(time: number, id: MachineId): number {
  return Math.floor(time / ROUND_MILLISECONDS + MACHINE_IDS.indexOf(id) / MACHINE_IDS.length);
}

/** Decides when a machine is saved. A closing tab has no time to do it, so it must have been done already. */
export class AutosaveTimer {
  private unsaved = false;
  private savedAt = -Infinity;

  /** The person has done something. Until then there is nothing of theirs to keep. */
  touch(): void {
    this.unsaved = true;
  }

  /** `now` is on a clock that all workers share. If it says yes, it takes the machine to be saved. */
  isDue(operator: Operator, now: number, isUrgent: boolean): boolean {
    const { activity, jobsLeft, liveKeys, machine } = operator;
    const isSettled = activity !== "running" && jobsLeft + liveKeys.remaining + machine.keys.pressed.length === 0;
    const { id } = machine.model;
    const isTime = isSettled
      ? now - this.savedAt >= SETTLED_MILLISECONDS
      : roundAt(now, id) > roundAt(this.savedAt, id);
    if (!this.unsaved || !(isUrgent || isTime)) return false;
    this.savedAt = now;
    this.unsaved = !isSettled;
    return true;
  }
}
