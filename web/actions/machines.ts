import { batch, effect, untracked } from "@preact/signals";
import { transfer } from "comlink";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { SoundCard } from "../audio/sound-card.ts";
import { sameRoms } from "../rom-shelf.ts";
import {
  allFive,
  basicError,
  faults,
  latchedKeys,
  machine,
  paused,
  rewinding,
  romShelf,
  settings,
  shownMachines,
  speed,
  startedPrograms,
  stations,
  statuses,
  watching,
} from "../state.ts";
import type { ProgramChoice } from "../workshop/types.ts";
import { changeSettings } from "./keeping.ts";
import { attempt } from "./notices.ts";
import { showMachine } from "./page.ts";
import { resuming } from "./sessions.ts";
import { hear } from "./station-events.ts";
import { type StationJob, StationLink } from "./station-link.ts";

/** What each machine that lacks ROMs is to do as soon as it has them. */
const awaitingRoms = new Map<MachineId, StationJob>();
let soundCard: SoundCard | undefined;

export function runMachines(): void {
  effect(() => {
    for (const id of MACHINE_IDS) {
      const roms = faults.value[id] === undefined ? romShelf.value[id].roms : undefined;
      const isShown = shownMachines.value.includes(id);
      untracked(() => {
        const running = stations.value[id];
        if (running !== undefined && !sameRoms(running.roms, roms)) switchOff(id);
        if (isShown && roms !== undefined && stations.value[id] === undefined) switchOn(id, roms);
      });
    }
  });
  effect(() => {
    const { sound, fastLoading } = settings.value;
    const isStill = paused.value || rewinding.value !== undefined;
    for (const id of MACHINE_IDS) {
      const pace = isStill || !shownMachines.value.includes(id) ? 0 : speed.value;
      const controls = { speed: pace, sound, fastLoading, watching: watching.value && id === machine.value };
      stations.value[id]?.tell((station) => station.control(controls));
    }
  });
  for (const gesture of ["click", "pointerup", "keydown"]) addEventListener(gesture, wakeSound, { capture: true });
  document.addEventListener("visibilitychange", () => tellAll((station) => station.autosave()));
}

function switchOn(id: MachineId, roms: RomSet): void {
  const onDeath = ({ message }: Error): void => void (faults.value = { ...faults.value, [id]: message });
  const link = new StationLink(id, roms, (event) => void attempt(() => hear(id, event)), onDeath);
  const awaited = awaitingRoms.get(id);
  awaitingRoms.delete(id);
  for (const job of [resuming(id), awaited]) if (job !== undefined) void attempt(() => link.ask(job));
  stations.value = { ...stations.value, [id]: link };
  void attempt(() => connectSound(link));
}

function switchOff(id: MachineId): void {
  stations.value[id]?.close();
  stations.value = { ...stations.value, [id]: undefined };
  statuses.value = { ...statuses.value, [id]: undefined };
}

/** After its worker has died, brings a machine back from its last autosave. */
export function revive(id: MachineId): void {
  faults.value = { ...faults.value, [id]: undefined };
}

function wakeSound(): void {
  if (soundCard === undefined && SoundCard.available) {
    soundCard = new SoundCard();
    for (const id of MACHINE_IDS) void attempt(() => connectSound(stations.value[id]));
  }
  soundCard?.wake();
}

async function connectSound(link: StationLink | undefined): Promise<void> {
  const port = link && (await soundCard?.openChannel());
  if (port !== undefined) await link?.ask((station) => station.connectSound(transfer(port, [port])));
}

/** Brings a machine to the front, alone or among all five. */
export function chooseMachine(id: MachineId, amongAll = false): void {
  tellAll((station) => station.releaseAll());
  batch(() => {
    if (id !== machine.value) changeSettings({ machine: id });
    allFive.value = amongAll;
    latchedKeys.value = [];
    rewinding.value = basicError.value = undefined;
  });
}

export function chooseAllFive(): void {
  chooseMachine(stations.value[machine.value] === undefined ? MACHINE_IDS[0] : machine.value, true);
}

/** Sets a shown machine to work: now, or as soon as it has its ROMs. */
export async function start(id: MachineId, job: StationJob, program?: ProgramChoice): Promise<void> {
  batch(() => {
    startedPrograms.value = { ...startedPrograms.value, [id]: program };
    paused.value = false;
    rewinding.value = basicError.value = undefined;
    revive(id);
  });
  const link = stations.value[id];
  if (link === undefined) awaitingRoms.set(id, job);
  else await link.ask(job);
}

/** Switches every shown machine off and on. */
export function restart(): void {
  for (const id of shownMachines.value) startedPrograms.value = { ...startedPrograms.value, [id]: undefined };
  tellAll((station) => station.restart());
}

/** Asks the front machine, which must be on. */
export async function askFront<T>(job: StationJob<T>): Promise<T> {
  const link = stations.value[machine.value];
  if (link === undefined) throw new InputError(`The ${MACHINE_NAMES[machine.value]} is not switched on.`);
  return link.ask(job);
}

/** Tells every shown machine that is on. */
export function tellAll(job: StationJob): void {
  for (const id of shownMachines.peek()) stations.peek()[id]?.tell(job);
}

export function togglePause(): void {
  paused.value = !paused.value;
}

export function changeSpeed(multiple: number): void {
  speed.value = multiple;
}

export async function beginRewind(): Promise<void> {
  rewinding.value = { most: 0, seconds: 0 };
  const spans = await Promise.all(
    shownMachines.value.map((id) => stations.value[id]?.ask((station) => station.beginRewind())),
  );
  rewinding.value &&= { most: Math.max(...spans.map((seconds) => seconds ?? 0)), seconds: 0 };
}

export function rewindBy(seconds: number): void {
  rewinding.value = rewinding.value && { ...rewinding.value, seconds };
  tellAll((station) => station.rewind(seconds));
}

export function endRewind(): void {
  rewinding.value = undefined;
  paused.value = false;
  showMachine();
}
