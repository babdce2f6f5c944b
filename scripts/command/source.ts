import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import { sortFiles, type SortedFile, whyUnusable } from "../../machines/open-files.ts";
import { readSnapshot } from "../../machines/snapshots/files.ts";
import type { Snapshot } from "../../machines/snapshots/snapshot.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { isListing, likelyMachines, readListing } from "../../tapes/listings/read-listing.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { type OpenedTape, readTape } from "../../tapes/cassette/read-tape.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { type PreparedProgram, prepareProgram } from "../../tapes/programs/prepare.ts";
import { type CollectionOptions, collectionOf, findListing } from "./collections.ts";
import { tell } from "./console.ts";
import { readFile } from "./files.ts";
import { showProgress } from "./progress.ts";

export interface SourceOptions extends CollectionOptions {
  readonly machine?: MachineId;
  readonly merge?: boolean;
  readonly pick?: string;
}

/** `machines` are those that it may be for, likeliest first. There is at least one. */
export type Source = { readonly name: string; readonly machines: readonly MachineId[] } & (
  | { readonly kind: "listing"; readonly program: PreparedProgram }
  | { readonly kind: "tape"; readonly opened: OpenedTape }
  | { readonly kind: "snapshot"; readonly snapshot: Snapshot }
);

/** Whether a SOURCE names a file rather than a program. A name that could be no id is a file that is missing. */
export function isPath(source: string): boolean {
  return source === "-" || /[./\\]/.test(source) || existsSync(source);
}

export function openSource(source: string, options: SourceOptions): Source {
  if (!isPath(source)) {
    const { machine, id, listing } = findListing(source, options);
    return listingSource(id, listing, [machine], options);
  }
  if (options.variation !== undefined) throw new InputError("--variation goes with a program's id, not with a file");
  const file = pickFile(readFile(source), options);
  if (file.kind === "tape") return tapeSource(file, options);
  if (file.kind === "snapshot") return snapshotSource(file, options);
  const machines = machinesForListing(file, options);
  const { text, notes } = readListing(file, machines[0]);
  tell(...notes.map((note) => `${file.name}: ${note}`));
  return listingSource(file.name, text, machines, options);
}

/** The file itself, or the one in an archive that can be used. */
export function pickFile(file: NamedBytes, { pick }: SourceOptions): SortedFile {
  const { roms, files } = sortFiles([file]);
  const usable = files.filter(
    ({ kind, bytes }) => kind === "tape" || kind === "snapshot" || (kind === "text" && isListing(bytes)),
  );
  const names = usable.map(({ name }) => `\n  ${name}`).join("");
  if (usable.length === 0) {
    if (roms.length > 0) throw new InputError(`${file.name} holds ${roms[0].title}; add it with: typein roms add`);
    const inside =
      files.length === 1 && files[0].name === file.name ? [] : [`${file.name} holds nothing that can be used`];
    throw new InputError([...inside, ...files.slice(0, 10).map(whyUnusable)].join("\n  "));
  }
  if (pick !== undefined) {
    const picked =
      usable.find(({ name }) => name === pick) ?? usable.find(({ name }) => name.toLowerCase() === pick.toLowerCase());
    if (picked === undefined) throw new InputError(`${file.name} does not hold ${pick}; it holds:${names}`);
    return picked;
  }
  // Notes that come with a tape often have numbered lines.
  const media = usable.filter(({ kind }) => kind !== "text");
  if (usable.length === 1 || media.length === 1) return media[0] ?? usable[0];
  throw new InputError(`${file.name} holds several files; choose one with --pick NAME:${names}`);
}

/** The content settles it if the listing suits one dialect only. */
export function machinesForListing(file: NamedBytes, { machine }: SourceOptions): readonly MachineId[] {
  if (machine !== undefined) return [machine];
  const machines = likelyMachines(readListing(file).text);
  if (new Set(machines.map((id) => DIALECTS[id])).size === 1) return machines;
  throw new InputError(`${file.name} does not show which machine it is for; add --machine ${machines.join("|")}`);
}

function listingSource(name: string, listing: string, machines: readonly MachineId[], options: SourceOptions): Source {
  const [machine] = machines;
  const subroutines = collectionOf(options).subroutines[machine];
  const fallbackName = basename(name, extname(name)).toUpperCase();
  const program = prepareProgram(listing, machine, { merge: options.merge, subroutines, name: fallbackName });
  const whose = options.book !== undefined && subroutines !== undefined ? "the book's" : "our";
  if (program.merged)
    tell(`${name} is a master program: merged with ${whose} ${MACHINE_NAMES[machine]} subroutine library`);
  return { kind: "listing", name, machines, program };
}

function tapeSource(file: NamedBytes, { machine }: SourceOptions): Source {
  const opened = showProgress(`reading ${file.name}`, (onProgress) => readTape(file, { machine, onProgress }));
  tell(...opened.warnings);
  const machines = machine === undefined ? opened.machines : [machine];
  if (machines.length > 0) return { kind: "tape", name: file.name, machines, opened };
  throw new InputError(
    `${file.name}: no file was found on it to show which machine it is for; add --machine ${MACHINE_IDS.join("|")}`,
  );
}

function snapshotSource(file: NamedBytes, { machine }: SourceOptions): Source {
  const snapshot = readSnapshot(file);
  if (machine !== undefined && machine !== snapshot.machine) {
    throw new InputError(
      `${file.name} is a snapshot of the ${MACHINE_NAMES[snapshot.machine]}, not the ${MACHINE_NAMES[machine]}`,
    );
  }
  return { kind: "snapshot", name: file.name, machines: [snapshot.machine], snapshot };
}
