import { MACHINE_NAMES } from "../../tapes/common/machine-id.ts";
import { chosenProgram, frontProgram, machine, romImages } from "../state.ts";
import type { SnapshotRecord } from "../storage/records.ts";
import { keep } from "./keeping.ts";
import { askFront, chooseMachine, start } from "./machines.ts";
import { ask, download, showMachine } from "./page.ts";
import { tapeWithId } from "./tapes.ts";
import { quickly } from "./workshop.ts";

export async function takeSnapshot(name: string): Promise<void> {
  const id = machine.value;
  const still = await askFront((station) => station.snapshot());
  const fallback = frontProgram.value?.program.title ?? MACHINE_NAMES[id];
  await keep("snapshots", { name: name.trim() || fallback, machine: id, ...still });
}

export async function restoreSnapshot(record: SnapshotRecord): Promise<void> {
  chooseMachine(record.machine);
  await start(record.machine, (station) => station.restore(record, tapeWithId(record.tape), romImages.value));
  chosenProgram.value = undefined;
  showMachine();
}

export async function exportSnapshot(record: SnapshotRecord): Promise<void> {
  const write = async (format: string): Promise<void> => {
    const { name, bytes } = await quickly((workshop) => workshop.exportSnapshot(record, format));
    download(name, bytes);
  };
  const [own, ...others] = await quickly((workshop) => workshop.snapshotFormats(record.machine));
  if (others.length === 0) return write(own);
  const offers = [own, ...others].map((format) => ({
    label: `.${format}`,
    detail: format === own ? "The whole machine and its tape, for Typein." : "For other emulators, without the tape.",
    action: () => write(format),
  }));
  ask("Which kind of snapshot file?", offers);
}

export async function savePicture(): Promise<void> {
  download(`${machine.value}.png`, await askFront((station) => station.picture()));
}
