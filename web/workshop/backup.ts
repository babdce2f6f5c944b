import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { crc32 } from "../../tapes/common/crc32.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { safeFileName } from "../../tapes/common/safe-name.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { isZip, readZipDirectory } from "../../tapes/archive/zip-directory.ts";
import {
  isRecord,
  type Kind,
  KINDS,
  LAYOUT_VERSION,
  type Records,
  recordsFrom,
  type Stored,
} from "../storage/records.ts";

const INDEX = "typein-backup.json";
const MOST_UNPACKED_BYTES = 1 << 29;
/** The fields that become files of their own, so that any unzipper can get the work out, and their names' endings. */
const FILE_ENDINGS: Readonly<Record<string, string>> = { bytes: "", text: ".bas", thumbnail: ".png" };

/** A zip of files, with an index that holds the records and names those files. */
export function writeBackup(records: Records): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const indexEntry = (kind: Kind, record: Stored, number: number): object => {
    const fields = Object.entries(record).map(([field, value]) => {
      if (!(field in FILE_ENDINGS)) return [field, value];
      const path = `${kind}/${number} ${safeFileName(record.name)}${FILE_ENDINGS[field]}`;
      files[path] = typeof value === "string" ? strToU8(value) : value;
      return [field, path];
    });
    return Object.fromEntries(fields);
  };
  const lists = KINDS.map((kind) => [kind, records[kind].map((record, at) => indexEntry(kind, record, at + 1))]);
  const index = JSON.stringify({ version: LAYOUT_VERSION, ...Object.fromEntries(lists) }, null, 2);
  return zipSync({ [INDEX]: strToU8(index), ...files });
}

/** It looks only at names, so it is quick for any zip. */
export function isBackup(bytes: Uint8Array): boolean {
  try {
    return isZip(bytes) && readZipDirectory(bytes).some(({ path }) => path === INDEX);
  } catch {
    return false;
  }
}

/** Gives all of a backup, or throws. */
export function readBackup({ name, bytes }: NamedBytes): Records {
  const damaged = (where: string): InputError =>
    new InputError(`${name}: this backup is damaged (${where}), so nothing was restored; try an earlier one`);
  const { files, index } = unpackBackup(bytes) ?? {};
  if (files === undefined || index === undefined) throw damaged("it cannot be unzipped");
  if (index.version !== LAYOUT_VERSION) {
    throw new InputError(`${name}: this backup was made by a newer Typein; reload the page to update, then try again`);
  }
  return recordsFrom((kind) => {
    const entries = index[kind] ?? [];
    if (!Array.isArray(entries)) throw damaged(`its list of ${kind}`);
    return entries.map((entry: unknown, at) => {
      const record: Record<string, unknown> = { ...Object(entry) };
      for (const field of Object.keys(FILE_ENDINGS).filter((each) => each in record)) {
        const file: unknown = files[String(record[field])];
        record[field] = field === "text" && file instanceof Uint8Array ? strFromU8(file) : file;
      }
      if (!isRecord(kind, record)) throw damaged(`entry ${at + 1} of its ${kind}`);
      return record;
    });
  });
}

function unpackBackup(
  bytes: Uint8Array,
): { files: Record<string, Uint8Array>; index: Record<string, unknown> } | undefined {
  try {
    const entries = readZipDirectory(bytes);
    if (entries.reduce((total, { size }) => total + size, 0) > MOST_UNPACKED_BYTES) return undefined;
    const files = unzipSync(bytes);
    if (entries.some(({ path, crc }) => crc32(files[path]) !== crc)) return undefined;
    return { files, index: Object(JSON.parse(strFromU8(files[INDEX]))) };
  } catch {
    return undefined;
  }
}
