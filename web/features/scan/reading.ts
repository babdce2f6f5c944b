import { withoutExtension } from "../../jobs/file-names.ts";
import type { ChosenFile, FoundListing } from "../../jobs/scan-reader.ts";
import { keep } from "../../storage/persistence.ts";
import type { ListingRecord } from "../../storage/records.ts";
import { ask } from "../../ui/dialogs.ts";
import { count } from "../../ui/format.ts";
import { tab } from "../../ui/layout.ts";
import { warn } from "../../ui/notices.ts";
import { runCancellableJob } from "../../ui/tasks.ts";
import { openListing } from "../editor/open-listing.ts";
import { chooseMachine } from "../machines/actions.ts";
import { allFive, machine } from "../machines/state.ts";

async function keepFound(name: string, { bytes, text, machine: id }: FoundListing): Promise<ListingRecord> {
  const scan = await keep("scans", { name: `${name}.zip`, bytes });
  return keep("listings", { name, text, machine: id, scan: scan.id });
}

function open(record: ListingRecord): void {
  chooseMachine(record.machine, allFive.value);
  openListing(record);
  tab.value = "listing";
}

/** Reads the pages, keeps every listing in them, and opens one to be proofread. */
export async function readPages(chosen: readonly ChosenFile[]): Promise<void> {
  const [{ file }] = chosen;
  const label = `Reading ${chosen.length === 1 ? file.name : count(chosen.length, "file")}`;
  const { listings, notes } = await runCancellableJob(label, "scan", (jobs, onProgress) =>
    jobs.readListings(chosen, machine.value, onProgress),
  );
  if (notes.length > 0) warn(notes.join("\n"));
  const name = withoutExtension(file.name);
  if (listings.length === 1) return open(await keepFound(name, listings[0]));
  const kept = await Promise.all(listings.map((found, at) => keepFound(`${name} (${at + 1})`, found)));
  const offers = kept.map((record, at) => ({
    label: record.text.split("\n")[0].slice(0, 60),
    detail: listings[at].description,
    action: () => open(record),
  }));
  ask(`${count(kept.length, "listing")} were found and kept. Which first?`, offers);
}
