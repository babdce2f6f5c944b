import type { Remote } from "comlink";
import { type Breakpoint, describeBreakpoint } from "../../../machines/debugger/breakpoints.ts";
import type { Step } from "../../../machines/debugger/steps.ts";
import type { DebugWishes } from "../../player/debug-protocol.ts";
import type { DebugWorker } from "../../player/worker/debug-worker.ts";
import { runListing } from "../editor/actions.ts";
import { listing } from "../editor/state.ts";
import { paused, rewinding } from "../machines/state.ts";
import { request } from "./connection.ts";
import { breakpoints, isAtPrompt, isStopped, wishes } from "./state.ts";

/** From then on the debugger says whether the machine runs, and not the pause button or the rewind slider. */
export async function move(job: (worker: Remote<DebugWorker>) => Promise<unknown>): Promise<void> {
  await request(job);
  paused.value = false;
  rewinding.value = undefined;
}

export function stopOrContinue(): Promise<void> {
  return move((worker) => (isStopped.value ? worker.carryOn() : worker.stop()));
}

export async function step(kind: Step): Promise<void> {
  if (!isAtPrompt.value || kind === "out" || listing.value.text.trim() === "")
    return move((worker) => worker.step(kind));
  await request((worker) => worker.stopAtStart(true));
  await runListing().finally(() => request((worker) => worker.stopAtStart(false)));
}

export function stepBack(): Promise<void> {
  return move((worker) => worker.stepBack());
}

export function runBack(): Promise<void> {
  return move((worker) => worker.runBack());
}

export async function show(change: Partial<DebugWishes>): Promise<void> {
  await request(async (worker) => {
    const wanted = { ...wishes.value, ...change };
    if (await worker.show(wanted)) wishes.value = wanted;
  });
}

/** Whatever their conditions. */
export function isSamePlace(one: Breakpoint, other: Breakpoint): boolean {
  return describeBreakpoint({ ...one, condition: "" }) === describeBreakpoint({ ...other, condition: "" });
}

export function toggleBreakpoint(breakpoint: Breakpoint): void {
  const others = breakpoints.value.filter((other) => !isSamePlace(breakpoint, other));
  breakpoints.value = others.length < breakpoints.value.length ? others : [...others, breakpoint];
}

/** Adds it, or gives one that is there another condition. False if it makes no sense, and the report says why. */
export async function putBreakpoint(breakpoint: Breakpoint): Promise<boolean> {
  if (!(await request((worker) => worker.check(breakpoint)))) return false;
  const at = breakpoints.value.findIndex((other) => isSamePlace(breakpoint, other));
  breakpoints.value = at < 0 ? [...breakpoints.value, breakpoint] : breakpoints.value.with(at, breakpoint);
  return true;
}
