import { type SavedState, State } from "../../cores/state.ts";
import type { Recording } from "../io/recorder.ts";
import type { Machine } from "../machine.ts";
import type { Operator, Transcript } from "../operator/operator.ts";
import { rebuild, type Snapshot } from "../snapshots/capture.ts";

/** A snapshot that loses nothing, not even a key that is held down. It shares what it can, and is never stored. */
export interface Checkpoint {
  readonly tick: number;
  /** How many of the session's inputs had been given. */
  readonly inputs: number;
  /** About how much memory it takes. */
  readonly bytes: number;
  readonly snapshot: Snapshot;
  readonly recording: Recording;
  readonly transcript: Transcript;
  readonly answersRom: boolean;
}

export function takeCheckpoint(operator: Operator, inputs: number): Checkpoint {
  const { machine, transcript, answersRom } = operator;
  const { spec, clock, deck, media, recorder } = machine;
  const state = State.save(machine);
  const snapshot = { ...spec.config, roms: {}, state, operator: State.save(operator), tape: deck.tape, media };
  return {
    tick: clock.now,
    inputs,
    bytes: bytesIn(state),
    snapshot,
    recording: recorder.recording,
    transcript,
    answersRom,
  };
}

/** On a new machine like the one given. */
export function restoreCheckpoint(
  { snapshot, recording, transcript, answersRom }: Checkpoint,
  { model, roms }: Machine,
): Operator {
  const operator = rebuild(model, snapshot, roms);
  operator.machine.recorder.recording = recording;
  operator.transcript = transcript;
  operator.answersRom = answersRom;
  return operator;
}

function bytesIn(state: SavedState[string]): number {
  if (state instanceof Uint8Array) return state.length;
  return typeof state === "object" ? Object.values(state).reduce<number>((sum, part) => sum + bytesIn(part), 0) : 0;
}
