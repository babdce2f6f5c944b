import { effect } from "@preact/signals";
import * as v from "valibot";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { chooseMachine } from "../features/machines/actions.ts";
import { allFive, machine } from "../features/machines/state.ts";
import { recallFromTab, rememberInTab } from "../storage/tab-memory.ts";
import { narrow, showTab, tab } from "../ui/layout.ts";

const PLACE = v.object({
  machine: v.picklist(MACHINE_IDS),
  allFive: v.boolean(),
  tab: v.picklist(["machine", "library", "listing", "tape", "discs"]),
});

/** After a reload a tab shows what it did before, whatever other tabs have chosen since. */
export function returnToPlace(): void {
  const place = recallFromTab("place", PLACE);
  if (place !== undefined) {
    chooseMachine(place.machine, place.allFive);
    if (narrow.value || place.tab !== "machine") showTab(place.tab);
  }
  effect(() => rememberInTab("place", { machine: machine.value, allFive: allFive.value, tab: tab.value }));
}
