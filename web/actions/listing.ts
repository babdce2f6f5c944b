import { computed, effect } from "@preact/signals";
import type { Finding } from "../../tapes/doctor/doctor.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../tapes/common/machine-id.ts";
import { dateAndTime } from "../components/format.ts";
import {
  allFive,
  basicError,
  chosenProgram,
  cursorRequest,
  diagnosis,
  listing,
  machine,
  narrow,
  type OpenListing,
  records,
  tab,
  watching,
} from "../state.ts";
import { type Contents, type ListingRecord, newestFirst } from "../storage/records.ts";
import type { ProgramChoice } from "../workshop/types.ts";
import { discardWithUndo, keep, Versions } from "./keeping.ts";
import { askFront, chooseMachine } from "./machines.ts";
import { attempt, tell } from "./notices.ts";
import { ask } from "./page.ts";
import { listingOf, repairsOf, runEverywhere } from "./programs.ts";
import { lastUsed, rememberInTab } from "./tab-memory.ts";
import { bookWithId, quickly } from "./workshop.ts";

/** The doctor waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 350;

let versions = new Versions("listings");

/** The doctor's notes, while they still fit the text. */
export const findings = computed(() => (diagnosis.value?.text === listing.value.text ? diagnosis.value.findings : []));

/** Opens what this tab last had open, and has the doctor read it whenever it is in view and changes. */
export function startEditing(): void {
  const last = lastUsed("listing", records.value.listings);
  if (last !== undefined) openListing(last);
  effect(() => {
    if (tab.value !== "listing") return;
    const [{ text, book }, id] = [listing.value, machine.value];
    const examine = async (): Promise<void> => {
      diagnosis.value = await quickly((workshop) => workshop.examine(text, id, bookWithId(book)));
    };
    const timer = setTimeout(() => attempt(examine), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  });
}

/** What was open has been kept at every change, so nothing is lost. */
export function openListing(opened: OpenListing | ListingRecord): void {
  versions = new Versions("listings", "updated" in opened ? opened : undefined);
  listing.value = { ...opened, opening: Symbol() };
  diagnosis.value = basicError.value = undefined;
  if (opened.id !== undefined) rememberInTab("listing", opened.id);
}

/** Keeps a listing that has come from outside, and runs it. */
export async function openAndRun(contents: Contents<ListingRecord>): Promise<void> {
  chooseMachine(contents.machine, allFive.value);
  openListing(await keep("listings", contents));
  if (!narrow.value) tab.value = "listing";
  await runListing();
}

export async function openProgramListing(choice: ProgramChoice): Promise<void> {
  const { book, program } = choice;
  openListing({ name: program.title, text: await listingOf(choice), book, repairs: repairsOf(choice) });
  tab.value = "listing";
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

export async function changeListing(change: Partial<Pick<OpenListing, "name" | "text">>): Promise<void> {
  const mine = versions;
  const { name, text, book } = (listing.value = { ...listing.value, ...change });
  basicError.value = undefined;
  const id = await mine.save({ name, text, book, machine: machine.value });
  if (mine !== versions || id === listing.value.id) return;
  if (listing.value.id !== undefined) tell(`Another tab has changed “${name}”, so this tab has a copy of its own.`);
  listing.value = { ...listing.value, id };
  rememberInTab("listing", id);
}

export async function deleteListing(): Promise<void> {
  const record = records.value.listings.find(({ id }) => id === listing.value.id);
  newListing();
  if (record !== undefined) await discardWithUndo("listings", record);
}

export function runListing(): Promise<void> {
  const { text, book } = listing.value;
  chosenProgram.value = undefined;
  return runEverywhere("listing", (id) => quickly((workshop) => workshop.prepareText(text, id, bookWithId(book))));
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

/** Has the workshop rewrite the text, unless the user changes it first. */
export async function rewriteListing(how: "applySafeFixes" | "renumber"): Promise<void> {
  const { text } = listing.value;
  const rewritten = await quickly((workshop) => workshop.rewrite(how, text, machine.value));
  if (listing.value.text === text) await changeListing({ text: rewritten });
}

export async function pullFromMachine(): Promise<void> {
  const name = MACHINE_NAMES[machine.value];
  const text = await askFront((station) => station.listing());
  if (text.trim() === "") throw new InputError(`There is no program in the ${name}'s memory.`);
  openListing({ name: `From the ${name}`, text: "" });
  await changeListing({ text });
}

export function toggleWatching(): void {
  watching.value = !watching.value;
}
