import { computed } from "@preact/signals";
import { runJob } from "../../jobs/client.ts";
import type { LitKeys } from "../../player/keyboard/Keyboard.tsx";
import { changeSettings } from "../../storage/persistence.ts";
import { showMachine } from "../../ui/layout.ts";
import { listing, readingOn } from "../editor/state.ts";
import { chooseMachine, requestFront, start } from "../machines/actions.ts";
import { front, frontPlayer, instanceOf, keyboardInput, machine, paused, status } from "../machines/state.ts";

export const keysToLight = computed((): LitKeys => {
  const lesson = status.lesson.value;
  const isFresh = lesson !== undefined && lesson.presses === frontPlayer.value?.presses.value;
  const [chord = [], ...later] = isFresh ? lesson.chords : [];
  if (chord.length === 0) return { now: [], soon: [] };
  const latched = keyboardInput.latched.value;
  const unwanted = latched.filter((id) => !chord.includes(id));
  const [now, ...soon] = [...unwanted, ...chord.filter((id) => !latched.includes(id)), ...later.flat()];
  return { now: [now], soon };
});

/** Begins guided typing of the open listing, on a fresh machine that holds only the subroutines that it calls. */
export async function beginLesson(): Promise<void> {
  const [id, config, { name, text }] = [machine.value, front.value.config.value, listing.value];
  const options = readingOn(id);
  const plan = await runJob("listings", (jobs) => jobs.planLesson(name, text, config, options));
  chooseMachine(id);
  changeSettings({ keyboard: true });
  showMachine("listing");
  await start(instanceOf(id), (worker) => worker.beginLesson(plan));
}

export async function finishLesson(): Promise<void> {
  paused.value = false;
  await requestFront((worker) => worker.finishLesson());
  showMachine();
}

export async function endLesson({ run }: { run: boolean }): Promise<void> {
  if (run) paused.value = false;
  await requestFront((worker) => worker.endLesson(run));
  if (run) showMachine();
}
