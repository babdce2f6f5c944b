// sessionStorage outlives a reload but belongs to one tab, so each tab can come back to its own work.
import * as v from "valibot";

export function rememberInTab(purpose: string, value: unknown): void {
  try {
    sessionStorage.setItem(`typein ${purpose}`, JSON.stringify(value ?? null));
  } catch {
    // Where storage is forbidden there is nothing to come back to.
  }
}

export function recallFromTab<T>(purpose: string, schema: v.GenericSchema<T>): T | undefined {
  try {
    return v.parse(schema, JSON.parse(sessionStorage.getItem(`typein ${purpose}`) ?? "null"));
  } catch {
    return undefined;
  }
}
