import { batch } from "@preact/signals";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { ProgramChoice } from "../../jobs/types.ts";
import { messageOf } from "../../player/errors.ts";
import type { PlayerJob } from "../../player/player.ts";
import { changeSettings } from "../../storage/persistence.ts";
import { showMachine, type Tab, tab } from "../../ui/layout.ts";
import { notify, warn } from "../../ui/notices.ts";
import { romSets } from "../roms/state.ts";
import { emitMachineEvent } from "./events.ts";
import type { MachineInstance } from "./instance.ts";
import {
  allFive,
  front,
  frontPlayer,
  hostInput,
  instances,
  keyboardInput,
  machine,
  paused,
  rewinding,
  shownInstances,
  shownPlayers,
  speed,
} from "./state.ts";

/** Brings a machine to the front, alone or among all five. */
export function chooseMachine(id: MachineId, amongAll = false): void {
  hostInput.releaseAll();
  batch(() => {
    if (id !== machine.value) changeSettings({ machine: id });
    allFive.value = amongAll;
    keyboardInput.latched.value = [];
    rewinding.value = undefined;
  });
  emitMachineEvent({ type: "chosen" }, front.value);
}

export function chooseAllFive(): void {
  chooseMachine(frontPlayer.value === undefined ? MACHINE_IDS[0] : machine.value, true);
}

/** After its worker has died, brings a machine back from its last autosave. */
export function revive(instance: MachineInstance): void {
  instance.fault.value = undefined;
}

/** Gives a shown machine something new to do: now, or as soon as it has its ROMs. */
export async function start(instance: MachineInstance, job: PlayerJob, program?: ProgramChoice): Promise<void> {
  batch(() => {
    instance.program.value = program;
    paused.value = false;
    rewinding.value = undefined;
    revive(instance);
  });
  emitMachineEvent({ type: "started", program }, instance);
  const player = instance.player.value;
  if (player === undefined) instance.awaitingRoms = job;
  else await player.request(job);
}

/** Runs a program on every machine that is shown, each in its own edition. */
export async function runOnShown(
  panel: Tab,
  prepare: (id: MachineId) => Promise<TapeFile>,
  program?: ProgramChoice,
): Promise<void> {
  const tabAtFirst = tab.value;
  const hasRoms = (instance: MachineInstance): boolean => romSets.value[instance.machine].roms !== undefined;
  const run = async (instance: MachineInstance): Promise<void> => {
    const file = await prepare(instance.machine);
    const started = start(instance, (worker) => worker.runProgram(file), program);
    if (!hasRoms(instance)) notify(`It will run as soon as the ${instance.name} has its ROMs.`);
    else if (instance === front.value && tab.value === tabAtFirst) showMachine(panel);
    await started;
  };
  if (!allFive.value) return run(front.value);
  const runOrWarn = (instance: MachineInstance): Promise<void> =>
    run(instance).catch((problem: unknown) => warn(`${instance.name}: ${messageOf(problem)}`));
  await Promise.all(instances.filter(hasRoms).map(runOrWarn));
}

/** Switches every shown machine off and on. */
export function restart(): void {
  for (const { program } of shownInstances.value) program.value = undefined;
  sendToShown((worker) => worker.restart());
}

/** Asks the front machine, which must be on. */
export async function requestFront<T>(job: PlayerJob<T>): Promise<T> {
  if (frontPlayer.value === undefined) throw new InputError(`The ${front.value.name} is not switched on.`);
  return frontPlayer.value.request(job);
}

export function sendToShown(job: PlayerJob): void {
  for (const player of shownPlayers.peek()) player.send(job);
}

export function togglePause(): void {
  paused.value = !paused.value;
}

export function changeSpeed(multiple: number): void {
  speed.value = multiple;
}
