import { State } from "../../cores/state.ts";
import type { Recording } from "../io/recorder.ts";
import type { Machine } from "../machine.ts";
import type { Operator, Transcript } from "../operator/operator.ts";
import { rebuild, type Snapshot } from "../snapshots/capture.ts";
import { type SharedState, shareState, wholeState } from "./shared-state.ts";

/** A snapshot that loses nothing, not even a key that is held down. It shares what it can, and is never stored. */
export interface Checkpoint {
  readonly tick: number;
  /** How many of the session's inputs had been given. */
  readonly inputs: number;
  /** About how much memory it takes, beyond the one before it. */
  readonly bytes: number;
  /** BASIC was at its prompt, with nothing to come. */
  readonly isIdle: boolean;
  readonly snapshot: Omit<Snapshot, "state" | "operator">;
  readonly states: SharedState;
  readonly recording: Recording;
  readonly transcript: Transcript;
  readonly answersRom: boolean;
}

export function takeCheckpoint(
  operator: Operator,
  inputs: number,
  { earlier, withPixels = false }: { earlier?: Checkpoint; withPixels?: boolean } = {},
): Checkpoint {
  const { machine, transcript, answersRom, activity, hasJobs, liveKeys } = operator;
  const { spec, clock, deck, display, media, recorder } = machine;
  display.savesPixels = withPixels;
  const { shared, bytes } = shareState({ state: State.save(machine), operator: State.save(operator) }, earlier?.states);
  display.savesPixels = true;
  return {
    tick: clock.now,
    inputs,
    bytes,
    isIdle: activity === "prompt" && !hasJobs && liveKeys.remaining === 0,
    snapshot: { ...spec.config, roms: {}, tape: deck.tape, media },
    states: shared,
    recording: recorder.recording,
    transcript,
    answersRom,
  };
}

/** On a new machine like the one given. */
export function restoreCheckpoint(checkpoint: Checkpoint, { model, roms }: Machine): Operator {
  const { snapshot, states, recording, transcript, answersRom } = checkpoint;
  const operator = rebuild(model, { state: {}, ...snapshot, ...wholeState(states) }, roms);
  operator.machine.recorder.recording = recording;
  operator.transcript = transcript;
  operator.answersRom = answersRom;
  return operator;
}

/** Another machine in just this state, but with a black picture. Nothing that is done to it matters. */
export function copyMachine(operator: Operator): Machine {
  return restoreCheckpoint(takeCheckpoint(operator, 0), operator.machine).machine;
}
