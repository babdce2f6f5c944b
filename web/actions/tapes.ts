import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { allFive, chosenProgram, machine, type OpenListing, records, statuses, tab, stations } from "../state.ts";
import type { TapeRecord } from "../storage/records.ts";
import { discardWithUndo, keep } from "./keeping.ts";
import { openListing } from "./listing.ts";
import { chooseMachine, start } from "./machines.ts";
import { tell } from "./notices.ts";
import { ask, download, showMachine } from "./page.ts";
import { bookWithId, patiently, quickly } from "./workshop.ts";

const FORMAT_NOTES: Readonly<Record<string, string | undefined>> = {
  wav: "Sound, to play into a real machine.",
  csw: "Every pulse, packed small.",
};

export function tapeWithId(id: string | undefined): TapeRecord | undefined {
  return records.value.tapes.find((tape) => tape.id === id);
}

/** Switches on the tape's machine, and loads and runs one of its files. */
export async function loadTape(tape: TapeRecord, entry = 0): Promise<void> {
  chooseMachine(tape.machine);
  chosenProgram.value = undefined;
  showMachine("tape");
  await start(tape.machine, (station) => station.loadTape(tape, entry));
}

/** Puts a tape in the deck and leaves the machine as it is, for a LOAD typed by hand. */
export async function insertTape(tape: TapeRecord): Promise<void> {
  chooseMachine(tape.machine, allFive.value);
  await start(tape.machine, (station) => station.insertTape(tape));
}

/** Opens one of a tape's BASIC programs in the editor: the first, unless `entry` says which. False if it has none. */
export async function openTapeListing(tape: TapeRecord, entry?: number): Promise<boolean> {
  const found = await quickly((workshop) => workshop.listTape(tape, entry));
  if (found !== undefined) openListing(found);
  return found !== undefined;
}

export async function editTape(tape: TapeRecord, entry?: number): Promise<void> {
  if (!(await openTapeListing(tape, entry))) return tell(`There is no BASIC program on “${tape.name}”.`);
  chooseMachine(tape.machine, allFive.value);
  tab.value = "listing";
}

/** A machine has finished a SAVE. The new tape goes into the deck if that is free, ready for VERIFY or LOAD. */
export async function keepRecording(id: MachineId, { name, bytes }: NamedBytes): Promise<void> {
  const tape = await keep("tapes", { name, bytes, machine: id });
  const deck = statuses.value[id];
  const isFree = deck?.cassette === undefined || deck.cassette.name === name;
  if (isFree) await stations.value[id]?.ask((station) => station.insertTape(tape));
  tell(`SAVEd as “${name}”. It is with your tapes${isFree ? ", and in the deck" : ""}.`, [
    { label: "Download", action: () => download(name, bytes) },
    ...(isFree ? [] : [{ label: "Put it in the deck", action: () => insertTape(tape) }]),
  ]);
}

export async function deleteTape(tape: TapeRecord): Promise<void> {
  const isInDeck = statuses.value[tape.machine]?.cassette?.id === tape.id;
  if (isInDeck) await stations.value[tape.machine]?.ask((station) => station.insertTape(undefined));
  await discardWithUndo("tapes", tape);
}

export async function chooseTapeFormat(id: MachineId, choose: (format: string) => unknown): Promise<void> {
  const formats = await quickly((workshop) => workshop.tapeFormats(id));
  const offers = formats.map((format, at) => ({
    label: `.${format}`,
    detail: at === 0 ? `The usual kind for the ${MACHINE_NAMES[id]}.` : FORMAT_NOTES[format],
    action: () => choose(format),
  }));
  ask("Which kind of tape file?", offers);
}

export async function downloadTape(tape: TapeRecord, format: string): Promise<void> {
  const { name, bytes } = await patiently(`Converting “${tape.name}”`, (workshop) => workshop.convert(tape, format));
  download(name, bytes);
}

/** Needs no ROMs. */
export async function downloadAsTape({ text, book }: Omit<OpenListing, "name">, format?: string): Promise<void> {
  const id = machine.value;
  const { name, bytes } = await patiently("Making the tape", async (workshop) =>
    workshop.tapeOf(await workshop.prepareText(text, id, bookWithId(book)), id, format),
  );
  download(name, bytes);
}
