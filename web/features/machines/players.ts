import { computed, effect, untracked } from "@preact/signals";
import { withKnownOptions } from "../../../machines/spec.ts";
import { SoundCard } from "../../player/audio/sound-card.ts";
import { Player } from "../../player/player.ts";
import { type RomLibrary, romsFor } from "../../player/roms.ts";
import { onChangeInOtherTab, settings } from "../../storage/persistence.ts";
import { notify, reportErrors, showError, warn } from "../../ui/notices.ts";
import { hasRoms, isSameImage, romLibrary } from "../roms/state.ts";
import { sendToShown } from "./actions.ts";
import { emitMachineEvent, type MachineEvent, onMachineEvent } from "./events.ts";
import type { MachineInstance } from "./instance.ts";
import { afterKeeping, keepTyped, lastSession, resumeJob, saveSession } from "./sessions.ts";
import { front, instances, paused, rewinding, shownInstances, speed, watching } from "./state.ts";
import { preferredOptions } from "./wishes.ts";

let soundCard: SoundCard | undefined;

/** Gives each machine a player when it is shown and has its ROMs, and keeps it at the page's pace. */
export function runMachines(): void {
  onMachineEvent(handlePlayerEvent);
  onChangeInOtherTab(({ kind, id }) => {
    if (kind === "sessions") for (const { session } of instances) void session.rescue(id);
  });
  for (const instance of instances) {
    const { machine, fitted } = instance;
    const preferred = { machine, options: preferredOptions(machine) };
    const left = withKnownOptions({ machine, options: lastSession(instance)?.options ?? preferred.options });
    fitted.value = hasRoms(left) ? left : preferred;
    followRoms(instance);
    effect(() => {
      const { sound, fastLoading } = settings.value;
      const isStill = paused.value || rewinding.value !== undefined || !shownInstances.value.includes(instance);
      const isWatched = watching.value && instance === front.value;
      const controls = { speed: isStill ? 0 : speed.value, sound, fastLoading, watching: isWatched, saving: true };
      instance.player.value?.send((worker) => worker.control(controls));
    });
  }
  for (const gesture of ["click", "pointerup", "keydown"]) addEventListener(gesture, wakeSound, { capture: true });
  document.addEventListener("visibilitychange", () => sendToShown((worker) => worker.autosave()));
}

function followRoms(instance: MachineInstance): void {
  let lastLibrary = romLibrary.peek();
  effect(() => {
    const [library, config] = [romLibrary.value, instance.config.value];
    const roms = instance.fault.value === undefined ? romsFor(library, config)?.roms : undefined;
    const isShown = shownInstances.value.includes(instance);
    untracked(() => {
      const player = instance.player.value;
      if (player === undefined) return isShown && roms !== undefined && switchOn(instance, library);
      if (roms === undefined) return switchOff(instance, player);
      if (library === lastLibrary) return;
      player.send((worker) => worker.offerRoms(library));
      const before = romsFor(lastLibrary, config)?.roms;
      if (Object.keys(roms).every((role) => isSameImage(roms[role], before?.[role]))) return;
      void reportErrors(() => player.request(afterKeeping(instance, (worker) => worker.restart())));
    });
    lastLibrary = library;
  });
  // Going back in time may bring back another model.
  const running = computed(() => instance.player.value?.status.value.config);
  effect(() => void (running.value && instance.starting === undefined && (instance.fitted.value = running.value)));
}

function switchOn(instance: MachineInstance, roms: RomLibrary): void {
  const config = instance.config.value;
  const player = new Player({ config, roms, onEvent: (event) => emitMachineEvent(event, instance) });
  for (const job of [resumeJob(instance), instance.awaitingRoms]) {
    if (job !== undefined) void reportErrors(() => player.request(job));
  }
  instance.awaitingRoms = undefined;
  // Paused from the start, it would show nothing.
  paused.value = false;
  instance.player.value = player;
  if (soundCard !== undefined) player.connectSound(soundCard);
}

function switchOff(instance: MachineInstance, player: Player): void {
  instance.player.value = undefined;
  if (instance.fault.value !== undefined) return player.close();
  const save = async (): Promise<void> => {
    const work = await player.request((worker) => worker.work());
    if (work !== undefined) await saveSession(instance, work);
  };
  void reportErrors(save).finally(() => player.close());
}

function wakeSound(): void {
  if (soundCard === undefined && SoundCard.available) {
    soundCard = new SoundCard();
    for (const { player } of instances) player.value?.connectSound(soundCard);
  }
  soundCard?.wake();
}

async function handlePlayerEvent(event: MachineEvent, instance: MachineInstance): Promise<void> {
  const isInFront = instance === front.value;
  switch (event.type) {
    case "autosave":
      return saveSession(instance, event.saved);
    case "programReplaced":
      return keepTyped(instance.machine, event.listing);
    case "hint":
      if (isInFront) notify(event.message);
      return;
    case "problem":
      return warn(isInFront ? event.message : `${instance.name}: ${event.message}`);
    case "error":
      return showError(event.error);
    case "died":
      instance.starting = undefined;
      instance.fault.value = event.reason;
  }
}
