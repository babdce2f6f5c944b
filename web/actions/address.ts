import { effect } from "@preact/signals";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { chosenProgram, listing, machine, records } from "../state.ts";
import type { ProgramChoice } from "../workshop/types.ts";
import { openAndRun } from "./listing.ts";
import { chooseMachine } from "./machines.ts";
import { attempt, warn } from "./notices.ts";
import { playProgram, shelfOf } from "./programs.ts";
import { quickly } from "./workshop.ts";

const pageAddress = (): string => new URL(location.pathname, location.href).href;

/** Comes before any machine is switched on, so that only the right one is. */
export function chooseMachineFromAddress(): void {
  const id = new URLSearchParams(location.search).get("machine")?.toLowerCase();
  if (isMachineId(id)) chooseMachine(id);
  else if (id !== undefined) warn(`There is no machine called “${id}”. The names are ${MACHINE_IDS.join(", ")}.`);
}

export async function followAddress(): Promise<void> {
  addEventListener("hashchange", () => attempt(openSharedListing));
  const id = new URLSearchParams(location.search).get("program");
  if (id !== null) await attempt(() => playProgramCalled(id));
  await attempt(openSharedListing);
  // Once the visitor has moved on, a reload should not take them back.
  const [firstMachine, firstProgram] = [machine.value, chosenProgram.value];
  effect(() => {
    const hasMovedOn = machine.value !== firstMachine || chosenProgram.value !== firstProgram;
    if (hasMovedOn && location.search !== "") history.replaceState(null, "", pageAddress());
  });
}

async function playProgramCalled(name: string): Promise<void> {
  for (const book of [undefined, ...records.value.books]) {
    const program = (await shelfOf(book)).programs.find(({ id }) => id === name.toUpperCase());
    if (program !== undefined) return playProgram({ book: book?.id, program });
  }
  throw new InputError(`The library has no program called “${name}”.`);
}

/** It becomes a listing of its own, beside the visitor's. */
async function openSharedListing(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!new URLSearchParams(fragment).has("listing")) return;
  history.replaceState(null, "", pageAddress());
  await openAndRun(await quickly((workshop) => workshop.readLink(fragment)));
}

export async function linkToListing(): Promise<string> {
  const { name, text } = listing.value;
  return `${pageAddress()}#${await quickly((workshop) => workshop.writeLink({ machine: machine.value, name, text }))}`;
}

export function linkToProgram({ program }: ProgramChoice): string {
  return `${pageAddress()}?${new URLSearchParams({ machine: machine.value, program: program.id })}`;
}
