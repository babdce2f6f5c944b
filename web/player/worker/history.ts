import type { Operator } from "../../../machines/operator/operator.ts";
import { type Snapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";

const STEP_SECONDS = 0.5;
const MOST_MOMENTS = 60 / STEP_SECONDS + 1;
/** Only a minute of the finest dithering comes near this. */
const MOST_BYTES = 100 * 2 ** 20;

function bytesIn(state: Snapshot["state"][string]): number {
  if (state instanceof Uint8Array) return state.length;
  return typeof state === "object" ? Object.values(state).reduce<number>((sum, part) => sum + bytesIn(part), 0) : 0;
}

/** The last minute of a machine's life. */
export class History {
  private moments: { readonly snapshot: Snapshot; readonly bytes: number }[] = [];
  /** How many of the latest moments have been gone back over. They are lost when the machine carries on. */
  private undone = 0;
  private lastSeconds = -Infinity;

  get seconds(): number {
    return Math.max(0, this.moments.length - 1) * STEP_SECONDS;
  }

  /** Remembers the present if a step has passed, or the machine is another. */
  follow(operator: Operator): void {
    const elapsed = operator.machine.seconds - this.lastSeconds;
    if (elapsed >= STEP_SECONDS || elapsed < 0) this.remember(operator);
  }

  remember(operator: Operator): void {
    const snapshot = takeSnapshot(operator, { withRecording: false });
    this.moments.length -= this.undone;
    this.undone = 0;
    this.moments.push({ snapshot, bytes: bytesIn(snapshot.state) });
    this.lastSeconds = operator.machine.seconds;
    const total = (): number => this.moments.reduce((sum, { bytes }) => sum + bytes, 0);
    while (this.moments.length > MOST_MOMENTS || total() > MOST_BYTES) this.moments.shift();
  }

  goBack(seconds: number): Snapshot {
    this.undone = Math.round(Math.min(seconds, this.seconds) / STEP_SECONDS);
    return this.moments[this.moments.length - 1 - this.undone].snapshot;
  }
}
