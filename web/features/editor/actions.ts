import { effect } from "@preact/signals";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { Finding } from "../../../tapes/doctor/doctor.ts";
import { runJob } from "../../jobs/client.ts";
import { keep, records, recordWithId } from "../../storage/persistence.ts";
import { type Contents, type ListingRecord, newestFirst } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { dateAndTime } from "../../ui/format.ts";
import { narrow, tab } from "../../ui/layout.ts";
import { reportErrors } from "../../ui/notices.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { chooseMachine, requestFront, runOnShown } from "../machines/actions.ts";
import { onMachineEvent } from "../machines/events.ts";
import { allFive, front, machine, watching } from "../machines/state.ts";
import { changeListing, openListing, openRecord, reopenListing } from "./open-listing.ts";
import { basicError, cursorRequest, diagnosis, listing } from "./state.ts";

export { changeListing };

/** The doctor waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 350;

/** Opens what this tab last had open, and has the doctor read it whenever it is in view and changes. */
export function startEditing(): void {
  reopenListing();
  onMachineEvent((event, instance) => {
    if (event.type === "started" || event.type === "chosen") basicError.value = undefined;
    else if (event.type === "failed" && instance === front.value) basicError.value = event.error;
  });
  effect(() => {
    if (tab.value !== "listing") return;
    const [{ text, book }, id] = [listing.value, machine.value];
    const diagnose = async (): Promise<void> => {
      diagnosis.value = await runJob("listings", (jobs) => jobs.diagnose(text, id, recordWithId("books", book)));
    };
    const timer = setTimeout(() => reportErrors(diagnose), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  });
}

/** Keeps a listing that has come from outside, and runs it. */
export async function openAndRun(contents: Contents<ListingRecord>): Promise<void> {
  chooseMachine(contents.machine, allFive.value);
  openListing(await keep("listings", contents));
  if (!narrow.value) tab.value = "listing";
  await runListing();
}

export function chooseListing(): void {
  const offers = newestFirst(records.value.listings).map((record) => ({
    label: record.name,
    detail: `${MACHINE_NAMES[record.machine]}, ${dateAndTime(record.updated)}`,
    action: () => {
      chooseMachine(record.machine, allFive.value);
      openListing(record);
    },
  }));
  ask("Your listings", offers);
}

export function newListing(): void {
  openListing({ name: "Untitled", text: "" });
  cursorRequest.value = { line: 1, column: 1 };
}

export async function deleteListing(): Promise<void> {
  const kept = openRecord();
  newListing();
  const record = await kept;
  if (record !== undefined) await discardWithUndo("listings", record);
}

export function runListing(): Promise<void> {
  const { text, book } = listing.value;
  return runOnShown("listing", (id) =>
    runJob("listings", (jobs) => jobs.listingFile(text, id, recordWithId("books", book))),
  );
}

export function goTo({ line, column }: Pick<Finding, "line" | "column">): void {
  cursorRequest.value = { line, column };
}

export async function applyFix({ line, column, length, fix }: Finding): Promise<void> {
  const lines = listing.value.text.split("\n");
  const old = lines[line - 1];
  lines[line - 1] = old.slice(0, column - 1) + (fix?.replacement ?? "") + old.slice(column - 1 + length);
  await changeListing({ text: lines.join("\n") });
}

/** Rewrites the text, unless the user changes it first. */
export async function rewriteListing(how: "applySafeFixes" | "renumber"): Promise<void> {
  const { text } = listing.value;
  const rewritten = await runJob("listings", (jobs) => jobs[how](text, machine.value));
  if (listing.value.text === text) await changeListing({ text: rewritten });
}

export async function pullFromMachine(): Promise<void> {
  const name = MACHINE_NAMES[machine.value];
  const text = await requestFront((worker) => worker.listing());
  if (text.trim() === "") throw new InputError(`There is no program in the ${name}'s memory.`);
  openListing({ name: `From the ${name}`, text: "" });
  await changeListing({ text });
}

export function toggleWatching(): void {
  watching.value = !watching.value;
}
