import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "./machine-id.ts";

/** Choices made before power-on, such as `{ model: "ntsc", expansion: "8k" }`. */
export type MachineOptions = Readonly<Record<string, string>>;

/** A family of machines, and the choices that make one of them. With no options it is the family's usual model. */
export interface MachineConfig {
  readonly machine: MachineId;
  readonly options: MachineOptions;
}

/** What a listing, a tape or a set of ROMs is for. A bare id stands for the family's usual model. */
export type Target = MachineId | MachineConfig;

/** Each family's models by id, the usual one first. */
export const MODEL_NAMES = {
  spectrum: {
    "48k": MACHINE_NAMES.spectrum,
    "16k": "ZX Spectrum 16K",
    "128k": "ZX Spectrum 128K",
    plus2: "ZX Spectrum +2",
  },
  bbc: { b: MACHINE_NAMES.bbc },
  electron: { electron: MACHINE_NAMES.electron },
  vic20: { pal: MACHINE_NAMES.vic20, ntsc: "NTSC VIC-20" },
  dragon: { "32": MACHINE_NAMES.dragon, "64": "Dragon 64", coco: "CoCo 2" },
} as const satisfies Record<MachineId, Record<string, string>>;

/** The option that gives a VIC-20 the Super Expander's keywords. */
export const SUPER_EXPANDER = { basic: "super-expander" } as const;

export function configOf(target: Target): MachineConfig {
  return typeof target === "string" ? { machine: target, options: {} } : target;
}

export function familyOf(target: Target): MachineId {
  return configOf(target).machine;
}

export function modelOf(target: Target): string {
  const { machine, options } = configOf(target);
  return options.model ?? Object.keys(MODEL_NAMES[machine])[0];
}

/** No two families share a model's id, so a model names its family. */
export function familyOfModel(model: string): MachineId | undefined {
  return MACHINE_IDS.find((id) => Object.hasOwn(MODEL_NAMES[id], model));
}

/** For messages: "ZX Spectrum 128K". */
export function nameOf(target: Target): string {
  const names = new Map<string, string>(Object.entries(MODEL_NAMES[familyOf(target)]));
  return names.get(modelOf(target)) ?? MACHINE_NAMES[familyOf(target)];
}

/** The same machine with further choices, which win over those that it had. */
export function withOptions(target: Target, options: MachineOptions): MachineConfig {
  return { machine: familyOf(target), options: { ...configOf(target).options, ...options } };
}
