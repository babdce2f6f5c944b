import { BBC_BASIC } from "../../../tapes/basic/bbc/dialect.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { DFS } from "../../../tapes/discs/dfs.ts";
import { switchOn } from "../../support/operator.ts";
import { outside } from "../../support/outside.ts";
import { describeWithRoms, realRoms } from "../../support/roms.ts";

/** The last needs the 1770, and the others the 8271. */
export const DFS_ROMS = ["dfs-0.9", "dfs-1.2", "dfs1770"];
export const WITH_DFS = { machine: "bbc", options: { disc: "dfs" } } as const;

export const dfsPath = (rom: string) => outside(`models/roms/${rom}.rom`);

export function describeWithDfs(rom: string, name: string, body: () => void, alsoNeeds: string[] = []) {
  describeWithRoms("bbc", name, body, [dfsPath(rom), ...alsoNeeds]);
}

/** An operator at a BBC with this DFS, and these images in its drives. */
export function withDrives(rom: string, ...images: (Uint8Array | undefined)[]) {
  const operator = switchOn(WITH_DFS, { roms: realRoms(WITH_DFS, [dfsPath(rom)]) });
  images.forEach((bytes, drive) => operator.machine.insert(`drive${drive}`, bytes && { name: "disc", bytes }));
  return operator;
}

export const filesIn = (machine, slot: string) => DFS.read({ name: "disc", bytes: machine.contentsOf(slot) }).files;

export const basicFile = (name: string, listing: string): TapeFile => ({
  name,
  kind: "basic",
  data: BBC_BASIC.tokenise(listing),
});
