import { type Socket, socketsFor } from "../roms-loader/sockets.ts";
import { configOf, type MachineConfig, modelOf, nameOf, type Target } from "../tapes/common/config.ts";
import { InputError } from "../tapes/common/input-error.ts";
import { isMachineId, MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../tapes/common/machine-id.ts";
import { BBC_MODELS } from "./bbc/specs.ts";
import { DRAGON_MODELS } from "./dragon/specs.ts";
import { ELECTRON_MODELS } from "./electron/specs.ts";
import type { ModelRow, ModelTable, OptionSpec, SlotSpec } from "./model-row.ts";
import { SPECTRUM_MODELS } from "./spectrum/specs.ts";
import { VIC20_MODELS } from "./vic20/specs.ts";

/** What a machine is: checked, frozen, plain data. A page can use it without loading the emulation. */
export interface MachineSpec extends Omit<ModelRow, "options" | "slots"> {
  /** As it was given. */
  readonly config: MachineConfig;
  /** For messages: "ZX Spectrum 128K". */
  readonly name: string;
  /** Every option that this model offers, `model` among them. */
  readonly offers: Readonly<Record<string, OptionSpec>>;
  /** The value of each of those, whether it was given or not. */
  readonly chosen: Readonly<Record<string, string>>;
  readonly sockets: readonly Socket[];
  readonly slots: readonly SlotSpec[];
}

const MODEL_TABLES: Readonly<Record<MachineId, ModelTable>> = {
  spectrum: SPECTRUM_MODELS,
  bbc: BBC_MODELS,
  electron: ELECTRON_MODELS,
  vic20: VIC20_MODELS,
  dragon: DRAGON_MODELS,
};

/** A family's models, the usual one first. */
export function modelsOf(machine: MachineId): string[] {
  return Object.keys(MODEL_TABLES[machine]);
}

/** One config for each model of each family. */
export const EVERY_MODEL: readonly MachineConfig[] = MACHINE_IDS.flatMap((machine) =>
  modelsOf(machine).map((model, index): MachineConfig => ({ machine, options: index === 0 ? {} : { model } })),
);

/** Throws an InputError for a machine, an option or a value that is not known, and lists those that are. */
export function resolveSpec(target: Target): MachineSpec {
  const { machine, options = {} } = configOf(target);
  if (!isMachineId(machine)) throw new InputError(`there is no machine "${machine}"; use ${MACHINE_IDS.join(", ")}`);
  const config = Object.freeze({ machine, options: Object.freeze({ ...options }) });
  const modelOption = { title: "Model", values: modelsOf(machine) };
  checkValue(MACHINE_NAMES[machine], "model", modelOf(config), modelOption);

  const { options: further, slots, ...row } = MODEL_TABLES[machine][modelOf(config)];
  const offers: MachineSpec["offers"] = { model: modelOption, ...further };
  const name = nameOf(config);
  for (const [option, value] of Object.entries(options)) {
    if (!Object.hasOwn(offers, option)) {
      throw new InputError(`the ${name} has no option "${option}"; it has ${Object.keys(offers).join(", ")}`);
    }
    checkValue(name, option, value, offers[option]);
  }
  const usual = Object.entries(offers).map(([option, { values }]) => [option, values[0]]);
  const chosen = Object.freeze({ ...Object.fromEntries(usual), ...options });
  return Object.freeze({
    ...row,
    config,
    name,
    offers,
    chosen,
    sockets: socketsFor(config),
    slots: slots?.(chosen) ?? [],
  });
}

/** Leaves out each option that the machine lacks, and each value that it does not know. */
export function withKnownOptions({ machine, options }: MachineConfig): MachineConfig {
  const model = modelsOf(machine).find((one) => one === options.model);
  const offers = new Map(Object.entries(resolveSpec({ machine, options: model ? { model } : {} }).offers));
  const known = Object.entries(options).filter(([option, value]) => {
    const offer = offers.get(option);
    return offer !== undefined && value !== undefined && (offer.strict || offer.values.includes(value));
  });
  return { machine, options: Object.fromEntries(known) };
}

/** The same machine, with only what differs from its family's usual one. */
export function withoutUsualOptions(target: Target): MachineConfig {
  const { config, offers } = resolveSpec(withKnownOptions(configOf(target)));
  const unusual = Object.entries(config.options).filter(([option, value]) => value !== offers[option].values[0]);
  return { machine: config.machine, options: Object.fromEntries(unusual) };
}

function checkValue(name: string, option: string, value: string, { values }: OptionSpec): void {
  if (!values.includes(value))
    throw new InputError(`the ${name} has no "${value}" ${option}; use ${values.join(", ")}`);
}
