import type { RomSet } from "../roms-loader/rom-set.ts";
import type { Target } from "../tapes/common/config.ts";
import type { MachineId } from "../tapes/common/machine-id.ts";
import { bbcModel } from "./bbc/model.ts";
import { dragonModel } from "./dragon/model.ts";
import { electronModel } from "./electron/model.ts";
import type { Machine, MachineModel } from "./machine.ts";
import { resolveSpec } from "./spec.ts";
import { spectrumModel } from "./spectrum/model.ts";
import { vic20Model } from "./vic20/model.ts";

/** Each family, as its usual model. */
export const MODELS: Readonly<Record<MachineId, MachineModel>> = {
  spectrum: spectrumModel,
  bbc: bbcModel,
  electron: electronModel,
  vic20: vic20Model,
  dragon: dragonModel,
};

/** Switches a machine on. Unlike a model's own `create`, it refuses an option that it does not know. */
export function createMachine(target: Target, roms: RomSet): Machine {
  const { machine, options } = resolveSpec(target).config;
  return MODELS[machine].create(roms, options);
}
