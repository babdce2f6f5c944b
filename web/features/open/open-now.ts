import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { Opened, Runnable } from "../../jobs/types.ts";
import { keep } from "../../storage/persistence.ts";
import { ask, showDialog } from "../../ui/dialogs.ts";
import { count } from "../../ui/format.ts";
import { tab } from "../../ui/layout.ts";
import { notify, reportErrors, warn } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";
import { runMedium } from "../discs/actions.ts";
import { openAndRun } from "../editor/actions.ts";
import { programListOf, showCollection } from "../library/actions.ts";
import { search } from "../library/state.ts";
import { fitOut } from "../machines/actions.ts";
import { instanceOf, machine } from "../machines/state.ts";
import { preferredOptions } from "../machines/wishes.ts";
import { restoreBackup } from "../options/backup.ts";
import { romLibrary } from "../roms/state.ts";
import { takePages } from "../scan/actions.ts";
import { restoreSnapshot } from "../snapshots/actions.ts";
import { loadTape, openTapeListing } from "../tape/actions.ts";
import { addRoms, addSidewaysRom, offerSockets } from "./roms.ts";

/** From a larger collection, only what is chosen is kept. */
const MOST_KEPT_AT_ONCE = 20;
const MOST_NOTES = 5;
const KIND_OF_RECORD = {
  listing: "listings",
  tape: "tapes",
  snapshot: "snapshots",
  disc: "media",
  cartridge: "media",
} as const;

export interface HowToOpen {
  /** A tape is taken to be for the machine in front. */
  readonly insist?: boolean;
  /** Another site may offer things to run, as a link can, but may not restore a backup. */
  readonly isFromElement?: boolean;
}

export async function openNow(given: readonly File[], { insist = false, isFromElement }: HowToOpen): Promise<void> {
  const files = await takePages(given);
  if (files.length === 0) return;
  const context = { machine: machine.value, insist, images: romLibrary.value.images };
  const label = `Opening ${files.length === 1 ? files[0].name : count(files.length, "file")}`;
  const opened = await runCancellableJob(label, "open", (jobs, onProgress) =>
    jobs.identifyFiles(files, context, onProgress),
  );
  const runnable = opened.filter((each) => "notes" in each);
  for (const each of opened) {
    if (!("notes" in each) && !(isFromElement && each.kind === "backup")) await reportErrors(() => accept(each));
  }
  if (runnable.length === 1) return run(runnable[0]);
  if (runnable.length === 0) return;
  if (runnable.length <= MOST_KEPT_AT_ONCE) {
    await Promise.all(runnable.map(({ kind, contents }) => keep(KIND_OF_RECORD[kind], contents)));
  }
  const offers = runnable.map((each) => ({
    label: each.contents.name,
    detail: `A ${each.kind} for the ${MACHINE_NAMES[each.contents.machine]}`,
    action: () => run(each),
  }));
  ask("Which would you like to run?", offers);
}

async function accept(opened: Exclude<Opened, Runnable>): Promise<void> {
  switch (opened.kind) {
    case "roms":
      return addRoms(opened.images);
    case "unknown-rom":
      return offerSockets(opened.file);
    case "sideways":
      return addSidewaysRom(opened.file);
    case "backup":
      return restoreBackup(opened.records);
    case "book": {
      const book = await keep("books", opened.contents);
      const { programs, title } = await programListOf(book);
      notify(`Found ${count(programs.length, "program")} in ${title}.`);
      search.value = "";
      showCollection(book.id);
      showDialog(undefined);
      tab.value = "library";
      return;
    }
    case "refused": {
      const { message, tape } = opened;
      const insist = (): unknown => tape && openNow([new File([tape.bytes as BlobPart], tape.name)], { insist: true });
      return warn(message, tape && [{ label: `Try it on the ${MACHINE_NAMES[machine.value]}`, action: insist }]);
    }
  }
}

async function run({ kind, contents, notes }: Runnable): Promise<void> {
  const more = notes.length > MOST_NOTES ? [`and ${notes.length - MOST_NOTES} more.`] : [];
  if (notes.length > 0)
    (kind === "tape" || kind === "disc" ? warn : notify)([...notes.slice(0, MOST_NOTES), ...more].join("\n"));
  if (kind === "listing") {
    await fitOut(instanceOf(contents.machine), preferredOptions(contents.machine));
    return openAndRun(contents);
  }
  if (kind === "disc" || kind === "cartridge") return runMedium(await keep("media", contents));
  if (kind === "snapshot") return restoreSnapshot(await keep("snapshots", contents));
  const tape = await keep("tapes", contents);
  await loadTape(tape);
  await openTapeListing(tape);
}
