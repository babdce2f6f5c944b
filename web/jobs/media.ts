// Discs and cartridges. `entry` counts a disc's files from 0, in the order of its catalogue.
import { launchFromCartridge } from "../../machines/launch/from-cartridge.ts";
import { ChoiceNeeded, launchFromDisc } from "../../machines/launch/from-disc.ts";
import type { Launch } from "../../machines/launch/launch.ts";
import { fittedWith, withMedium } from "../../machines/launch/slots.ts";
import { configNeeding, configWishedFor, type Wishes } from "../../machines/launch/wishes.ts";
import { MissingRomsError } from "../../roms-loader/choose.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { textOf } from "../../tapes/common/bytes.ts";
import { type MachineConfig, modelOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { DFS } from "../../tapes/discs/dfs.ts";
import { filesForTape } from "../../tapes/discs/disc-files.ts";
import type { Disc } from "../../tapes/discs/disc.ts";
import { programsOn, readDisc } from "../../tapes/discs/read-disc.ts";
import type { Contents, MediumRecord } from "../storage/records.ts";
import { withoutExtension } from "./file-names.ts";
import { listFile, tapeOf } from "./tapes.ts";
import type { Catalogue, FoundListing, LaunchPlan } from "./types.ts";

export { blankDfsDisc } from "../../tapes/discs/dfs-write.ts";

type Medium = Contents<MediumRecord>;

const NO_WISHES: Wishes = { preferred: {}, insisted: {} };

export function catalogueOf(image: NamedBytes): Catalogue {
  const disc = readDisc(image);
  const programs = programsOn(disc);
  const entries = disc.files.map((file) => {
    const { name, kind, data } = file;
    return { name: printable(name).trim(), kind, size: data.length, isProgram: programs.includes(file) };
  });
  return { title: disc.title, boots: disc.boots, entries };
}

/** Without `entry` a disc boots, or else its only program runs. Undefined if the user has to choose one. */
export function planLaunch(
  medium: Medium,
  entry: number | undefined,
  wishes: Wishes,
  held: readonly RomImage[],
): LaunchPlan | undefined {
  const image = { name: medium.name, bytes: medium.bytes };
  if (medium.kind === "disc") return planDisc(medium, image, entry, wishes, held);
  const config = configNeeding(medium.machine, {}, wishes);
  if (medium.machine === "vic20") return { launch: launchFromCartridge(config, image, held) };
  return { launch: withMedium({ config, media: {}, notes: [] }, medium.kind, image) };
}

/** The same where there is nobody to ask, so a disc that cannot boot runs its first program. */
export function planFirstLaunch(medium: Medium, wishes: Wishes, held: readonly RomImage[]): LaunchPlan {
  const usual = planLaunch(medium, undefined, wishes, held);
  if (usual !== undefined) return usual;
  const disc = readDisc(medium);
  const [first] = disc.format === DFS ? programsOn(disc).toReversed() : programsOn(disc);
  const plan = first && planLaunch(medium, disc.files.indexOf(first), wishes, held);
  if (plan === undefined) throw new InputError(`${medium.name} holds no BASIC program`);
  return plan;
}

function planDisc(
  { machine }: Medium,
  image: NamedBytes,
  entry: number | undefined,
  wishes: Wishes,
  held: readonly RomImage[],
): LaunchPlan | undefined {
  const disc = readDisc(image);
  const programs = programsOn(disc);
  const file = entry === undefined ? undefined : disc.files[entry];
  const files = file ? [file] : programs.slice(0, 1);
  const { config, note } = configWishedFor(machine, files, wishes, needsOf(disc));
  try {
    const launch = launchFromDisc(config, { image, disc, file }, held);
    const { first } = launch;
    const run = first?.kind === "disc" ? first.file : first?.kind === "tape" ? first.files[0] : undefined;
    const notes = [...(note === undefined ? [] : [note]), ...launch.notes];
    return { launch: { ...launch, notes }, listing: run && listingOf(run, disc, config, image.name) };
  } catch (problem) {
    if (problem instanceof ChoiceNeeded) return undefined;
    const withDrives = fittedWith(config, "disc");
    if (!(problem instanceof MissingRomsError) || withDrives === undefined) throw problem;
    const notes =
      programs.length > 0 ? [`${image.name} needs a drive to boot. Its BASIC runs without one, under Discs.`] : [];
    const booting: Launch = { config: withDrives, media: {}, first: { kind: "boot" }, notes };
    return { launch: withMedium(booting, "disc", image) };
  }
}

/** A Dragon's disc says whose BASIC it holds, where a tape does not. */
function needsOf({ configs: [config] }: Disc): MachineConfig["options"] {
  return config.machine === "dragon" ? { model: modelOf(config) } : config.options;
}

/** A Dragon's or a CoCo's program may have been saved as text. */
function listingOf(file: TapeFile, disc: Disc, config: MachineConfig, source: string): FoundListing | undefined {
  if (!programsOn(disc).includes(file)) return undefined;
  const listing = listFile(file.kind === "basic" ? file : { ...file, data: new Uint8Array() }, config, source);
  return file.kind === "basic"
    ? listing
    : { ...listing, text: `${textOf(file.data).replace(/\r\n?/g, "\n").trim()}\n` };
}

export function listDiscFile(medium: Medium, entry: number): FoundListing | undefined {
  const disc = readDisc(medium);
  const file = disc.files[entry];
  return listingOf(file, disc, configWishedFor(medium.machine, [file], NO_WISHES, needsOf(disc)).config, medium.name);
}

/** One of a disc's files, or else all of them. */
export function tapeOfDisc(medium: Medium, entry: number | undefined, format: string): NamedBytes {
  const disc = readDisc(medium);
  const files = filesForTape(entry === undefined ? disc : { ...disc, files: [disc.files[entry]] });
  return tapeOf(files, medium.machine, format, entry === undefined ? withoutExtension(medium.name) : undefined);
}
