import type { Session } from "../../../machines/session/session.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";

/** Longer than the gaps within any machine's SAVE. */
const FINISHED_SECONDS = 2;
/** Fewer than in any file's leader. A machine moves its cassette output a few times as it boots. */
const FEWEST_PULSES = 100;
/** More than in any SAVE of the whole memory. Beyond it, a game is using the cassette output for its sound. */
const MOST_PULSES = 1 << 22;

/** Once a SAVE has finished, takes it from the recorder as a tape file. */
export async function takeRecording(session: Session): Promise<NamedBytes | undefined> {
  const { machine, busyWith, activity } = session.operator;
  const clear = (): void => session.input((operator) => operator.machine.recorder.clear());
  const { recorder, clock, model } = machine;
  if (recorder.length > MOST_PULSES) clear();
  const quietSeconds = (clock.now - recorder.lastEdge) / model.ticksPerSecond;
  const isOver = busyWith !== "saving" && (activity === "prompt" || quietSeconds >= FINISHED_SECONDS);
  if (recorder.length < FEWEST_PULSES || !isOver) return undefined;
  const { tape } = recorder;
  clear();
  return (await import("./cassette.ts")).fileOf(tape, model.id);
}
