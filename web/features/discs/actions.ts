import { fittedWith } from "../../../machines/launch/slots.ts";
import type { SlotSpec } from "../../../machines/model-row.ts";
import { resolveSpec } from "../../../machines/spec.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { runJob } from "../../jobs/client.ts";
import type { PlayerJob } from "../../player/player.ts";
import { records } from "../../storage/persistence.ts";
import type { Contents, MediumRecord } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { download } from "../../ui/files.ts";
import { count } from "../../ui/format.ts";
import { showMachine, showTab } from "../../ui/layout.ts";
import { notify } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";
import { openListing } from "../editor/open-listing.ts";
import { chooseMachine, requestFront, start, whenOn } from "../machines/actions.ts";
import type { IsReplaced, Source } from "../machines/instance.ts";
import { allFive, front, instanceOf, status } from "../machines/state.ts";
import { prefer, wishesFor } from "../machines/wishes.ts";
import { romLibrary } from "../roms/state.ts";
import { chooseTapeFormat } from "../tape/actions.ts";
import { openDisc } from "./state.ts";

/** Starts a cartridge, or runs one of a disc's files. Without `entry` a disc boots, or else the user is asked. */
export async function runMedium(medium: MediumRecord, entry?: number, isReplaced?: IsReplaced): Promise<void> {
  const instance = instanceOf(medium.machine);
  const [wishes, { images }] = [wishesFor(instance, medium.id), romLibrary.value];
  const plan = await runJob("media", (jobs) => jobs.planLaunch(medium, entry, wishes, images));
  if (isReplaced?.()) return;
  openDisc.value = medium.id;
  if (plan === undefined) return askForProgram(medium);
  const { launch, listing } = plan;
  chooseMachine(medium.machine);
  showMachine("discs");
  if (launch.notes.length > 0) notify(launch.notes.join("\n"));
  if (listing !== undefined) openListing(listing);
  const source: Source = { key: medium.id, runAgain: (check) => runMedium(medium, entry, check) };
  await start(instance, (worker) => worker.launch(launch, medium.name), { options: launch.config.options, source });
}

async function askForProgram(disc: MediumRecord): Promise<void> {
  const { entries } = await runJob("media", (jobs) => jobs.catalogueOf(disc));
  const offers = entries.flatMap(({ name, size, isProgram }, entry) =>
    isProgram ? { label: name, detail: count(size, "byte"), action: () => runMedium(disc, entry) } : [],
  );
  showTab("discs");
  if (offers.length > 0) ask(`Which of the programs on ${disc.name} would you like to run?`, offers);
  else notify(`There is no BASIC program on “${disc.name}”.`);
}

/**
 * Puts a disc or a sideways ROM into a slot: the first that is free, unless `slot` says which. Anything but changing a
 * disc needs the machine switched off and on.
 */
export async function insertMedium(
  { name, bytes, machine, kind }: Contents<MediumRecord>,
  slot?: string,
): Promise<void> {
  const instance = instanceOf(machine);
  const { options: present } = instance.config.value;
  const { options } = fittedWith(instance.config.value, kind) ?? instance.config.value;
  const added = Object.entries(options).filter(([option]) => !(option in present));
  const slots = resolveSpec({ machine, options }).slots.filter((each) => each.kind === kind);
  if (slots.length === 0) throw new InputError(`The ${instance.name} has no place for ${name}.`);
  const isChangeOfDisc = kind === "disc" && added.length === 0;

  const insert: PlayerJob = async (worker) => {
    const names = await worker.mediaNames();
    const free = slots.find(({ id }) => names[id] === name) ?? slots.find(({ id }) => !(id in names));
    const { id, title } = slots.find((each) => each.id === slot) ?? free ?? refuseForWantOfRoom(name);
    await (isChangeOfDisc
      ? worker.changeDisc(id, { name, bytes })
      : worker.restart(options, { [id]: { name, bytes } }));
    if (kind === "sideways") notify(`${name} is fitted as ${title.replace(/^S/, "s")}. *HELP lists what it offers.`);
  };
  prefer(machine, Object.fromEntries(added));
  chooseMachine(machine, allFive.value);
  showMachine("discs");
  await (isChangeOfDisc ? whenOn(instance, insert) : start(instance, insert, { options }));
}

function refuseForWantOfRoom(name: string): never {
  throw new InputError(`There is no free place for ${name}. Take something out first, under Discs.`);
}

export function chooseDrive(disc: MediumRecord): void {
  const drives = resolveSpec(fittedWith(disc.machine, "disc") ?? disc.machine).slots.filter(
    ({ kind }) => kind === "disc",
  );
  const names = instanceOf(disc.machine).player.value?.status.value.media;
  const offers = drives.map(({ id, title }) => ({
    label: title,
    detail: names?.[id] && `In place of ${names[id]}`,
    action: () => insertMedium(disc, id),
  }));
  ask(`Which drive does ${disc.name} go in?`, offers);
}

/** It is kept once something has been written to it. */
export async function insertBlankDisc(slot?: string): Promise<void> {
  const taken = [...records.value.media.map(({ name }) => name), ...Object.values(status.media.value)];
  let number = 1;
  while (taken.includes(`Disc ${number}.ssd`)) number++;
  const bytes = await runJob("media", (jobs) => jobs.blankDfsDisc());
  await insertMedium({ name: `Disc ${number}.ssd`, bytes, machine: "bbc", kind: "disc" }, slot);
}

export function emptySlot({ id, kind }: SlotSpec): Promise<void> {
  if (kind === "disc") return requestFront((worker) => worker.changeDisc(id, undefined));
  return start(front.value, (worker) => worker.restart(undefined, { [id]: undefined }));
}

export async function downloadFromSlot({ id }: SlotSpec): Promise<void> {
  const medium = await requestFront((worker) => worker.mediumIn(id));
  if (medium !== undefined) download(medium.name, medium.bytes);
}

export async function editDiscFile(disc: MediumRecord, entry: number): Promise<void> {
  const listing = await runJob("media", (jobs) => jobs.listDiscFile(disc, entry));
  if (listing === undefined) return;
  chooseMachine(disc.machine, allFive.value);
  openListing(listing);
  showTab("listing");
}

/** One of a disc's files, or else all of them. */
export function downloadDiscAsTape(disc: MediumRecord, entry?: number): Promise<void> {
  return chooseTapeFormat(disc.machine, async (format) => {
    const { name, bytes } = await runCancellableJob("Making the tape", "media", (jobs) =>
      jobs.tapeOfDisc(disc, entry, format),
    );
    download(name, bytes);
  });
}
