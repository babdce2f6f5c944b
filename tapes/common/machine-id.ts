export const MACHINE_IDS = ["spectrum", "bbc", "electron", "vic20", "dragon"] as const;

export type MachineId = (typeof MACHINE_IDS)[number];

export const MACHINE_NAMES: Record<MachineId, string> = {
  spectrum: "ZX Spectrum",
  bbc: "BBC Micro",
  electron: "Electron",
  vic20: "VIC-20",
  dragon: "Dragon 32",
};

export function isMachineId(text: unknown): text is MachineId {
  return MACHINE_IDS.some((id) => id === text);
}
