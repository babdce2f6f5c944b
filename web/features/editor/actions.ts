import { effect } from "@preact/signals";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { Finding } from "../../../tapes/doctor/doctor.ts";
import type { Renumbered } from "../../../tapes/listings/editing.ts";
import type { ListingOptions } from "../../../tapes/listings/read-listing.ts";
import { type Job, runJob } from "../../jobs/client.ts";
import { keep, records } from "../../storage/persistence.ts";
import { type Contents, type ListingRecord, newestFirst } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { dateAndTime } from "../../ui/format.ts";
import { narrow, tab } from "../../ui/layout.ts";
import { reportErrors, warn } from "../../ui/notices.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { chooseMachine, requestFront, runOnShown } from "../machines/actions.ts";
import { allFive, front, machine, watching } from "../machines/state.ts";
import { changeListing, openListing, openRecord, reopenListing } from "./open-listing.ts";
import { cursorRequest, diagnosis, listing, readingOn } from "./state.ts";

/** The doctor waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 350;

/** Opens what this tab last had open, and has the doctor read it whenever it is in view and changes. */
export function startEditing(): void {
  reopenListing();
  effect(() => {
    if (tab.value !== "listing") return;
    const [{ text }, config, options] = [listing.value, front.value.config.value, readingOn(machine.value)];
    const diagnose = async (): Promise<void> => {
      diagnosis.value = await runJob("listings", (jobs) => jobs.diagnose(text, config, options));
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

/** The open listing as SAVE would write it. */
function listingFile(config: MachineConfig): Promise<TapeFile> {
  const [{ text }, options] = [listing.value, readingOn(config.machine)];
  return runJob("listings", (jobs) => jobs.listingFile(text, config, options));
}

export function runListing(): Promise<void> {
  return runOnShown("listing", listingFile);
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

export function applySafeFixes(): Promise<void> {
  return rewriteListing(async (jobs, ...reading) => ({ text: await jobs.applySafeFixes(...reading), warnings: [] }));
}

export function renumber(): Promise<void> {
  return rewriteListing((jobs, ...reading) => jobs.renumberListing(...reading));
}

type Jobs = Parameters<Job<"listings", unknown>>[0];
type Rewrite = (jobs: Jobs, text: string, config: MachineConfig, options: ListingOptions) => Promise<Renumbered>;

/** Rewrites the text, unless the user changes it first. */
async function rewriteListing(rewrite: Rewrite): Promise<void> {
  const [{ text }, config] = [listing.value, front.value.config.value];
  const { convention } = readingOn(config.machine);
  const rewritten = await runJob("listings", (jobs) => rewrite(jobs, text, config, { convention }));
  if (listing.value.text !== text) return;
  if (rewritten.warnings.length > 0) warn(`After renumbering, ${rewritten.warnings.join(";\n")}.`);
  await changeListing({ text: rewritten.text });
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
