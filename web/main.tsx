import { render } from "preact";
import { chooseMachineFromAddress, followAddress } from "./app/address.ts";
import { App } from "./app/App.tsx";
import { workOffline } from "./app/offline.ts";
import { returnToPlace } from "./app/place.ts";
import { keepWrittenDiscs } from "./features/discs/written-discs.ts";
import { startEditing } from "./features/editor/actions.ts";
import { startLibrary } from "./features/library/actions.ts";
import { listenToHost } from "./features/machines/host-input.ts";
import { runMachines } from "./features/machines/players.ts";
import { acceptDrops } from "./features/open/actions.ts";
import { acceptFilesFromElement } from "./features/open/from-element.ts";
import { warnOfStorageProblems } from "./features/options/backup.ts";
import { keepStoragePersistent } from "./features/options/persistent-storage.ts";
import { suppliedRoms } from "./features/roms/state.ts";
import { startScanning } from "./features/scan/actions.ts";
import { keepRecordings } from "./features/tape/actions.ts";
import { fetchSuppliedRoms } from "./player/roms.ts";
import { loadRecords } from "./storage/persistence.ts";
import { followWindow } from "./ui/layout.ts";
import { reportErrors } from "./ui/notices.ts";

/** An entry point that awaits at its top level cannot share its code, and is built as dozens of small files. */
async function main(): Promise<void> {
  [suppliedRoms.value] = await Promise.all([fetchSuppliedRoms(location.href), loadRecords()]);
  followWindow();
  returnToPlace();
  chooseMachineFromAddress();
  await reportErrors(runMachines);
  warnOfStorageProblems();
  keepStoragePersistent();
  keepRecordings();
  keepWrittenDiscs();
  startLibrary();
  startEditing();
  startScanning();
  listenToHost();
  acceptDrops();
  render(<App />, document.body);
  await followAddress();
  acceptFilesFromElement();
  workOffline();
}

void main();
