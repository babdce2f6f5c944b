import { strFromU8, strToU8, zipSync } from "fflate";
import * as v from "valibot";
import { unzip } from "../../tapes/archive/archive.ts";
import { isZip, readZipDirectory } from "../../tapes/archive/zip-directory.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { safeFileName } from "../../tapes/common/safe-name.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { isRecord, type Kind, KINDS, type Records, recordsFrom, type Stored } from "../storage/records.ts";
import { canUpgrade, latestVersion, upgrade, UPGRADES } from "../storage/upgrades.ts";

const INDEX = "typein-backup.json";
const INDEX_SCHEMA = v.objectWithRest({ version: v.number() }, v.array(v.record(v.string(), v.unknown())));
const MOST_UNPACKED_BYTES = 1 << 29;
/** The fields that become files of their own, so that any unzipper can get the work out, and their names' endings. */
const FILE_ENDINGS: Readonly<Record<string, string>> = { bytes: "", text: ".bas", thumbnail: ".png" };

/** A zip of files, with an index that holds the records and names those files. */
export function writeBackup(records: Records): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const indexEntry = (kind: Kind, record: Stored, number: number): object => {
    const fields = Object.entries<unknown>(record).map(([field, value]) => {
      if (!(field in FILE_ENDINGS)) return [field, value];
      const path = `${kind}/${number} ${safeFileName(record.name)}${FILE_ENDINGS[field]}`;
      files[path] = typeof value === "string" ? strToU8(value) : (value as Uint8Array);
      return [field, path];
    });
    return Object.fromEntries(fields);
  };
  const lists = KINDS.map((kind) => [kind, records[kind].map((record, at) => indexEntry(kind, record, at + 1))]);
  const index = JSON.stringify({ version: latestVersion(), ...Object.fromEntries(lists) }, null, 2);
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

/** Gives all of a backup, upgraded if an earlier release made it, or throws. */
export function readBackup(backup: NamedBytes, steps = UPGRADES): Records {
  const damaged = (where: string): InputError =>
    new InputError(`${backup.name}: this backup is damaged (${where}), so nothing was restored; try an earlier one`);
  const { files, index } = unpackBackup(backup) ?? {};
  if (files === undefined) throw damaged("it cannot be unzipped");
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(latestVersion(steps))) }), index)) {
    throw new InputError(
      `${backup.name}: this backup was made by a newer Typein; reload the page to update, then try again`,
    );
  }
  if (!v.is(INDEX_SCHEMA, index) || !canUpgrade(index.version, steps)) throw damaged("its index");

  const withFiles = (entry: Record<string, unknown>): unknown => {
    const fields = Object.entries(entry).map(([field, value]) => {
      const file = field in FILE_ENDINGS ? files.get(String(value)) : value;
      return [field, field === "text" && file instanceof Uint8Array ? strFromU8(file) : file];
    });
    return Object.fromEntries(fields);
  };
  const { version, ...lists } = index;
  const stored = Object.fromEntries(Object.entries(lists).map(([kind, entries]) => [kind, entries.map(withFiles)]));
  const { records } = upgrade({ records: stored }, version, steps);
  return recordsFrom((kind) =>
    (records[kind] ?? []).map((record, at) => {
      if (!isRecord(kind, record)) throw damaged(`entry ${at + 1} of its ${kind}`);
      return record;
    }),
  );
}

function unpackBackup(backup: NamedBytes): { files: Map<string, Uint8Array>; index: unknown } | undefined {
  try {
    const files = new Map(unzip(backup, MOST_UNPACKED_BYTES).map(({ name, bytes }) => [name, bytes]));
    return { files, index: JSON.parse(new TextDecoder().decode(files.get(INDEX))) };
  } catch {
    return undefined;
  }
}
