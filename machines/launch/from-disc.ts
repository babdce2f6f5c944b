import { missingRoms, MissingRomsError } from "../../roms-loader/choose.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { describeSocket, socketsFor } from "../../roms-loader/sockets.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { configOf, type Target } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { DFS } from "../../tapes/discs/dfs.ts";
import type { Disc } from "../../tapes/discs/disc.ts";
import { programsOn } from "../../tapes/discs/read-disc.ts";
import { type Launch, launchFromTape } from "./launch.ts";
import { fittedWith, withMedium } from "./slots.ts";

export interface DiscChoice {
  readonly image: NamedBytes;
  readonly disc: Disc;
  /** Without it the disc boots, or else its only program runs. */
  readonly file?: TapeFile;
}

/** There is more than one thing on a disc to run, or nothing. */
export class ChoiceNeeded extends InputError {
  override name = "ChoiceNeeded";
}

/** Uses a drive where the machine can have one and the user holds its ROM. Otherwise one file goes by tape. */
export function launchFromDisc(target: Target, { image, disc, file }: DiscChoice, held: readonly RomImage[]): Launch {
  const withDrives = disc.format === DFS ? fittedWith(target, "disc") : undefined;
  const usualRoles = socketsFor(configOf(target).machine).map(({ role }) => role);
  const lacking = withDrives ? missingRoms(held, withDrives).filter(({ role }) => !usualRoles.includes(role)) : [];
  const programs = disc.files.length === 1 ? disc.files : programsOn(disc);
  const chosen = file ?? (programs.length === 1 ? programs[0] : undefined);

  if (withDrives !== undefined && lacking.length === 0) {
    const launch = withMedium({ config: withDrives, media: {}, notes: [] }, "disc", image);
    if (disc.boots && file === undefined) return { ...launch, first: { kind: "boot" } };
    if (chosen !== undefined) return { ...launch, first: { kind: "disc", file: chosen } };
    if (programs.length === 0) return { ...launch, notes: [`${image.name} does not boot, and holds no BASIC program`] };
  }
  const needed = lacking.map(describeSocket).join("; ");
  if (chosen !== undefined) {
    const launch = launchFromTape(target, [chosen]);
    const why = `"${chosen.name}" is loaded from tape, without the rest of the disc. A drive needs: ${needed}`;
    return lacking.length > 0 ? { ...launch, notes: [why, ...launch.notes] } : launch;
  }
  if (disc.boots && lacking.length > 0) throw new MissingRomsError(`to boot ${image.name}, a drive needs: ${needed}`);
  throw new ChoiceNeeded(`${image.name} holds ${programs.length === 0 ? "no BASIC program" : "several programs"}`);
}
