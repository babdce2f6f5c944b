import { chooseRoms, missingRoms } from "../../../roms-loader/choose.ts";
import type { RomImage, RomSet } from "../../../roms-loader/rom-set.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { RomRecord } from "../../storage/records.ts";

/** The ROMs with which each machine boots, or none if any socket is empty. */
export type RomSets = Record<MachineId, { readonly roms?: RomSet; readonly warnings: readonly string[] }>;

export function imageOf(record: RomRecord): RomImage & RomRecord {
  return { ...record, title: record.name };
}

export function chooseRomSets(images: readonly (RomImage & { isChosen?: boolean })[]): RomSets {
  const chosen = images.filter(({ isChosen }) => isChosen);
  const entries = MACHINE_IDS.map((id) => [
    id,
    missingRoms(images, id).length > 0 ? { warnings: [] } : chooseRoms(images, id, chosen),
  ]);
  return Object.fromEntries(entries);
}

export function sameRoms(one: RomSet, other: RomSet | undefined): boolean {
  return Object.entries(one).every(([role, { bytes, revision }]) =>
    revision === undefined ? bytes === other?.[role].bytes : revision === other?.[role].revision,
  );
}
