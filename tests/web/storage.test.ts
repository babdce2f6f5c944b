import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { createStore, get, set, setMany } from "idb-keyval";
import { beforeEach, describe, expect, it } from "vitest";
import { InputError } from "../../tapes/common/input-error.ts";
import { Database } from "../../web/storage/database.ts";
import { KINDS } from "../../web/storage/records.ts";
import { isBackup, readBackup, writeBackup } from "../../web/jobs/backup.ts";
import { readBytes, readText } from "../support/outside.ts";

const FIXTURES = `${import.meta.dirname}/fixtures`;
/** What version 1 left in IndexedDB, with bytes as arrays. Every later release must open it. */
const VERSION_1 = JSON.parse(readText(`${FIXTURES}/storage-v1.json`), (_, value) =>
  Array.isArray(value) ? Uint8Array.from(value) : value,
);
const RECORDS = Object.fromEntries(KINDS.map((kind) => [kind, [VERSION_1[`${kind}/a1`] ?? []].flat()])) as never;
const LISTING = VERSION_1["listings/a1"];

const rawStore = () => createStore("typein", "records");

describe("the database", () => {
  beforeEach(() => void (globalThis.indexedDB = new IDBFactory()));

  it("reads what version 1 stored", async () => {
    await setMany(Object.entries(VERSION_1), rawStore());
    const { records, settings } = await (await Database.open()).read();
    expect(records).toEqual(RECORDS);
    expect(settings).toEqual(VERSION_1.settings);
  });

  it("marks a new store with its version, and leaves a later version's alone", async () => {
    await Database.open();
    expect(await get("version", rawStore())).toBe(1);
    await set("version", 2, rawStore());
    await expect(Database.open()).rejects.toThrow("newer Typein");
    expect(await get("version", rawStore())).toBe(2);
  });

  it("passes over a damaged record or setting", async () => {
    const damage = { "listings/b2": { ...LISTING, id: "b2", machine: "oric" }, settings: { theme: 7, crt: true } };
    await setMany(Object.entries({ ...VERSION_1, ...damage }), rawStore());
    const { records, settings } = await (await Database.open()).read();
    expect(records.listings).toEqual([LISTING]);
    expect(settings).toMatchObject({ theme: "auto", crt: true });
  });

  it("lets only the first of two tabs write over a version", async () => {
    const [one, other] = [await Database.open(), await Database.open()];
    await one.write("listings", LISTING);
    const change = (tab: Database, text: string) =>
      tab.write("listings", { ...LISTING, text, updated: LISTING.updated + 1 }, LISTING.updated);
    expect(await Promise.all([change(one, "ONE"), change(other, "OTHER")])).toEqual([true, false]);
    expect((await other.read()).records.listings[0].text).toBe("ONE");
  });
});

describe("a backup", () => {
  const bytes = readBytes(`${FIXTURES}/backup-v1.zip`);
  const read = (bytes: Uint8Array) => readBackup({ name: "mine.zip", bytes });

  it("opens as version 1 wrote it", () => {
    expect(isBackup(bytes)).toBe(true);
    expect(read(bytes)).toEqual(RECORDS);
  });

  it("gives back all that went in, and is told from other zips", () => {
    expect(read(writeBackup(RECORDS))).toEqual(RECORDS);
    expect(isBackup(zipSync({ "game.tap": bytes }, { level: 0 }))).toBe(false);
  });

  it("is refused if a file is missing from it, or it is from a later version", () => {
    const files = unzipSync(bytes);
    const without = Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith("tapes/")));
    expect(() => read(zipSync(without))).toThrow("mine.zip: this backup is damaged (entry 1 of its tapes)");
    expect(() => read(zipSync({ ...files, "typein-backup.json": strToU8('{"version":2}') }))).toThrow("newer Typein");
  });

  it("gives the same records or our own error, however it is damaged", () => {
    const place = fc.nat(bytes.length - 1);
    const survives = (at: number, value: number, end: number, isCut: boolean) => {
      const damaged = bytes.with(at, value).subarray(0, isCut ? end : undefined);
      let records;
      try {
        records = read(damaged);
      } catch (problem) {
        return void expect(problem).toBeInstanceOf(InputError);
      }
      expect(records).toEqual(RECORDS);
    };
    fc.assert(fc.property(place, fc.nat(255), place, fc.boolean(), survives), { seed: 1984, numRuns: 300 });
  });
});
