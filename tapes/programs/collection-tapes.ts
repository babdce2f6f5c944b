import { zipSync } from "fflate";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { familyOf, type Target } from "../common/config.ts";
import { writeDfsDiscs } from "../discs/dfs-write.ts";
import { sidesFor } from "../discs/disc-files.ts";
import type { MachineId } from "../common/machine-id.ts";
import { withFileName } from "../common/with-file-name.ts";
import type { Collection } from "./program.ts";
import { safeFileName } from "../common/safe-name.ts";
import { prepareProgram, subroutinesFile } from "./prepare.ts";
import { tapeFormatsFor, writeFiles } from "../cassette/write-tape.ts";

/** A fixed date, so that the same programs always make the same zip. */
const ZIP_DATE = new Date(1984, 0, 1);

function programFiles(collection: Collection, target: Target): Map<string, TapeFile> {
  const machine = familyOf(target);
  const subroutines = collection.subroutines[machine];
  return new Map(
    collection.programs.map(({ id, listingFor }) => [
      id,
      withFileName(id, () => prepareProgram(listingFor(machine), target, { subroutines, name: id })).file,
    ]),
  );
}

/** Every program on as few .ssd or .dsd discs as will hold them, each of which boots to a menu. */
export function collectionDiscs(collection: Collection, machine: MachineId, extension: string): Uint8Array[] {
  const sides = sidesFor(machine, extension);
  return writeDfsDiscs([...programFiles(collection, machine).values()], { title: "Programs", sides, menu: true });
}

/** Every program, and then the subroutines: as a zip with a tape for each, and as one long tape. */
export function collectionTapes(collection: Collection, target: Target): { zip: Uint8Array; longTape: Uint8Array } {
  const machine = familyOf(target);
  const subroutines = collection.subroutines[machine];
  const files = programFiles(collection, target);
  const library = subroutinesFile(target, subroutines);
  if (subroutines !== undefined) files.set(library.name, library);

  const [extension] = tapeFormatsFor(machine);
  const tapes = [...files].map(([id, file]) => [`${safeFileName(id)}.${extension}`, writeFiles([file], machine)]);
  return {
    zip: zipSync(Object.fromEntries(tapes), { mtime: ZIP_DATE }),
    longTape: writeFiles([...files.values()], machine),
  };
}
