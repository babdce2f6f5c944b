import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../tapes/cassette/write-tape.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { collectionTapes } from "../../tapes/programs/collection-tapes.ts";
import type { BookRecord, TapeRecord } from "../storage/records.ts";
import { collectionOf, titleOf } from "./collections.ts";
import { fileName, withoutExtension } from "./file-names.ts";

export { tapeFormatsFor };

export function tapeOf(file: TapeFile, machine: MachineId, format = tapeFormatsFor(machine)[0]): NamedBytes {
  return { name: fileName(file.name, format), bytes: writeFiles([file], machine, format) };
}

export function convert(record: TapeRecord, format: string): NamedBytes {
  const { name, machine } = record;
  if (name.toLowerCase().endsWith(`.${format}`)) return record;
  return {
    name: fileName(withoutExtension(name), format),
    bytes: writeTape(readTape(record, { machine }).tape, machine, format),
  };
}

export async function tapesOf(
  book: BookRecord | undefined,
  machine: MachineId,
  form: "zip" | "longTape",
): Promise<NamedBytes> {
  const title = book ? await titleOf(book) : "typein";
  const name = fileName(`${title}-${machine}`, form === "zip" ? "zip" : tapeFormatsFor(machine)[0]);
  return { name, bytes: collectionTapes(await collectionOf(book), machine)[form] };
}

/** One of a tape's BASIC programs: the first, unless `entry` says which file. */
export function listTape(record: TapeRecord, entry?: number): { name: string; text: string } | undefined {
  const { files } = readTape(record, { machine: record.machine });
  const file = files.find(({ kind }, at) => kind === "basic" && at === (entry ?? at));
  if (file === undefined) return undefined;
  const text = DIALECTS[record.machine].list(file.data.subarray(0, file.programLength));
  return { name: printable(file.name).trim() || withoutExtension(record.name), text };
}
