import { showMachine } from "../../ui/layout.ts";
import { replaceShown, sendToShown } from "./actions.ts";
import { paused, rewinding } from "./state.ts";

export async function beginRewind(): Promise<void> {
  rewinding.value = { most: 0, seconds: 0 };
  const spans = await replaceShown((worker) => worker.beginRewind());
  rewinding.value &&= { most: Math.max(0, ...spans), seconds: 0 };
}

export function rewindBy(seconds: number): void {
  rewinding.value = rewinding.value && { ...rewinding.value, seconds };
  sendToShown((worker) => worker.rewind(seconds));
}

/** Returns to the present, and to being paused or not. */
export function cancelRewind(): void {
  if (rewinding.value?.seconds !== 0) rewindBy(0);
  rewinding.value = undefined;
  showMachine();
}

export function endRewind(): void {
  rewinding.value = undefined;
  paused.value = false;
  showMachine();
}
