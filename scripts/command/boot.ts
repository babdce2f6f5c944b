import type { Machine, MachineOptions } from "../../machines/machine.ts";
import { MODELS } from "../../machines/models.ts";
import { romsForSnapshot, restoreSnapshot, type Snapshot } from "../../machines/snapshots/snapshot.ts";
import type { Operator } from "../../machines/operator/operator.ts";
import { chooseRoms, missingRoms, MissingRomsError } from "../../roms-loader/choose.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { tell } from "./console.ts";
import { heldRoms, pickedRoms, romFolder, type RomOptions } from "./rom-store.ts";

export interface BootOptions extends RomOptions {
  readonly expansion?: string;
}

/** Switches on the first of `machines` that has its ROMs, fitted out for `files`. */
export function switchOn(machines: readonly MachineId[], files: readonly TapeFile[], options: BootOptions): Machine {
  const held = heldRoms(options);
  const id = machines.find((one) => missingRoms(held, one).length === 0) ?? machines[0];
  if (machines.length > 1) tell(`running it on the ${MACHINE_NAMES[id]}; --machine chooses another`);
  const fittings = fittingsFor(id, files, options);
  const { roms, warnings } = withRemedy(options, () => chooseRoms(held, id, pickedRoms(options, id)));
  tell(...warnings.map((warning) => `warning: ${warning}`));
  return MODELS[id].create(roms, fittings);
}

export function restore(snapshot: Snapshot, options: BootOptions): Operator {
  if (options.expansion !== undefined && options.expansion !== snapshot.options.expansion) {
    throw new InputError("a snapshot keeps the RAM that it was made with; leave out --expansion");
  }
  const images = [...pickedRoms(options, snapshot.machine), ...heldRoms(options)];
  return withRemedy(options, () => restoreSnapshot(snapshot, romsForSnapshot(snapshot, images)));
}

function fittingsFor(id: MachineId, files: readonly TapeFile[], { expansion }: BootOptions): MachineOptions {
  const model = MODELS[id];
  if (expansion === undefined) {
    const chosen = model.optionsFor?.(files);
    if (chosen && files.length > 0) tell(chosen.note);
    return chosen?.options ?? {};
  }
  if (model.options.expansion?.includes(expansion)) return { expansion };
  throw new InputError(`the ${MACHINE_NAMES[id]} has no ${expansion} expansion; leave out --expansion`);
}

function withRemedy<Result>(options: RomOptions, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof MissingRomsError)) throw error;
    const remedy = `They are not in ${romFolder(options)}. Add them with \`typein roms add FILE...\`, or name their folder with --roms.`;
    throw new MissingRomsError(`${error.message}.\n${remedy}`);
  }
}
