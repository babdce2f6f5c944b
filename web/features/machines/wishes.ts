import type { Wishes } from "../../../machines/launch/wishes.ts";
import { EVERY_MODEL, withKnownOptions, withoutUsualOptions } from "../../../machines/spec.ts";
import type { MachineOptions } from "../../../tapes/common/config.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { changeSettings, settings } from "../../storage/persistence.ts";
import { hasRoms } from "../roms/state.ts";
import type { MachineInstance } from "./instance.ts";

/** How the user likes a machine, as far as their ROMs allow. */
export function preferredOptions(machine: MachineId): MachineOptions {
  const { options } = withKnownOptions({ machine, options: settings.value.fittings?.[machine] ?? {} });
  const working = EVERY_MODEL.find((model) => model.machine === machine && hasRoms(model))?.options;
  const possible = Object.entries(options).filter(([option, value]) =>
    hasRoms({ machine, options: { ...working, [option]: value } }),
  );
  return { ...working, ...Object.fromEntries(possible) };
}

export function prefer(machine: MachineId, change: MachineOptions): void {
  const { fittings } = settings.value;
  const { options } = withoutUsualOptions({ machine, options: { ...fittings?.[machine], ...change } });
  changeSettings({ fittings: { ...fittings, [machine]: options } });
}

/** For the source with this key. */
export function wishesFor({ machine, source }: MachineInstance, key: string): Wishes {
  return { preferred: preferredOptions(machine), insisted: source?.key === key ? source.insisted : {} };
}
