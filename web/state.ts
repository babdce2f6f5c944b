// All that the page knows. Components read these signals, and only web/actions changes them.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { BasicError } from "../machines/operator/basic-rom.ts";
import type { RomImage } from "../roms-loader/rom-set.ts";
import { MACHINE_IDS, type MachineId } from "../tapes/common/machine-id.ts";
import type { Repair } from "../tapes/programs/program.ts";
import type { StationLink } from "./actions/station-link.ts";
import { imageOf, shelve } from "./rom-shelf.ts";
import { type ListingRecord, NO_RECORDS, type Records } from "./storage/records.ts";
import { settingsFrom } from "./storage/settings.ts";
import { type Status, SWITCHED_OFF } from "./worker/status.ts";
import type { Diagnosis, ProgramChoice, Shelf } from "./workshop/types.ts";

// What is kept.

export const settings = signal(settingsFrom({}));
export const records = signal<Records>(NO_RECORDS);
/** Why work is not being kept, if it is not. */
export const storageProblem = signal<string | undefined>(undefined);

// The machines.

/** The machine in front, whose keyboard and dialect are in use. */
export const machine = computed(() => settings.value.machine);
export const allFive = signal(false);
export const shownMachines = computed((): readonly MachineId[] => (allFive.value ? MACHINE_IDS : [machine.value]));
/** A machine gets its worker when it is first shown, and stands still while it is out of sight. */
export const stations = signal<Partial<Record<MachineId, StationLink>>>({});
/** The ROMs that come with the page. */
export const suppliedRoms = signal<readonly RomImage[]>([]);
const ownRoms = computed(() => records.value.roms);
export const romImages = computed(() => [...suppliedRoms.value, ...ownRoms.value.map(imageOf)]);
export const romShelf = computed(() => shelve(romImages.value));
export const statuses = signal<Partial<Record<MachineId, Status>>>({});
/** Machines whose workers have died, and why. */
export const faults = signal<Partial<Record<MachineId, string>>>({});
export const paused = signal(false);
export const speed = signal(1);
/** While the user scrubs back in time: how far they can go, and how far they have. */
export const rewinding = signal<{ readonly most: number; readonly seconds: number } | undefined>(undefined);
export const latchedKeys = signal<readonly string[]>([]);
/** What screen readers are to say next. */
export const announcements = signal<readonly { readonly id: number; readonly text: string }[]>([]);

/** One signal for each field of the front machine's status, so that a component wakes only for what it shows. */
export const status = Object.fromEntries(
  (Object.keys(SWITCHED_OFF) as (keyof Status)[]).map((field) => [
    field,
    computed(() => (statuses.value[machine.value] ?? SWITCHED_OFF)[field]),
  ]),
) as { readonly [Field in keyof Status]: ReadonlySignal<Status[Field]> };

export const isOn = computed(() => status.shape.value !== undefined);

// The library.

export const shelves = signal<readonly Shelf[]>([]);
/** Whose shelf is in view: a book's, or ours. */
export const shownBook = signal<string | undefined>(undefined);
/** The program whose notes are open. */
export const chosenProgram = signal<ProgramChoice | undefined>(undefined);
/** The library program that each machine was last started with, unless it has been given something else since. */
export const startedPrograms = signal<Partial<Record<MachineId, ProgramChoice>>>({});
export const frontProgram = computed(() => startedPrograms.value[machine.value]);

// The editor.

export interface OpenListing extends Pick<ListingRecord, "name" | "text" | "book"> {
  /** Its record, once it has one. A listing from the library or a tape gets one when it is first changed. */
  readonly id?: string;
  readonly repairs?: readonly Repair[];
}

/** `opening` stays the same through changes to a listing, until another is opened. */
export const listing = signal<OpenListing & { readonly opening: symbol }>({
  name: "Untitled",
  text: "",
  opening: Symbol(),
});
export const diagnosis = signal<Diagnosis | undefined>(undefined);
export const basicError = signal<BasicError | undefined>(undefined);
/** A new object each time that the editor's cursor is to be sent somewhere. */
export const cursorRequest = signal<{ readonly line: number; readonly column: number } | undefined>(undefined);
export const watching = signal(false);

// The page itself.

export type Tab = "machine" | "library" | "listing" | "tape";

export interface Offer {
  readonly label: string;
  readonly detail?: string;
  readonly action: () => unknown;
}

export interface Notice {
  readonly message: string;
  readonly isProblem: boolean;
  readonly offers: readonly Offer[];
}

export interface Task {
  readonly label: string;
  /** From 0 to 1, where it is known. */
  readonly progress?: number;
  readonly cancel: () => void;
}

/** Where the panel and the keyboard do not fit side by side, the machine has a tab of its own. */
export const narrow = signal(false);
export const tab = signal<Tab>("library");
export const dialog = signal<"snapshots" | "roms" | "share" | "options" | undefined>(undefined);
export const question = signal<{ readonly title: string; readonly offers: readonly Offer[] } | undefined>(undefined);
export const notices = signal<readonly Notice[]>([]);
export const tasks = signal<readonly Task[]>([]);
export const dragging = signal(false);
