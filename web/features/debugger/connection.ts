// Keeps the debugger on the machine in front for as long as it is open.
import { batch, computed, effect, untracked } from "@preact/signals";
import { proxy, releaseProxy, type Remote } from "comlink";
import { InputError } from "../../../tapes/common/input-error.ts";
import type { DebugReport } from "../../player/debug-protocol.ts";
import type { Player } from "../../player/player.ts";
import type { DebugWorker } from "../../player/worker/debug-worker.ts";
import { fullScreen, MACHINE_ELEMENT, tab } from "../../ui/layout.ts";
import { reportErrors } from "../../ui/notices.ts";
import { listing } from "../editor/state.ts";
import { front, frontPlayer } from "../machines/state.ts";
import { isDebugging } from "./is-debugging.ts";
import { breakpoints, DEBUGGER_ELEMENT, earlierReport, FIRST_WISHES, report, wishes } from "./state.ts";

let connection: { readonly player: Player; readonly worker: Promise<Remote<DebugWorker>> } | undefined;
let lastStop: DebugReport | undefined;

/** It takes its turn among the player's other jobs. */
export async function request<T>(job: (worker: Remote<DebugWorker>) => Promise<T>): Promise<T> {
  if (connection === undefined) throw new InputError(`The ${front.value.name} is not switched on.`);
  const { player, worker } = connection;
  return player.request(() => worker.then(job));
}

export function followFrontMachine(): void {
  effect(() => {
    const player = isDebugging.value ? frontPlayer.value : undefined;
    return player && untracked(() => connect(player));
  });
  effect(() => {
    const wanted = breakpoints.value;
    if (connection !== undefined) void reportErrors(() => request((worker) => worker.setBreakpoints(wanted)));
  });
  // Lines and names belong to a listing.
  computed(() => listing.value.opening).subscribe(() => {
    breakpoints.value = breakpoints.value.filter((breakpoint) => "address" in breakpoint);
  });
}

function connect(player: Player): () => void {
  const onReport = proxy(async (news: DebugReport) => {
    if (connection === ours) receive(news);
    await new Promise((shown) => setTimeout(shown));
  });
  const worker = player.request((machine) => machine.openDebugger(onReport));
  const ours = (connection = { player, worker });
  const { half, wantsProfile } = wishes.value;
  wishes.value = { ...FIRST_WISHES, half, wantsProfile };
  void reportErrors(() =>
    request(async (opened) => {
      await opened.setBreakpoints(breakpoints.value);
      await opened.show(wishes.value);
    }),
  );
  return () => {
    void reportErrors(() => request((opened) => opened.close().then(opened[releaseProxy])));
    connection = lastStop = report.value = earlierReport.value = undefined;
  };
}

function receive(news: DebugReport): void {
  const isNewStop = news.state === "stopped" && news.tick !== lastStop?.tick;
  batch(() => {
    if (isNewStop) earlierReport.value = lastStop;
    report.value = news;
  });
  if (news.state === "stopped") lastStop = news;
  if (isNewStop && news.hit !== undefined) showHit("address" in news.hit ? "code" : "basic");
}

function showHit(half: "basic" | "code"): void {
  if (half !== wishes.value.half) {
    wishes.value = { ...wishes.value, half };
    void reportErrors(() => request((worker) => worker.show(wishes.value)));
  }
  if (fullScreen.value) return;
  tab.value = "listing";
  // A player's keys would otherwise go on reaching the machine.
  setTimeout(() => {
    if ([document.body, document.getElementById(MACHINE_ELEMENT)].includes(document.activeElement as HTMLElement))
      document.getElementById(DEBUGGER_ELEMENT)?.focus();
  });
}
