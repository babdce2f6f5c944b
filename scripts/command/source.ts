import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import type { DiscChoice } from "../../machines/launch/from-disc.ts";
import { readSnapshot } from "../../machines/snapshots/files.ts";
import type { Snapshot } from "../../machines/snapshots/snapshot.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { type OpenedTape, readTape } from "../../tapes/cassette/read-tape.ts";
import { type MachineConfig, nameOf, type Target } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { Disc } from "../../tapes/discs/disc.ts";
import { findOnDisc, readDisc } from "../../tapes/discs/read-disc.ts";
import { CONVENTION_DETAILS } from "../../tapes/listings/conventions.ts";
import { likelyMachines, type ListingOptions, readListing, tidyListing } from "../../tapes/listings/read-listing.ts";
import { type PreparedProgram, prepareProgram } from "../../tapes/programs/prepare.ts";
import { type CollectionOptions, collectionOf, findListing } from "./collections.ts";
import { tell } from "./console.ts";
import { familyChosen, type MachineChoices, withChoices } from "./machine-options.ts";
import { type PickedFile, pickFile } from "./pick-file.ts";
import { showProgress } from "./progress.ts";

export interface SourceOptions extends CollectionOptions, MachineChoices, ListingOptions {
  readonly merge?: boolean;
  readonly pick?: string;
}

/** `configs` are the machines that it may be for, likeliest first, with the user's choices. There is at least one. */
export type Source = { readonly name: string; readonly configs: readonly MachineConfig[] } & (
  | { readonly kind: "listing"; readonly program: PreparedProgram }
  | { readonly kind: "tape"; readonly opened: OpenedTape }
  | { readonly kind: "snapshot"; readonly snapshot: Snapshot }
  | ({ readonly kind: "disc" } & DiscChoice)
  | { readonly kind: "cartridge"; readonly cartridge: NamedBytes }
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
  const file = pickFile(source, options.pick);
  if (file.kind === "tape") return tapeSource(file, options);
  if (file.kind === "snapshot") return snapshotSource(file, options);
  if (file.kind === "disc") return discSource(file, options);
  if (file.kind === "cartridge") {
    const configs = chosenAmong(file.name, "a cartridge", [{ machine: "vic20", options: {} }], options);
    return { kind: "cartridge", name: file.name, configs, cartridge: file };
  }
  const [likeliest, ...others] = machinesForListing(file, options);
  const { text, notes, target = likeliest } = readListing(file, withChoices(likeliest, options), options);
  tell(...notes.map((note) => `${file.name}: ${note}`));
  return listingSource(file.name, text, [target, ...others], options);
}

/** The content settles it if the listing suits one dialect only. */
export function machinesForListing(file: NamedBytes, options: SourceOptions): readonly MachineId[] {
  const machine = familyChosen(options);
  if (machine !== undefined) return [machine];
  const isOneDialect = (ids: readonly MachineId[]): boolean => new Set(ids.map((id) => DIALECTS[id])).size === 1;
  const possible = CONVENTION_DETAILS[options.convention ?? "plain"].machines;
  const machines = isOneDialect(possible) ? possible : likelyMachines(tidyListing(file).text);
  if (isOneDialect(machines)) return machines;
  throw new InputError(`${file.name} does not show which machine it is for; add --machine ${machines.join("|")}`);
}

export function namesOn({ files }: Disc): string {
  return files.map(({ name }) => `\n  ${name}`).join("");
}

/** Of several machines, those that offer what the user has chosen. If none does, the first says why. */
function withChoicesWherePossible(targets: readonly Target[], choices: MachineChoices): MachineConfig[] {
  const configs = targets.flatMap((target) => {
    try {
      return [withChoices(target, choices)];
    } catch {
      return [];
    }
  });
  return configs.length > 0 ? configs : [withChoices(targets[0], choices)];
}

function chosenAmong(
  name: string,
  what: string,
  configs: readonly MachineConfig[],
  options: SourceOptions,
): MachineConfig[] {
  const machine = familyChosen(options);
  const suitable = configs.filter((config) => machine === undefined || config.machine === machine);
  if (machine === undefined || suitable.length > 0) return withChoicesWherePossible(suitable, options);
  throw new InputError(`${name} is ${what} for the ${nameOf(configs[0])}, not the ${MACHINE_NAMES[machine]}`);
}

function listingSource(name: string, listing: string, targets: readonly Target[], options: SourceOptions): Source {
  const configs = withChoicesWherePossible(targets, options);
  const [{ machine }] = configs;
  const subroutines = collectionOf(options).subroutines[machine];
  const fallbackName = basename(name, extname(name)).toUpperCase();
  const program = prepareProgram(listing, configs[0], { merge: options.merge, subroutines, name: fallbackName });
  const whose = options.book !== undefined && subroutines !== undefined ? "the book's" : "our";
  if (program.merged)
    tell(`${name} is a master program: merged with ${whose} ${MACHINE_NAMES[machine]} subroutine library`);
  return { kind: "listing", name, configs, program };
}

function tapeSource(file: NamedBytes, options: SourceOptions): Source {
  const machine = familyChosen(options);
  const opened = showProgress(`reading ${file.name}`, (onProgress) => readTape(file, { machine, onProgress }));
  tell(...opened.warnings);
  const machines = machine === undefined ? opened.machines : [machine];
  if (machines.length > 0)
    return { kind: "tape", name: file.name, configs: withChoicesWherePossible(machines, options), opened };
  throw new InputError(
    `${file.name}: no file was found on it to show which machine it is for; add --machine ${MACHINE_IDS.join("|")}`,
  );
}

function discSource(image: PickedFile, options: SourceOptions): Source {
  const { name, pick } = image;
  const disc = readDisc(image);
  tell(...disc.warnings);
  const file = pick === undefined ? undefined : findOnDisc(disc, pick);
  if (pick !== undefined && file === undefined)
    throw new InputError(`${name} does not hold ${pick}; it holds:${namesOn(disc)}`);
  return {
    kind: "disc",
    name,
    configs: chosenAmong(name, `a ${disc.format.title}`, disc.configs, options),
    image,
    disc,
    file,
  };
}

function snapshotSource(file: NamedBytes, options: SourceOptions): Source {
  const snapshot = readSnapshot(file);
  const machine = familyChosen(options);
  if (machine !== undefined && machine !== snapshot.machine) {
    throw new InputError(`${file.name} is a snapshot of the ${nameOf(snapshot)}, not the ${MACHINE_NAMES[machine]}`);
  }
  return {
    kind: "snapshot",
    name: file.name,
    configs: [{ machine: snapshot.machine, options: snapshot.options }],
    snapshot,
  };
}
