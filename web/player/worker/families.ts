import type { MachineModel } from "../../../machines/machine.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";

/** A worker fetches only the emulation that it is to run. */
export const FAMILIES: Readonly<Record<MachineId, () => Promise<MachineModel>>> = {
  spectrum: async () => (await import("../../../machines/spectrum/model.ts")).spectrumModel,
  bbc: async () => (await import("../../../machines/bbc/model.ts")).bbcModel,
  electron: async () => (await import("../../../machines/electron/model.ts")).electronModel,
  vic20: async () => (await import("../../../machines/vic20/model.ts")).vic20Model,
  dragon: async () => (await import("../../../machines/dragon/model.ts")).dragonModel,
};
