import { launchFromCartridge } from "../../machines/launch/from-cartridge.ts";
import { ChoiceNeeded, launchFromDisc } from "../../machines/launch/from-disc.ts";
import { type Launch, launchFromTape } from "../../machines/launch/launch.ts";
import { fittedWith, withMedium } from "../../machines/launch/slots.ts";
import type { Machine } from "../../machines/machine.ts";
import type { SlotSpec } from "../../machines/model-row.ts";
import { createMachine } from "../../machines/models.ts";
import type { Operator } from "../../machines/operator/operator.ts";
import { restoreSnapshot, romsForSnapshot, type Snapshot } from "../../machines/snapshots/snapshot.ts";
import { resolveSpec } from "../../machines/spec.ts";
import { chooseRoms, missingRoms, MissingRomsError } from "../../roms-loader/choose.ts";
import { joinCartridge } from "../../tapes/cartridges/cartridge.ts";
import { type MachineConfig, nameOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { unpack } from "../../tapes/archive/archive.ts";
import { blankDfsDisc } from "../../tapes/discs/dfs-write.ts";
import { tell } from "./console.ts";
import { readFile } from "./files.ts";
import { type MachineChoices, optionsChosen } from "./machine-options.ts";
import { extensionOf } from "./output-files.ts";
import { heldRoms, pickedRoms, romFolder, type RomOptions } from "./rom-store.ts";
import { namesOn, type Source } from "./source.ts";

export interface BootOptions extends RomOptions, MachineChoices {
  readonly disc?: readonly string[];
  readonly sideways?: readonly string[];
  readonly cartridge?: readonly string[];
  readonly saveDisc?: string;
}

type Medium = readonly [SlotSpec["kind"], NamedBytes];

/** Plans to run a source on the first of its machines that has its ROMs and the slots for the further media. */
export function planLaunch(source: Exclude<Source, { kind: "snapshot" }>, options: BootOptions): Launch {
  const held = heldRoms(options);
  const media = furtherMedia(options);
  const fitting = source.configs.filter((config) => media.every(([kind]) => fittedWith(config, kind)));
  const config = fitting.find((one) => missingRoms(held, one).length === 0) ?? fitting.at(0) ?? source.configs[0];
  if (fitting.length > 1) tell(`running it on the ${nameOf(config)}; --machine chooses another`);
  const planned = withRemedy(options, () => launchOf(source, config, options));
  const launch = media.reduce((sofar, [kind, medium]) => withMedium(sofar, kind, medium), planned);
  tell(...launch.notes);
  return launch;
}

export function switchOn(config: MachineConfig, options: RomOptions): Machine {
  const { roms, warnings } = withRemedy(options, () =>
    chooseRoms(heldRoms(options), config, pickedRoms(options, config)),
  );
  tell(...warnings.map((warning) => `warning: ${warning}`));
  return createMachine(config, roms);
}

/** A disc that is given takes the place of the snapshot's own. */
export function restore(snapshot: Snapshot, options: BootOptions): Operator {
  const { chosen, config } = resolveSpec(snapshot);
  const changed = Object.entries(optionsChosen(options)).find(([name, value]) => chosen[name] !== value);
  if (changed !== undefined)
    throw new InputError(`a snapshot keeps the ${changed[0]} that it was made with; leave that option out`);
  const images = [...pickedRoms(options, config), ...heldRoms(options)];
  const operator = withRemedy(options, () => restoreSnapshot(snapshot, romsForSnapshot(snapshot, images)));
  const empty: Launch = { config: { ...config, options: chosen }, media: {}, notes: [] };
  const { media } = furtherMedia(options).reduce((sofar, [kind, medium]) => withMedium(sofar, kind, medium), empty);
  for (const [slot, medium] of Object.entries(media)) operator.machine.insert(slot, medium);
  return operator;
}

function launchOf(source: Exclude<Source, { kind: "snapshot" }>, config: MachineConfig, options: BootOptions): Launch {
  if (source.kind === "listing") return launchFromTape(config, [source.program.file]);
  if (source.kind === "tape") return launchFromTape(config, source.opened.files, source.opened.tape);
  const held = [...heldRoms(options), ...pickedRoms(options, fittedWith(config, "disc") ?? config)];
  if (source.kind === "cartridge") return launchFromCartridge(config, source.cartridge, held);
  try {
    return launchFromDisc(config, source, held);
  } catch (error) {
    if (error instanceof ChoiceNeeded)
      throw new InputError(`${error.message}; choose a file with --pick NAME:${namesOn(source.disc)}`);
    if (error instanceof MissingRomsError) error.message += ". With no drive, --pick NAME runs one of its programs";
    throw error;
  }
}

function furtherMedia({ disc = [], sideways = [], cartridge = [], saveDisc = "" }: BootOptions): Medium[] {
  const blank = (): NamedBytes => {
    const sides = extensionOf(saveDisc) === "dsd" ? 2 : 1;
    return { name: sides === 2 ? "blank.dsd" : "blank.ssd", bytes: blankDfsDisc({ sides }) };
  };
  const parts = cartridge.flatMap((path) => unpack(readFile(path)));
  return [
    ...disc.map((path): Medium => ["disc", path === "blank" ? blank() : onlyFileAt(path)]),
    ...sideways.map((path): Medium => ["sideways", onlyFileAt(path)]),
    ...(parts.length > 0 ? [["cartridge", joinCartridge(parts)] as const] : []),
  ];
}

function onlyFileAt(path: string): NamedBytes {
  const files = unpack(readFile(path));
  if (files.length !== 1) throw new InputError(`${path} holds ${files.length} files; unpack the one that you want`);
  return files[0];
}

function withRemedy<Result>(options: RomOptions, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof MissingRomsError)) throw error;
    const remedy = `They are not in ${romFolder(options)}. Add them with \`typein roms add FILE...\`, or name their folder with --roms.`;
    throw new MissingRomsError(`${error.message}.\n${remedy}`);
  }
}
