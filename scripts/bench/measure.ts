import type { Machine } from "../../machines/machine.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { InputError } from "../../tapes/common/input-error.ts";

/** From power-on. It covers booting, and lets the JavaScript engine compile the hot code. */
export const WARM_UP_SECONDS = 30;

export interface Measurement {
  /** Emulated seconds for each second on the clock that was given. */
  readonly speed: number;
  readonly frames: number;
  readonly samples: number;
}

/** Runs a listing as the page does: with the operator watching, every frame drawn and every sample made. */
export function measureSpeed(machine: Machine, listing: string, seconds: number, clock: () => number): Measurement {
  const operator = new Operator(machine).install(dialectFor(machine.spec.config).tokenise(listing)).enter("RUN");
  let samples = 0;
  machine.speaker.onSamples = ({ length }) => (samples += length);
  operator.advance(WARM_UP_SECONDS);

  samples = 0;
  const firstFrame = machine.display.frames;
  const started = clock();
  operator.advance(seconds);
  const elapsed = clock() - started;

  if (operator.activity !== "running")
    throw new InputError(`the loop stopped: ${operator.error?.message ?? "at the prompt"}`);
  return { speed: seconds / elapsed, frames: machine.display.frames - firstFrame, samples };
}
