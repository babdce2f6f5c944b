import { effect } from "@preact/signals";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { openAndRun } from "../features/editor/actions.ts";
import { playProgram, programListOf } from "../features/library/actions.ts";
import { chosenProgram } from "../features/library/state.ts";
import { chooseMachine } from "../features/machines/actions.ts";
import { machine } from "../features/machines/state.ts";
import { pageAddress } from "../features/share/actions.ts";
import { runJob } from "../jobs/client.ts";
import { records } from "../storage/persistence.ts";
import { reportErrors, warn } from "../ui/notices.ts";

/** Comes before any machine is switched on, so that only the right one is. */
export function chooseMachineFromAddress(): void {
  const id = new URLSearchParams(location.search).get("machine")?.toLowerCase();
  if (isMachineId(id)) chooseMachine(id);
  else if (id !== undefined) warn(`There is no machine called “${id}”. The names are ${MACHINE_IDS.join(", ")}.`);
}

export async function followAddress(): Promise<void> {
  addEventListener("hashchange", () => reportErrors(openSharedListing));
  const id = new URLSearchParams(location.search).get("program");
  if (id !== null) await reportErrors(() => playProgramCalled(id));
  await reportErrors(openSharedListing);
  // Once the visitor has moved on, a reload should not take them back.
  const [firstMachine, firstProgram] = [machine.value, chosenProgram.value];
  effect(() => {
    const hasMovedOn = machine.value !== firstMachine || chosenProgram.value !== firstProgram;
    if (hasMovedOn && location.search !== "") history.replaceState(null, "", pageAddress());
  });
}

async function playProgramCalled(name: string): Promise<void> {
  for (const book of [undefined, ...records.value.books]) {
    const program = (await programListOf(book)).programs.find(({ id }) => id === name.toUpperCase());
    if (program !== undefined) return playProgram({ book: book?.id, program });
  }
  throw new InputError(`The library has no program called “${name}”.`);
}

/** It becomes a listing of its own, beside the visitor's. */
async function openSharedListing(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!new URLSearchParams(fragment).has("listing")) return;
  history.replaceState(null, "", pageAddress());
  await openAndRun(await runJob("links", (jobs) => jobs.readFragment(fragment)));
}
