import type { Operator } from "./operator.ts";

/** Why `run` came back: BASIC is at its prompt, the program waits for a key and none is left, time is up, or a breakpoint. */
export type Stopped = "prompt" | "input" | "time" | "break";

/** This long passes before a run stops, so that the picture shows the last thing printed. */
const SETTLING_SECONDS = 0.06;

/** Goes on by `advanceTo` until all is done and the machine waits, or `until` holds, or for at most `seconds`. */
export function runUntilIdle(
  operator: Operator,
  advanceTo: (tick: number) => void,
  seconds = 900,
  until?: () => boolean,
): Stopped {
  const { machine } = operator;
  const limit = machine.clock.now + seconds * machine.spec.ticksPerSecond;
  let busyAt = machine.seconds;
  while (machine.clock.now < limit) {
    advanceTo(Math.min(operator.nextStep, limit));
    if (machine.watchpoints.stopped) return "break";
    const stopped = reasonToStop(operator);
    if (until?.()) return stopped ?? "time";
    if (stopped === undefined) busyAt = machine.seconds;
    else if (machine.seconds - busyAt >= SETTLING_SECONDS) return stopped;
  }
  return "time";
}

function reasonToStop({ activity, liveKeys, hasJobs, keysLeft }: Operator): Stopped | undefined {
  if (liveKeys.remaining > 0) return undefined;
  if (activity === "prompt" && !hasJobs) return "prompt";
  return activity === "input" && keysLeft === 0 ? "input" : undefined;
}
