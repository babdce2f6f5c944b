import { createStore, del, entries, promisifyRequest, update, type UseStore } from "idb-keyval";
import { isRecord, type Kind, type RecordOf, type Records, recordsFrom } from "./records.ts";
import { type Settings, settingsFrom } from "./settings.ts";
import { canUpgrade, latestVersion, type Upgrade, upgrade, UPGRADES } from "./upgrades.ts";

const keyOf = (kind: string, id: string): string => `${kind}/${id}`;

/** Rewrites the store in the transaction that read its version, so an upgrade is made once, and whole or not at all. */
async function upgradeStore(store: IDBObjectStore, steps: readonly Upgrade[]): Promise<void> {
  const stored: unknown = await promisifyRequest(store.get("version"));
  if (stored === latestVersion(steps)) return;
  if (stored === undefined) return void store.put(latestVersion(steps), "version");
  if (!canUpgrade(stored, steps)) throw new Error("a newer Typein has used it, so reload the page to update");

  const [keys, values] = await Promise.all([promisifyRequest(store.getAllKeys()), promisifyRequest(store.getAll())]);
  const old: Record<string, unknown[]> = {};
  keys.forEach((key, at) => {
    const [kind, id] = String(key).split("/");
    if (id !== undefined) (old[kind] ??= []).push(values[at]);
  });
  const { settings, records } = upgrade({ settings: values[keys.indexOf("settings")], records: old }, stored, steps);
  try {
    store.clear();
    store.put(latestVersion(steps), "version");
    if (settings !== undefined) store.put(settings, "settings");
    for (const [kind, list] of Object.entries(records)) {
      for (const record of list) store.put(record, keyOf(kind, Object(record).id));
    }
  } catch (problem) {
    store.transaction.abort();
    throw problem;
  }
  await promisifyRequest(store.transaction);
}

/** What the browser keeps for us. Any method rejects if storage is full or forbidden. */
export class Database {
  private readonly store: UseStore;

  private constructor(store: UseStore) {
    this.store = store;
  }

  /** Upgrades what an earlier release stored. It refuses what a later one did, rather than risk damaging it. */
  static async open(steps = UPGRADES): Promise<Database> {
    const store = createStore("typein", "records");
    await store("readwrite", (objects) => upgradeStore(objects, steps));
    return new Database(store);
  }

  async read(): Promise<{ records: Records; settings: Settings }> {
    const stored = await entries<string, unknown>(this.store);
    const records = recordsFrom((kind) =>
      stored.flatMap(([key, value]) => (isRecord(kind, value) && key === keyOf(kind, value.id) ? [value] : [])),
    );
    return { records, settings: settingsFrom(stored.find(([key]) => key === "settings")?.[1]) };
  }

  /**
   * Writes a record over the version dated `replaces`, or where there is none. False, with nothing written, if
   * another tab got there first.
   */
  async write<K extends Kind>(kind: K, record: RecordOf[K], replaces?: number): Promise<boolean> {
    let written = false;
    const choose = (stored: RecordOf[K] | undefined): RecordOf[K] => {
      // What is stored may be older still, if this tab's last write found no room.
      written = stored === undefined || stored.updated <= (replaces ?? -Infinity);
      return written || stored === undefined ? record : stored;
    };
    await update(keyOf(kind, record.id), choose, this.store);
    return written;
  }

  remove(kind: Kind, id: string): Promise<void> {
    return del(keyOf(kind, id), this.store);
  }

  /** Leaves the other settings as they are stored, since another tab may have changed them. */
  changeSettings(change: Partial<Settings>): Promise<void> {
    return update("settings", (stored: unknown) => ({ ...settingsFrom(stored), ...change }), this.store);
  }
}
