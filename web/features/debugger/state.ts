import { computed, signal } from "@preact/signals";
import type { Breakpoint } from "../../../machines/debugger/breakpoints.ts";
import type { DebugReport, DebugWishes } from "../../player/debug-protocol.ts";

/** It takes the focus when a breakpoint is met. */
export const DEBUGGER_ELEMENT = "debugger";
export const FIRST_WISHES: DebugWishes = { half: "basic", wantsProfile: false, memoryFrom: "0" };

export const wishes = signal(FIRST_WISHES);
export const breakpoints = signal<readonly Breakpoint[]>([]);
export const report = signal<DebugReport | undefined>(undefined);
/** That of the stop before this one. What differs from it is marked as changed. */
export const earlierReport = signal<DebugReport | undefined>(undefined);

export const isStopped = computed(() => report.value?.state === "stopped");

/** No program is under way, so a step must start one. */
export const isAtPrompt = computed(() => {
  const { basic, secondsAhead, state } = report.value ?? {};
  return wishes.value.half === "basic" && basic?.isInProgram === false && secondsAhead === 0 && state !== "stepping";
});
