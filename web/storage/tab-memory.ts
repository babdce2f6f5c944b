import { newestFirst, type Stored } from "./records.ts";

// sessionStorage outlives a reload but belongs to one tab, so each tab can come back to its own work.

export function rememberInTab(purpose: string, id: string): void {
  try {
    sessionStorage.setItem(`typein ${purpose}`, id);
  } catch {
    // Where storage is forbidden there is nothing to come back to.
  }
}

/** The record that this tab last used for `purpose`, or else the newest. */
export function lastUsed<T extends Stored>(purpose: string, records: readonly T[]): T | undefined {
  const own = records.find(({ id }) => id === sessionStorage.getItem(`typein ${purpose}`));
  return own ?? newestFirst(records)[0];
}
