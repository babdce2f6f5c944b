// For a host where a choice outlasts the file that it was made for, so that the next file may know better.

import { dialectFor } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { type MachineConfig, type MachineOptions, modelOf, nameOf, withOptions } from "../../tapes/common/config.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { tokensOf } from "../dragon/choose-model.ts";
import { MODELS } from "../models.ts";
import { resolveSpec, withKnownOptions } from "../spec.ts";
import type { ChosenConfig } from "./choose-config.ts";

export interface Wishes {
  /** How the user likes the machine. What a file needs wins over it. */
  readonly preferred: MachineOptions;
  /** What they have chosen for this very file, which wins over all. */
  readonly insisted: MachineOptions;
}

/** The machine for something that needs these options. A preferred model with the same BASIC will do as well. */
export function configNeeding(machine: MachineId, needs: MachineOptions, wishes: Wishes): MachineConfig {
  const preferred = { machine, options: wishes.preferred };
  const needed = withOptions(preferred, needs);
  const willDo = "model" in preferred.options && dialectFor(preferred) === dialectFor(needed);
  return withKnownOptions(withOptions(needed, { ...(willDo && { model: modelOf(preferred) }), ...wishes.insisted }));
}

/** `known` is what the files' source says that they need, where they may not show it themselves. */
export function configWishedFor(
  machine: MachineId,
  files: readonly TapeFile[],
  wishes: Wishes,
  known: MachineOptions = {},
): ChosenConfig {
  const { options, note = "" } = MODELS[machine].optionsFor?.(files) ?? {};
  const { model, ...fittings } = options ?? {};
  // The usual model is named only to say that another might be better.
  const isAdvice = model === modelOf(machine);
  const needs: MachineOptions = {
    ...(machine === "dragon" && tokensOf(files) === "dragon" && { model: modelOf(machine) }),
    ...(isAdvice ? fittings : options),
    ...known,
  };
  const config = configNeeding(machine, needs, wishes);
  const [before, after] = [resolveSpec(withKnownOptions({ machine, options: wishes.preferred })), resolveSpec(config)];
  const isChanged = Object.keys(needs).some((option) => after.chosen[option] !== before.chosen[option]);
  if (Object.keys(wishes.insisted).length > 0 || !(isChanged || (isAdvice && modelOf(config) === model)))
    return { config };
  return { config, note: note || `This is for the ${nameOf(config)}.` };
}
