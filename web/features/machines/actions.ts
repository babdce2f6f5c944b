import { batch } from "@preact/signals";
import { resolveSpec, withKnownOptions } from "../../../machines/spec.ts";
import { type MachineConfig, type MachineOptions, modelOf, nameOf, withOptions } from "../../../tapes/common/config.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { ProgramChoice } from "../../jobs/types.ts";
import { messageOf } from "../../player/errors.ts";
import type { PlayerJob } from "../../player/player.ts";
import type { ProgramFile } from "../../player/protocol.ts";
import { changeSettings } from "../../storage/persistence.ts";
import { showMachine, type Tab, tab } from "../../ui/layout.ts";
import { notify, warn } from "../../ui/notices.ts";
import { hasRoms } from "../roms/state.ts";
import { emitMachineEvent } from "./events.ts";
import type { IsReplaced, MachineInstance, Source } from "./instance.ts";
import { afterKeeping } from "./sessions.ts";
import {
  allFive,
  front,
  frontPlayer,
  hostInput,
  instances,
  isStill,
  keyboardInput,
  machine,
  paused,
  rewinding,
  shownInstances,
  shownPlayers,
  speed,
} from "./state.ts";
import { prefer, preferredOptions, wishesFor } from "./wishes.ts";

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
  const [player, earlier] = [instance.player.value, instance.awaitingRoms];
  if (player !== undefined) await player.request(job);
  else instance.awaitingRoms = async (worker) => (await earlier?.(worker), job(worker));
}

interface Start {
  /** Those of the machine that the job will switch on. */
  readonly options?: MachineOptions;
  readonly program?: ProgramChoice;
  readonly source?: Source;
}

/** The same, for a job that takes the place of what the machine holds. */
export function start(
  instance: MachineInstance,
  job: PlayerJob,
  { options, program, source }: Start = {},
): Promise<void> {
  const starting: PlayerJob = async (worker) => {
    try {
      await afterKeeping(instance, job)(worker);
    } finally {
      const config = await worker.config();
      if (instance.starting === starting) [instance.starting, instance.fitted.value] = [undefined, config];
    }
  };
  instance.source = source && { ...source, insisted: wishesFor(instance, source.key).insisted };
  instance.starting = starting;
  instance.awaitingRoms = undefined;
  emitMachineEvent({ type: "started", program }, instance);
  // A player comes and goes with the ROMs of that model.
  if (options !== undefined) instance.fitted.value = withKnownOptions({ machine: instance.machine, options });
  return whenOn(instance, starting);
}

/** Switches a machine off and on as another, unless it is that one already. */
export async function fitOut(instance: MachineInstance, options: MachineOptions): Promise<void> {
  const [now, wanted] = [instance.spec.value.chosen, resolveSpec({ machine: instance.machine, options }).chosen];
  if (Object.keys(wanted).every((option) => now[option] === wanted[option])) return;
  await start(instance, (worker) => worker.restart(options), { options });
}

/** The user's choice of another model or other fittings. What the machine was running runs again on that. */
export async function changeOptions(instance: MachineInstance, change: MachineOptions): Promise<void> {
  const { machine, source, config } = instance;
  prefer(machine, change);
  const restarted = fitOut(instance, withKnownOptions(withOptions(config.value, change)).options);
  const again = (instance.source = source && { ...source, insisted: { ...source.insisted, ...change } });
  const isReplaced = (): boolean => instance.source !== again;
  await restarted;
  if (!isReplaced()) await again?.runAgain(isReplaced);
}

/** Runs a program on every machine that is shown, each in its own edition. Without `program`, it is the user's own. */
export async function runOnShown(
  panel: Tab,
  prepare: (config: MachineConfig) => Promise<ProgramFile>,
  program?: ProgramChoice,
): Promise<void> {
  const tabAtFirst = tab.value;
  const name = program && { book: program.book, id: program.program.id, variation: program.variation };
  const run = async (instance: MachineInstance, isReplaced?: IsReplaced): Promise<void> => {
    const source: Source | undefined = name && { key: JSON.stringify(name), runAgain: (check) => run(instance, check) };
    const { machine, config: present } = instance;
    // The library's programs know what memory they need, and have no use for what the last file had fitted.
    const fittings = Object.fromEntries(Object.entries(preferredOptions(machine)).filter(([key]) => key !== "model"));
    const config = source
      ? withKnownOptions({ machine, options: { ...fittings, model: modelOf(present.value) } })
      : present.value;
    const chosen = source ? wishesFor(instance, source.key).insisted : fittings;
    const file = await prepare(config);
    if (isReplaced?.()) return;
    const job: PlayerJob = async (worker) => {
      await worker.runProgram(file, name, chosen);
      const needed = await worker.config();
      if (modelOf(needed) !== modelOf(config)) notify(`This program needs the ${nameOf(needed)}.`);
    };
    const started = start(instance, job, { options: file.options, program, source });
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
  for (const instance of shownInstances.value) instance.source = undefined;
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
  paused.value = !isStill.value;
  if (!paused.value) frontPlayer.value?.send((worker) => worker.carryOn());
}

export function changeSpeed(multiple: number): void {
  speed.value = multiple;
}
