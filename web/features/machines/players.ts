import { effect, untracked } from "@preact/signals";
import type { RomSet } from "../../../roms-loader/rom-set.ts";
import { SoundCard } from "../../player/audio/sound-card.ts";
import { Player } from "../../player/player.ts";
import { settings } from "../../storage/persistence.ts";
import { notify, reportErrors, showError, warn } from "../../ui/notices.ts";
import { sameRoms } from "../roms/rom-sets.ts";
import { romSets } from "../roms/state.ts";
import { sendToShown } from "./actions.ts";
import { emitMachineEvent, type MachineEvent, onMachineEvent } from "./events.ts";
import type { MachineInstance } from "./instance.ts";
import { keepTyped, resumeJob, saveSession } from "./sessions.ts";
import { front, instances, paused, rewinding, shownInstances, speed, watching } from "./state.ts";

let soundCard: SoundCard | undefined;

/** Gives each machine a player when it is shown and has its ROMs, and keeps it at the page's pace. */
export function runMachines(): void {
  onMachineEvent(handlePlayerEvent);
  for (const instance of instances) {
    effect(() => {
      const roms = instance.fault.value === undefined ? romSets.value[instance.machine].roms : undefined;
      const isShown = shownInstances.value.includes(instance);
      untracked(() => {
        const running = instance.player.value;
        if (running !== undefined && !sameRoms(running.roms, roms)) switchOff(instance);
        if (isShown && roms !== undefined && instance.player.value === undefined) switchOn(instance, roms);
      });
    });
    effect(() => {
      const { sound, fastLoading } = settings.value;
      const isStill = paused.value || rewinding.value !== undefined || !shownInstances.value.includes(instance);
      const isWatched = watching.value && instance === front.value;
      const controls = { speed: isStill ? 0 : speed.value, sound, fastLoading, watching: isWatched };
      instance.player.value?.send((worker) => worker.control(controls));
    });
  }
  for (const gesture of ["click", "pointerup", "keydown"]) addEventListener(gesture, wakeSound, { capture: true });
  document.addEventListener("visibilitychange", () => sendToShown((worker) => worker.autosave()));
}

function switchOn(instance: MachineInstance, roms: RomSet): void {
  const config = instance.startConfig.value;
  const player = new Player({ config, roms, onEvent: (event) => emitMachineEvent(event, instance) });
  for (const job of [resumeJob(instance), instance.awaitingRoms]) {
    if (job !== undefined) void reportErrors(() => player.request(job));
  }
  instance.awaitingRoms = undefined;
  instance.player.value = player;
  if (soundCard !== undefined) player.connectSound(soundCard);
}

function switchOff({ player }: MachineInstance): void {
  player.value?.close();
  player.value = undefined;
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
      return saveSession(instance, event.snapshot);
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
      instance.fault.value = event.reason;
  }
}
