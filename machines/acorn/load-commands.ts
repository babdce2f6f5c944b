// What is typed to load a file and start it.

import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { fitsAboveDfs, moveDownCommands } from "../../tapes/discs/dfs-boot.ts";
import { SECOND_SIDE } from "../../tapes/discs/dfs.ts";
import type { DiscCommands, LoadCommands } from "../operator/basic-rom.ts";

/** Machine code is loaded and started in one, since it may be locked, or load over BASIC's workspace. */
function commandsFor(file: TapeFile | undefined, quotedName: string): LoadCommands {
  if (file === undefined || file.kind === "basic") return { load: [`LOAD ${quotedName}`], run: ["RUN"] };
  if (file.kind === "text") return { load: [`*EXEC ${quotedName}`], run: [] };
  return { load: [`${file.startAddress ? "*RUN" : "*LOAD"} ${quotedName}`], run: [] };
}

function after(first: readonly string[], commands: LoadCommands): LoadCommands {
  const { load, loadOnly = load } = commands;
  return { ...commands, load: [...first, ...load], loadOnly: [...first, ...loadOnly] };
}

export function tapeCommands(file: TapeFile | undefined): LoadCommands {
  return after(file?.baud === 300 ? ["*TAPE3"] : [], commandsFor(file, '""'));
}

/** A tape's program is given back the memory that DFS took, unless it is to go on and use the disc. */
export function tapeCommandsWithDfs(file: TapeFile | undefined, usesDisc: boolean): LoadCommands {
  const keepsDfs = usesDisc && file?.kind === "basic" && fitsAboveDfs(file);
  if (keepsDfs) return { ...after(["*TAPE"], tapeCommands(file)), tidy: ["*DISC"] };
  return after(["*TAPE", "PAGE=&E00", "NEW"], tapeCommands(file));
}

export const DFS_COMMANDS: DiscCommands = {
  bootChord: ["SHIFT"],
  commandsFor(file, drive) {
    const isOnBack = file.name.startsWith(SECOND_SIDE);
    const name = `"${isOnBack ? file.name.slice(SECOND_SIDE.length) : file.name}"`;
    const select = [`*DRIVE ${drive + (isOnBack ? 2 : 0)}`];
    if (file.kind === "basic" && !fitsAboveDfs(file)) {
      return after(select, { load: moveDownCommands(name, file.data.length), run: ["RUN"] });
    }
    return after(select, { ...commandsFor(file, name), ...(file.kind === "code" && { loadOnly: [`*LOAD ${name}`] }) });
  },
};
