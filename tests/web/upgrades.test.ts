import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { createStore, entries, setMany } from "idb-keyval";
import { beforeEach, describe, expect, it } from "vitest";
import { readBackup } from "../../web/jobs/backup.ts";
import { readFragment } from "../../web/jobs/share-link.ts";
import { Database } from "../../web/storage/database.ts";
import type { Upgrade } from "../../web/storage/upgrades.ts";
import { BACKUP, DATABASE, LINKS } from "./release-1.ts";

const RELEASED_KINDS = ["roms", "listings", "tapes", "snapshots", "sessions", "books"];
const backup = { name: "mine.zip", bytes: BACKUP };
const rawStore = () => createStore("typein", "records");
const stored = async () => Object.fromEntries(await entries(rawStore()));
const byKey = (records: object) =>
  Object.fromEntries(Object.entries(records).flatMap(([kind, list]) => list.map((one) => [`${kind}/${one.id}`, one])));
const { version, settings, ...RECORDS } = DATABASE;

beforeEach(async () => {
  globalThis.indexedDB = new IDBFactory();
  await setMany(Object.entries(DATABASE), rawStore());
});

describe("what the first release left", () => {
  it("opens whole from its database", async () => {
    const read = await (await Database.open()).read();
    expect(version).toBe(1);
    expect(byKey(read.records)).toEqual(RECORDS);
    expect(read.settings).toMatchObject(settings);
    for (const kind of RELEASED_KINDS) expect(read.records[kind]).not.toEqual([]);
  });

  it("opens whole from its backup", () => {
    expect(byKey(readBackup(backup))).toEqual(RECORDS);
  });

  it.each(LINKS.listings)("opens from its link to a listing for the $machine", ({ address, ...listing }) => {
    expect(readFragment(address.slice(1))).toEqual(listing);
  });
});

describe("a chain of upgrades", () => {
  const renaming =
    (suffix: string): Upgrade =>
    ({ settings, records }) => ({
      settings: { ...Object(settings), theme: "light" },
      records: { ...records, tapes: records.tapes.map((tape) => ({ ...tape, name: tape.name + suffix })) },
    });
  const steps = [renaming(" 2"), renaming(" 3")];

  it("is applied to the database in order and once, though two tabs open it together", async () => {
    const [one] = await Promise.all([Database.open(steps), Database.open(steps)]);
    const { records, settings } = await one.read();
    expect([records.tapes[0].name, settings.theme]).toEqual(["KEEPER.tap 2 3", "light"]);
    expect(Object.keys(await stored())).toEqual(Object.keys(DATABASE));
    expect((await stored()).version).toBe(3);
  });

  it("begins at the version that was stored", async () => {
    await Database.open(steps.slice(0, 1));
    expect((await (await Database.open(steps)).read()).records.tapes[0].name).toBe("KEEPER.tap 2 3");
  });

  it("leaves the database as it was if a step fails, or gives what cannot be stored", async () => {
    const failing: Upgrade = () => {
      throw new Error("no good");
    };
    await expect(Database.open([steps[0], failing])).rejects.toThrow("no good");
    await expect(Database.open([(data) => ({ ...data, settings: () => {} })])).rejects.toThrow();
    expect(await stored()).toEqual(DATABASE);
  });

  it("is applied to a backup before it is validated", () => {
    expect(readBackup(backup, steps).tapes[0].name).toBe("KEEPER.tap 2 3");
    const spoiling: Upgrade = ({ records }) => ({ records: { ...records, tapes: [{}] } });
    expect(() => readBackup(backup, [spoiling])).toThrow("entry 1 of its tapes");
  });
});
