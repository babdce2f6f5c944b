import type { RomSet } from "../roms-loader/rom-set.ts";
import type { MachineOptions } from "../tapes/common/config.ts";
import type { MachineId } from "../tapes/common/machine-id.ts";
import type { Machine, MachineModel, MachineParts } from "./machine.ts";
import { resolveSpec, withKnownOptions } from "./spec.ts";

export interface ModelOf<Built extends Machine> extends MachineModel {
  create(roms: RomSet, options?: MachineOptions): Built;
}

/** Joins a family's specs to its emulation. */
export function defineModel<Built extends Machine>(
  id: MachineId,
  build: (parts: MachineParts) => Built,
  optionsFor?: MachineModel["optionsFor"],
): ModelOf<Built> {
  const views = new Map<string, ModelOf<Built>>();

  function create(roms: RomSet, options: MachineOptions = {}): Built {
    const spec = resolveSpec(withKnownOptions({ machine: id, options }));
    return build({ spec, roms, model: viewOf(spec.chosen.model) });
  }

  function viewOf(model: string): ModelOf<Built> {
    const { ticksPerSecond, ticksPerCycle, display, keyboard, offers } = resolveSpec({
      machine: id,
      options: { model },
    });
    const choices = Object.entries(offers).filter(([, { values }]) => values.length > 1);
    const options = Object.fromEntries(choices.map(([option, { values }]) => [option, values]));
    const view = views.get(model) ?? {
      id,
      ticksPerSecond,
      ticksPerCycle,
      display,
      keyboard,
      options,
      optionsFor,
      create,
    };
    views.set(model, view);
    return view;
  }

  return viewOf(resolveSpec(id).chosen.model);
}
