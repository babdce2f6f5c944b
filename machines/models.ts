import type { MachineId } from "../tapes/common/machine-id.ts";
import { bbcModel } from "./bbc/model.ts";
import { dragonModel } from "./dragon/model.ts";
import { electronModel } from "./electron/model.ts";
import type { MachineModel } from "./machine.ts";
import { spectrumModel } from "./spectrum/model.ts";
import { vic20Model } from "./vic20/model.ts";

export const MODELS: Readonly<Record<MachineId, MachineModel>> = {
  spectrum: spectrumModel,
  bbc: bbcModel,
  electron: electronModel,
  vic20: vic20Model,
  dragon: dragonModel,
};
