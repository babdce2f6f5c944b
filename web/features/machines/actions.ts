import { batch } from "@preact/signals";
import { withKnownOptions } from "../../../machines/spec.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { type MachineConfig, type MachineOptions, withOptions } from "../../../tapes/common/config.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { ProgramChoice } from "../../jobs/types.ts";
import { messageOf } from "../../player/errors.ts";
import type { PlayerJob } from "../../player/player.ts";
import { changeSettings } from "../../storage/persistence.ts";
import { showMachine, type Tab, tab } from "../../ui/layout.ts";
import { notify, warn } from "../../ui/notices.ts";
import { hasRoms } from "../roms/state.ts";
import { emitMachineEvent } from "./events.ts";
import type { MachineInstance } from "./instance.ts";
import { afterKeeping } from "./sessions.ts";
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

/** Has a shown machine do something: now, or as soon as it has its ROMs. */
export async function whenOn(instance: MachineInstance, job: PlayerJob): Promise<void> {
  batch(() => {
    paused.value = false;
    rewinding.value = undefined;
    revive(instance);
  });
  const player = instance.player.value;
  if (player === undefined) instance.awaitingRoms = job;
  else await player.request(job);
}

/** The same, for a job that takes the place of what the machine holds. `options` are those that the job will choose. */
export function start(
  instance: MachineInstance,
  job: PlayerJob,
  { program, options }: { program?: ProgramChoice; options?: MachineOptions } = {},
): Promise<void> {
  const config = options && withKnownOptions(withOptions(instance.config.value, options));
  const keepingJob = afterKeeping(instance, job);
  emitMachineEvent({ type: "started", program }, instance);
  // A player comes and goes with the ROMs of that model.
  if (config !== undefined && (!hasRoms(config) || instance.player.value === undefined))
    instance.startConfig.value = config;
  return whenOn(instance, keepingJob);
}

/** Switches a machine off and on, as another model or with other fittings. */
export function changeOptions(instance: MachineInstance, change: MachineOptions): Promise<void> {
  const options = { ...instance.config.value.options, ...change };
  return start(instance, (worker) => worker.restart(options), { options });
}

/** Runs a program on every machine that is shown, each in its own edition. */
export async function runOnShown(
  panel: Tab,
  prepare: (id: MachineId, config: MachineConfig) => Promise<TapeFile>,
  program?: ProgramChoice,
): Promise<void> {
  const tabAtFirst = tab.value;
  const name = program && { book: program.book, id: program.program.id, variation: program.variation };
  const run = async (instance: MachineInstance): Promise<void> => {
    const config = instance.config.value;
    const file = await prepare(instance.machine, config);
    const started = start(instance, (worker) => worker.runProgram(file, name), { program });
    if (!hasRoms(config)) notify(`It will run as soon as the ${instance.name} has its ROMs.`);
    else if (instance === front.value && tab.value === tabAtFirst) showMachine(panel);
    await started;
  };
  if (!allFive.value) return run(front.value);
  const runOrWarn = (instance: MachineInstance): Promise<void> =>
    run(instance).catch((problem: unknown) => warn(`${instance.name}: ${messageOf(problem)}`));
  await Promise.all(instances.filter(({ config }) => hasRoms(config.value)).map(runOrWarn));
}

/** Switches every shown machine off and on. */
export async function restart(): Promise<void> {
  paused.value = false;
  await replaceShown((worker) => worker.restart());
}

export async function reset(): Promise<void> {
  paused.value = false;
  await replaceShown((worker) => worker.reset());
}

/** For a job that takes away what every shown machine holds. */
export function replaceShown<T>(job: PlayerJob<T>): Promise<T[]> {
  return Promise.all(
    shownInstances.value.flatMap((instance) => instance.player.value?.request(afterKeeping(instance, job)) ?? []),
  );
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
