import { MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import { runJob } from "../../jobs/client.ts";
import { keep } from "../../storage/persistence.ts";
import type { TapeRecord } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { download } from "../../ui/files.ts";
import { showMachine, tab } from "../../ui/layout.ts";
import { notify } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { openListing } from "../editor/open-listing.ts";
import { type OpenListing, readingOn } from "../editor/state.ts";
import { chooseMachine, start, whenOn } from "../machines/actions.ts";
import { onMachineEvent } from "../machines/events.ts";
import type { IsReplaced, MachineInstance, Source } from "../machines/instance.ts";
import { allFive, front, instanceOf, machine } from "../machines/state.ts";
import { wishesFor } from "../machines/wishes.ts";

const FORMAT_NOTES: Readonly<Record<string, string | undefined>> = {
  wav: "Sound, to play into a real machine.",
  csw: "Every pulse, packed small.",
  ssd: "A disc that boots.",
  dsd: "The same, with two sides.",
};

/** Keeps whatever a machine SAVEs. */
export function keepRecordings(): void {
  onMachineEvent((event, instance) => event.type === "saved" && keepRecording(instance, event));
}

/** Switches on the tape's machine, and loads and runs one of its files. */
export async function loadTape(tape: TapeRecord, entry = 0, isReplaced?: IsReplaced): Promise<void> {
  const instance = instanceOf(tape.machine);
  const wishes = wishesFor(instance, tape.id);
  const { config, note } = await runJob("tapes", (jobs) => jobs.configForTape(tape, entry, wishes));
  if (isReplaced?.()) return;
  const { options } = config;
  chooseMachine(tape.machine);
  showMachine("tape");
  if (note !== undefined) notify(note);
  const source: Source = { key: tape.id, runAgain: (check) => loadTape(tape, entry, check) };
  await start(instance, (worker) => worker.loadTape(tape, entry, options), { options, source });
}

/** Puts a tape in the deck and leaves the machine as it is, for a LOAD typed by hand. */
export async function insertTape(tape: TapeRecord): Promise<void> {
  chooseMachine(tape.machine, allFive.value);
  await whenOn(instanceOf(tape.machine), (worker) => worker.insertTape(tape));
}

/** Opens one of a tape's BASIC programs in the editor: the first, unless `entry` says which. False if it has none. */
export async function openTapeListing(tape: TapeRecord, entry?: number): Promise<boolean> {
  const wishes = wishesFor(instanceOf(tape.machine), tape.id);
  const found = await runJob("tapes", (jobs) => jobs.listTape(tape, wishes, entry));
  if (found !== undefined) openListing(found);
  return found !== undefined;
}

export async function editTape(tape: TapeRecord, entry?: number): Promise<void> {
  if (!(await openTapeListing(tape, entry))) return notify(`There is no BASIC program on “${tape.name}”.`);
  chooseMachine(tape.machine, allFive.value);
  tab.value = "listing";
}

/** A machine has finished a SAVE. The new tape goes into the deck if that is free, ready for VERIFY or LOAD. */
async function keepRecording({ machine, player }: MachineInstance, { name, bytes }: NamedBytes): Promise<void> {
  const tape = await keep("tapes", { name, bytes, machine });
  const deck = player.value?.status.value;
  const isFree = deck?.cassette === undefined || deck.cassette.name === name;
  if (isFree) await player.value?.request((worker) => worker.insertTape(tape));
  notify(`SAVEd as “${name}”. It is with your tapes${isFree ? ", and in the deck" : ""}.`, [
    { label: "Download", action: () => download(name, bytes) },
    ...(isFree ? [] : [{ label: "Put it in the deck", action: () => insertTape(tape) }]),
  ]);
}

export async function deleteTape(tape: TapeRecord): Promise<void> {
  const player = instanceOf(tape.machine).player.value;
  const isInDeck = player?.status.value.cassette?.id === tape.id;
  if (isInDeck) await player.request((worker) => worker.insertTape(undefined));
  await discardWithUndo("tapes", tape);
}

export async function chooseTapeFormat(id: MachineId, choose: (format: string) => unknown): Promise<void> {
  const formats = await runJob("tapes", (jobs) => jobs.formatsFor(id));
  const offers = formats.map((format, at) => ({
    label: `.${format}`,
    detail: at === 0 ? `The usual kind for the ${MACHINE_NAMES[id]}.` : FORMAT_NOTES[format],
    action: () => choose(format),
  }));
  ask("Which kind of file?", offers);
}

export async function downloadTape(tape: TapeRecord, format: string): Promise<void> {
  const { name, bytes } = await runCancellableJob(`Converting “${tape.name}”`, "tapes", (jobs) =>
    jobs.convert(tape, format),
  );
  download(name, bytes);
}

/** Needs no ROMs. */
export async function downloadAsTape({ text, ...about }: Omit<OpenListing, "name">, format?: string): Promise<void> {
  const id = machine.value;
  const [config, options] = [front.value.config.value, readingOn(id, about)];
  const file = await runJob("listings", (jobs) => jobs.listingFile(text, config, options));
  const { name, bytes } = await runCancellableJob("Making the tape", "tapes", (jobs) =>
    jobs.tapeOf([file], config, format),
  );
  download(name, bytes);
}
