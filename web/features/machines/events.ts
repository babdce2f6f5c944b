import type { ProgramChoice } from "../../jobs/types.ts";
import type { PlayerEvent } from "../../player/player.ts";
import { reportErrors } from "../../ui/notices.ts";
import type { MachineInstance } from "./instance.ts";

export type MachineEvent =
  | PlayerEvent
  /** It has been given something new to do. */
  | { readonly type: "started"; readonly program?: ProgramChoice }
  /** It has been brought to the front. */
  | { readonly type: "chosen" };

type Listener = (event: MachineEvent, instance: MachineInstance) => unknown;

const listeners: Listener[] = [];

/** How the features that build on the machines hear from them. */
export function onMachineEvent(listener: Listener): void {
  listeners.push(listener);
}

export function emitMachineEvent(event: MachineEvent, instance: MachineInstance): void {
  for (const listener of listeners) void reportErrors(() => listener(event, instance));
}
