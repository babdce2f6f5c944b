import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { configOf, type MachineConfig, type Target } from "../../tapes/common/config.ts";
import { MODELS } from "../models.ts";
import { withKnownOptions } from "../spec.ts";

export interface ChosenConfig {
  readonly config: MachineConfig;
  /** Tells the user what was chosen for them, if anything was. */
  readonly note?: string;
}

/** Fits a machine out for some files: its model, its RAM. What `target` already says is kept. */
export function configForFiles(target: Target, files: readonly TapeFile[]): ChosenConfig {
  const { machine, options: given } = configOf(target);
  const needed = MODELS[machine].optionsFor?.(files);
  if (needed === undefined) return { config: { machine, options: given } };
  const { options } = withKnownOptions({ machine, options: { ...needed.options, ...given } });
  const isAllTaken = Object.entries(needed.options).every(
    ([name, value]) => !(name in given) && options[name] === value,
  );
  const isNews = files.length > 0 && needed.note !== "" && isAllTaken;
  return { config: { machine, options: { ...options, ...given } }, ...(isNews && { note: needed.note }) };
}
