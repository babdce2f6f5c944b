// The one rule for listings: every change is kept as it is made, so opening another loses nothing.
import * as v from "valibot";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { CONVENTIONS } from "../../../tapes/listings/conventions.ts";
import { onChangeInOtherTab, records, recordWithId } from "../../storage/persistence.ts";
import { type ListingRecord, newestFirst } from "../../storage/records.ts";
import { recallFromTab, rememberInTab } from "../../storage/tab-memory.ts";
import { WorkingCopy } from "../../storage/working-copy.ts";
import { reportErrors, showNotice } from "../../ui/notices.ts";
import { machine } from "../machines/state.ts";
import { diagnosis, listing, type OpenListing } from "./state.ts";

/** The whole text is here, since the listing may have no record, or another tab may write over that. */
const REMEMBERED = v.object({
  id: v.optional(v.string()),
  name: v.string(),
  text: v.string(),
  machine: v.optional(v.picklist(MACHINE_IDS)),
  book: v.optional(v.string()),
  convention: v.optional(v.picklist(CONVENTIONS)),
  scan: v.optional(v.string()),
  proofread: v.optional(v.string()),
  isChanged: v.boolean(),
});

let workingCopy = new WorkingCopy("listings");
/** The record as it was opened, which may have fields that are not the editor's. */
let opened: Partial<ListingRecord> = {};
/** By this tab. */
let isChanged = false;

/** Opens what this tab last had open, or else the newest listing. */
export function reopenListing(): void {
  onChangeInOtherTab(({ kind, id, record }) => {
    if (kind === "listings" && record !== undefined) void workingCopy.rescue(id);
  });
  const remembered = recallFromTab("open listing", REMEMBERED);
  const [newest] = newestFirst(records.value.listings);
  const record = recordWithId("listings", remembered?.id);
  if (remembered === undefined || (remembered.text === "" && remembered.id === undefined))
    return openListing(newest ?? listing.value);
  const { id, isChanged, ...contents } = remembered;
  if (record !== undefined && (!isChanged || record.text === contents.text)) {
    openListing(record, isChanged);
    // A new name or convention may have had no time to be kept.
    const isKept = JSON.stringify(contentsOf(record)) === JSON.stringify(contentsOf(contents));
    if (isChanged && !isKept) void reportErrors(() => changeListing(contents));
    return;
  }
  openListing(contents);
  // Another tab has written over it, or this one had no time to.
  if (isChanged && (record !== undefined || id === undefined)) void reportErrors(() => changeListing({}));
}

export function openListing(other: OpenListing | ListingRecord, isOurWork = false): void {
  const record = "updated" in other ? other : undefined;
  const copy = (workingCopy = new WorkingCopy("listings", record, isOurWork));
  copy.onNewId = (id, isCopy) => {
    if (copy !== workingCopy) return;
    const message = `Another tab has changed “${listing.value.name}”, so this tab has a copy of its own.`;
    if (isCopy) showNotice({ message, isProblem: false, offers: [] });
    listing.value = { ...listing.value, id };
    remember();
  };
  [opened, isChanged] = [record ?? {}, isOurWork];
  listing.value = { machine: machine.value, ...other, opening: Symbol() };
  diagnosis.value = undefined;
  remember();
}

export async function changeListing(change: Partial<Omit<OpenListing, "id" | "repairs">>): Promise<void> {
  const isBegun = listing.value.text.trim() !== "";
  const own = change.machine ?? (isBegun ? listing.value.machine : undefined) ?? machine.value;
  listing.value = { ...listing.value, ...change, machine: own };
  isChanged = true;
  remember();
  await workingCopy.save({ ...opened, ...contentsOf(listing.value), machine: own });
}

/** Once every change has been kept, the open listing's record, if it has one. */
export async function openRecord(): Promise<ListingRecord | undefined> {
  const copy = workingCopy;
  await copy.settled;
  return recordWithId("listings", copy.id);
}

function contentsOf({ name, text, machine, book, convention, scan, proofread }: OpenListing): OpenListing {
  return { name, text, machine, book, convention, scan, proofread };
}

function remember(): void {
  rememberInTab("open listing", { ...contentsOf(listing.value), id: listing.value.id, isChanged });
}
