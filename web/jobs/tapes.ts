import { zipSync } from "fflate";
import type { ChosenConfig } from "../../machines/launch/choose-config.ts";
import { configWishedFor, type Wishes } from "../../machines/launch/wishes.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { checkHoldsAll } from "../../tapes/cassette/formats/other-data.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../tapes/cassette/write-tape.ts";
import { familyOf, type MachineConfig, type Target } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { DISC_EXTENSIONS, writeDisc } from "../../tapes/discs/disc-files.ts";
import { collectionDiscs, collectionTapes } from "../../tapes/programs/collection-tapes.ts";
import type { BookRecord, Contents, TapeRecord } from "../storage/records.ts";
import { collectionOf, titleOf } from "./collections.ts";
import { fileName, withoutExtension } from "./file-names.ts";
import type { CollectionForm, FoundListing } from "./types.ts";

/** The usual one first. Acorn files may also go on a disc. */
export function formatsFor(machine: MachineId): string[] {
  return [...tapeFormatsFor(machine), ...(machine === "bbc" || machine === "electron" ? DISC_EXTENSIONS : [])];
}

export function tapeOf(
  files: readonly TapeFile[],
  target: Target,
  format = tapeFormatsFor(familyOf(target))[0],
  title = files[0].name,
): NamedBytes {
  const isDisc = DISC_EXTENSIONS.includes(format);
  const bytes = isDisc ? writeDisc(files, familyOf(target), format) : writeFiles(files, target, format);
  return { name: fileName(title, format), bytes };
}

export function convert(record: TapeRecord, format: string): NamedBytes {
  const { machine } = record;
  if (record.name.toLowerCase().endsWith(`.${format}`)) return record;
  const name = fileName(withoutExtension(record.name), format);
  const { tape, files } = readTape(record, { machine });
  if (!DISC_EXTENSIONS.includes(format)) return { name, bytes: writeTape(tape, machine, format) };
  const damage = files.flatMap((file) => file.damage).at(0);
  if (damage !== undefined) throw new InputError(`Only whole files can go on a disc, and ${damage}.`);
  checkHoldsAll(tape, { extension: format, spans: files, better: "a tape" });
  return { name, bytes: writeDisc(files, machine, format) };
}

export async function mediaOfCollection(
  book: BookRecord | undefined,
  target: Target,
  form: CollectionForm,
): Promise<NamedBytes> {
  const [collection, machine] = [await collectionOf(book), familyOf(target)];
  const title = `${book ? await titleOf(book) : "typein"}-${machine}`;
  if (form !== "discs") {
    const name = fileName(title, form === "zip" ? "zip" : tapeFormatsFor(machine)[0]);
    return { name, bytes: collectionTapes(collection, target)[form] };
  }
  for (const format of DISC_EXTENSIONS) {
    const discs = collectionDiscs(collection, machine, format);
    if (discs.length === 1) return { name: fileName(title, format), bytes: discs[0] };
  }
  const discs = collectionDiscs(collection, machine, "ssd").map((disc, at) => [`${at + 1}.ssd`, disc]);
  return { name: fileName(`${title}-discs`, "zip"), bytes: zipSync(Object.fromEntries(discs)) };
}

/** The machine on which to load a tape, from one of its files on. */
export function configForTape(record: Contents<TapeRecord>, entry: number, wishes: Wishes): ChosenConfig {
  const { machine, options } = record;
  return configWishedFor(machine, readTape(record, { machine }).files.slice(entry), wishes, options);
}

/** One of a tape's BASIC programs: the first, unless `entry` says which file. */
export function listTape(record: TapeRecord, wishes: Wishes, entry?: number): FoundListing | undefined {
  const { machine, options } = record;
  const { files } = readTape(record, { machine });
  const file = files.find(({ kind }, at) => kind === "basic" && at === (entry ?? at));
  return file && listFile(file, configWishedFor(machine, [file], wishes, options).config, record.name);
}

/** `source` names the tape or the disc. */
export function listFile({ name, data, programLength }: TapeFile, config: MachineConfig, source: string): FoundListing {
  const text = dialectFor(config).list(data.subarray(0, programLength));
  return { name: printable(name).trim() || withoutExtension(source), machine: config.machine, text };
}
