// Moving files between tapes and discs.

import { BBC_BASIC } from "../basic/bbc/dialect.ts";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { InputError } from "../common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../common/machine-id.ts";
import { BOOT_FILE } from "./dfs-catalogue.ts";
import { writeDfsDisc } from "./dfs-write.ts";
import { DFS, SECOND_SIDE } from "./dfs.ts";
import type { Disc } from "./disc.ts";

/** The extensions of the images that can be written. */
export const DISC_EXTENSIONS = ["ssd", "dsd"];

/** A disc's files in the order in which they were saved, except that a !BOOT, which wants a drive, comes last. */
export function filesForTape({ format, files }: Disc): TapeFile[] {
  if (format !== DFS) return [...files];
  const rank = ({ name }: TapeFile): number =>
    name.toUpperCase() === BOOT_FILE ? 2 : Number(name.startsWith(SECOND_SIDE));
  return files
    .toReversed()
    .sort((one, other) => rank(one) - rank(other))
    .map((file) => ({ ...file, name: file.name.replace(SECOND_SIDE, "") }));
}

export function sidesFor(machine: MachineId, extension: string): 1 | 2 {
  if (machine === "bbc" || machine === "electron") return extension === "dsd" ? 2 : 1;
  throw new InputError(`a .${extension} disc holds Acorn files, and these are for the ${MACHINE_NAMES[machine]}`);
}

/** A disc that boots: into its first file, or into a menu if the files are so many separate programs. */
export function writeDisc(
  files: readonly TapeFile[],
  machine: MachineId,
  extension: string,
  title?: string,
): Uint8Array {
  const sides = sidesFor(machine, extension);
  if (files.length === 0) throw new InputError("there is no file to put on the disc");
  const areSeparate =
    files.length > 1 &&
    files.every(({ kind }) => kind === "basic") &&
    !/CHAIN|LOAD|\*RUN/.test(BBC_BASIC.list(files[0].data));
  return writeDfsDisc(files, { title: title ?? files[0].name, sides, menu: areSeparate });
}
