import { type SortedFile, sortFiles, whyUnusable } from "../../machines/open-files.ts";
import { readSnapshot } from "../../machines/snapshots/files.ts";
import { restoreSnapshot, romsForSnapshot, type Snapshot } from "../../machines/snapshots/snapshot.ts";
import { MissingRomsError, missingRoms } from "../../roms-loader/choose.ts";
import { romsOnTape } from "../../roms-loader/from-real-machine.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { isArchive, unpack } from "../../tapes/archive/archive.ts";
import { readCartridge } from "../../tapes/cartridges/cartridge.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../tapes/cassette/write-tape.ts";
import { textOf } from "../../tapes/common/bytes.ts";
import { modelOf, nameOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { LIMITS, megabytes } from "../../tapes/common/limits.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { BARE_FILE } from "../../tapes/discs/bare-file.ts";
import { readDisc } from "../../tapes/discs/read-disc.ts";
import { isSidewaysRom } from "../../tapes/identify/foreign-files.ts";
import { decodeText, isListing, likelyMachines, tidyListing } from "../../tapes/listings/read-listing.ts";
import { importBook, isBook } from "../../tapes/programs/book/import-book.ts";
import { DRAWING_SECONDS, thumbnailOf } from "../player/worker/screenshots.ts";
import { isBackup, readBackup } from "./backup.ts";
import { fileName, withoutExtension } from "./file-names.ts";
import type { Opened } from "./types.ts";

interface Context {
  /** The machine in front, which is preferred where a file does not settle the matter. */
  readonly machine: MachineId;
  /** A tape or a listing is taken to be for `machine`, whatever it seems. */
  readonly insist: boolean;
  readonly images: readonly RomImage[];
  readonly onProgress: (fraction: number) => void;
}

/** A larger tape is a sound recording, and is kept as its pulses. */
const LARGEST_KEPT_TAPE = 2 ** 21;

function refusal(problem: unknown): Opened & { kind: "refused" } {
  if (problem instanceof InputError) return { kind: "refused", message: problem.message };
  throw problem;
}

/** Says what each of the user's files is. One bad file does not spoil the others. */
export async function identifyFiles(
  files: readonly File[],
  context: Omit<Context, "onProgress">,
  onProgress: Context["onProgress"] = () => {},
): Promise<Opened[]> {
  const opened: Opened[] = [];
  const loose: NamedBytes[] = [];
  const packed: NamedBytes[] = [];
  for (const file of files) {
    try {
      const named = await read(file);
      if (isBackup(named.bytes)) opened.push({ kind: "backup", records: readBackup(named) });
      else (isArchive(named.bytes) ? packed : loose).push(...unpack(named));
    } catch (problem) {
      opened.push(refusal(problem));
    }
  }

  const { roms, files: sorted } = sortFiles([...loose, ...packed]);
  if (roms.length > 0) opened.push({ kind: "roms", images: roms });
  const leftOvers: Opened[] = [];
  for (const file of sorted) {
    const known = { ...context, onProgress, images: [...context.images, ...roms] };
    if (file.kind === "tape") {
      opened.push(...openTape(file, known));
      continue;
    }
    const seen = await identify(file, known).catch(refusal);
    // Among firmware, a ROM that we do not know is as likely to be more firmware.
    const found = seen.kind === "sideways" && roms.length > 0 ? { ...seen, kind: "unknown-rom" as const } : seen;
    const isMedium = /snapshot|disc|cartridge/.test(file.kind);
    const isUseless = found.kind === "unknown-rom" || (found.kind === "refused" && !isMedium);
    (isUseless && packed.some(({ bytes }) => bytes === file.bytes) ? leftOvers : opened).push(found);
  }
  // An archive's README and the like matter only if there was nothing else in it.
  if (opened.length > 0) return opened;
  return leftOvers.length > 0 ? leftOvers : [{ kind: "refused", message: `${files[0].name} has nothing in it` }];
}

async function read(file: File): Promise<NamedBytes> {
  const { name, size } = file;
  if (size > LIMITS.recordingBytes) {
    throw new InputError(`${name} is larger than ${megabytes(LIMITS.recordingBytes)}; split it into parts`);
  }
  try {
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new InputError(`${name} could not be read; if it is a folder, open the files in it or a zip of it`);
  }
}

async function identify(file: SortedFile, context: Context): Promise<Opened> {
  const { name, bytes, kind } = file;
  if (kind === "snapshot") {
    const snapshot = readSnapshot(file);
    const thumbnail = await thumbnailFor(name, snapshot, context.images);
    return {
      kind,
      contents: {
        name: withoutExtension(name),
        machine: snapshot.machine,
        options: snapshot.options,
        bytes,
        thumbnail,
      },
      notes:
        modelOf(snapshot) === modelOf(snapshot.machine) ? [] : [`${name} is a snapshot of the ${nameOf(snapshot)}.`],
    };
  }
  if (kind === "cartridge") {
    readCartridge(file);
    return { kind, contents: { name, bytes, kind, machine: "vic20" }, notes: [] };
  }
  if (isSidewaysRom(bytes)) return { kind: isFirmware(bytes) ? "unknown-rom" : "sideways", file: { name, bytes } };
  if (kind === "disc") return openDisc(file, context);
  if (kind === "unknown-rom") return { kind, file: { name, bytes } };
  if (kind !== "text") throw new InputError(whyUnusable(file));
  // A magazine page with one listing in its prose is read as a book is. With no listing in it, that throws.
  if (isBook(bytes) || !isListing(bytes)) {
    importBook(file);
    return { kind: "book", contents: { name, bytes } };
  }
  const machine = context.insist ? context.machine : among(likelyMachines(decodeText(bytes)), context.machine);
  const { text, notes } = tidyListing(file, machine);
  return {
    kind: "listing",
    contents: { name: withoutExtension(name), machine, text },
    notes: notes.map((note) => `${name}: ${note}`),
  };
}

function among(likely: readonly MachineId[], inFront: MachineId): MachineId {
  return likely.includes(inFront) ? inFront : (likely[0] ?? inFront);
}

/** A sideways ROM's title follows its first nine bytes. */
function isFirmware(rom: Uint8Array): boolean {
  return /^[^\0]*(BASIC|DFS)/.test(textOf(rom.subarray(9, rom[7])));
}

/** One file from a disc becomes a tape, which is how a machine with no drive has to have it. */
function openDisc(file: SortedFile, { machine: inFront, insist, images }: Context): Opened {
  const { name, bytes } = file;
  const { format, configs, files, warnings: notes } = readDisc(file);
  const own = configs.find(({ machine }) => machine === inFront);
  // Only the likeliest machine may have a drive for it.
  const prefersOwn = insist || format === BARE_FILE || missingRoms(images, configs[0].machine).length > 0;
  const { machine, options } = (prefersOwn && own) || configs[0];
  if (format !== BARE_FILE) return { kind: "disc", contents: { name, bytes, kind: "disc", machine }, notes };
  const tape = { name: fileName(files[0].name, tapeFormatsFor(machine)[0]), bytes: writeFiles(files, machine) };
  return { kind: "tape", contents: { ...tape, machine, ...("model" in options && { options }) }, notes };
}

/** A recording of a machine's ROMs gives those, and is a tape as well only if it has a program. */
function openTape({ name, bytes }: NamedBytes, { machine: inFront, insist, onProgress }: Context): Opened[] {
  try {
    const { tape, files, machines, warnings } = readTape(
      { name, bytes },
      { machine: insist ? inFront : undefined, onProgress },
    );
    const images = romsOnTape(files);
    const roms: Opened[] = images.length > 0 ? [{ kind: "roms", images }] : [];
    if (roms.length > 0 && !files.some(({ kind }) => kind === "basic"))
      return warnings.length > 0 ? [...roms, { kind: "refused", message: warnings.join("\n") }] : roms;
    const machine = insist ? inFront : among(machines, inFront);
    const isLarge = bytes.length > LARGEST_KEPT_TAPE;
    const kept = isLarge
      ? { name: `${withoutExtension(name)}.csw`, bytes: writeTape(tape, machine, "csw") }
      : { name, bytes };
    return [...roms, { kind: "tape", contents: { ...kept, machine }, notes: warnings }];
  } catch (problem) {
    const refused = refusal(problem);
    return insist || bytes.length > LARGEST_KEPT_TAPE || !loadsOn(inFront, { name, bytes })
      ? [refused]
      : [{ ...refused, tape: { name, bytes } }];
  }
}

function loadsOn(machine: MachineId, file: NamedBytes): boolean {
  try {
    return readTape(file, { machine }).files.length > 0;
  } catch {
    return false;
  }
}

/** Trying the snapshot also shows whether it is sound. Without its ROMs it is kept for later, with no picture. */
async function thumbnailFor(name: string, snapshot: Snapshot, images: readonly RomImage[]): Promise<Uint8Array> {
  try {
    const roms = romsForSnapshot(snapshot, images);
    const operator = withFileName(name, () => restoreSnapshot(snapshot, roms));
    operator.advance(DRAWING_SECONDS);
    return await thumbnailOf(operator.machine.display);
  } catch (problem) {
    if (problem instanceof MissingRomsError) return new Uint8Array();
    throw problem;
  }
}
