/** What some release stored, in the database or in a backup. It has not been validated. */
export interface StoredData {
  /** A backup has none. */
  readonly settings?: unknown;
  /** By kind. */
  readonly records: Readonly<Record<string, readonly unknown[]>>;
}

/** A pure step from one version to the next. A record that it cannot understand, it passes on as it is. */
export type Upgrade = (data: StoredData) => StoredData;

/** The first step takes version 1 to version 2. A new kind of record or a new optional field needs no step. */
export const UPGRADES: readonly Upgrade[] = [];

export function latestVersion(steps = UPGRADES): number {
  return steps.length + 1;
}

export function canUpgrade(version: unknown, steps = UPGRADES): version is number {
  return Number.isInteger(version) && Number(version) >= 1 && Number(version) <= latestVersion(steps);
}

export function upgrade(data: StoredData, version: number, steps = UPGRADES): StoredData {
  return steps.slice(version - 1).reduce((older, step) => step(older), data);
}
