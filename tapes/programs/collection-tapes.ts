import { zipSync } from "fflate";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import type { MachineId } from "../common/machine-id.ts";
import { withFileName } from "../common/with-file-name.ts";
import type { Collection } from "./program.ts";
import { safeFileName } from "../common/safe-name.ts";
import { prepareProgram, subroutinesFile } from "./prepare.ts";
import { tapeFormatsFor, writeFiles } from "../cassette/write-tape.ts";

/** A fixed date, so that the same programs always make the same zip. */
const ZIP_DATE = new Date(1984, 0, 1);

/** Every program, and then the subroutines: as a zip with a tape for each, and as one long tape. */
export function collectionTapes(collection: Collection, machine: MachineId): { zip: Uint8Array; longTape: Uint8Array } {
  const subroutines = collection.subroutines[machine];
  const files = new Map<string, TapeFile>();
  for (const program of collection.programs) {
    const { id } = program;
    files.set(
      id,
      withFileName(id, () => prepareProgram(program.listingFor(machine), machine, { subroutines, name: id })).file,
    );
  }
  const library = subroutinesFile(machine, subroutines);
  if (subroutines !== undefined) files.set(library.name, library);

  const [extension] = tapeFormatsFor(machine);
  const tapes = [...files].map(([id, file]) => [`${safeFileName(id)}.${extension}`, writeFiles([file], machine)]);
  return {
    zip: zipSync(Object.fromEntries(tapes), { mtime: ZIP_DATE }),
    longTape: writeFiles([...files.values()], machine),
  };
}
