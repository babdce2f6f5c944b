import { resolveSpec, withKnownOptions } from "../../machines/spec.ts";
import { familyOfModel, modelOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { conventionsFor } from "../../tapes/listings/conventions.ts";
import { openAndRun } from "../features/editor/actions.ts";
import { playProgram, programListOf } from "../features/library/actions.ts";
import { chooseMachine, fitOut } from "../features/machines/actions.ts";
import { onMachineEvent } from "../features/machines/events.ts";
import { allFive, front, machine } from "../features/machines/state.ts";
import { preferredOptions } from "../features/machines/wishes.ts";
import { pageAddress } from "../features/share/actions.ts";
import { runJob } from "../jobs/client.ts";
import { records } from "../storage/persistence.ts";
import { reportErrors, warn } from "../ui/notices.ts";

/** Comes before any machine is switched on, so that only the right one is. */
export function chooseMachineFromAddress(): void {
  const fields = new URLSearchParams(location.search.toLowerCase());
  const id = fields.get("machine") ?? familyOfModel(fields.get("model") ?? "");
  if (isMachineId(id)) chooseMachine(id);
  else if (id !== undefined) warn(`There is no machine called “${id}”. The names are ${MACHINE_IDS.join(", ")}.`);
}

export async function followAddress(): Promise<void> {
  addEventListener("hashchange", () => reportErrors(openSharedListing));
  const fields = new URLSearchParams(location.search);
  await reportErrors(() => chooseModel(fields.get("model")));
  const id = fields.get("program");
  if (id !== null) await reportErrors(() => playProgramCalled(id));
  await reportErrors(openSharedListing);
  forgetAddressOnUse();
}

/** Once the visitor has done anything, a reload should bring back their work, and not what the address names. */
function forgetAddressOnUse(): void {
  const waiting = front.value;
  const forget = (): void => {
    const isStillToRun = front.value === waiting && waiting.awaitingRoms !== undefined;
    if (location.search !== "" && !isStillToRun) history.replaceState(null, "", pageAddress() + location.hash);
  };
  for (const type of ["keydown", "click", "paste", "drop", "change"]) addEventListener(type, forget, { capture: true });
  onMachineEvent(({ type }) => (type === "started" || type === "chosen") && forget());
}

async function chooseModel(name: string | null | undefined): Promise<void> {
  if (!name) return;
  const { model } = resolveSpec({ machine: machine.value, options: { model: name.toLowerCase() } }).chosen;
  if (model === front.value.spec.value.chosen.model) return;
  await fitOut(
    front.value,
    withKnownOptions({ machine: machine.value, options: { ...preferredOptions(machine.value), model } }).options,
  );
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
  const { model, convention, ...shared } = await runJob("links", (jobs) => jobs.readFragment(fragment));
  chooseMachine(shared.machine, allFive.value);
  await chooseModel(model ?? modelOf(shared.machine));
  await openAndRun({ ...shared, convention: conventionsFor(shared.machine).find((known) => known === convention) });
}
