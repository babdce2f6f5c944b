import { computed, effect, signal } from "@preact/signals";
import { changeSettings, records, settings, storageProblem } from "../../storage/persistence.ts";
import { notify } from "../../ui/notices.ts";

export const MAY_BE_CLEARED =
  "This browser has not agreed to keep your work for good: Safari, for one, clears a site after seven days without a visit.";

/** Undefined until the browser has been asked. */
export const isPersistent = signal<boolean | undefined>(undefined);

/** Trying the library's programs leaves nothing that would be missed. */
const hasWork = computed(() => {
  const { sessions, ...others } = records.value;
  return sessions.some(({ typed }) => typed !== undefined) || Object.values(others).some((list) => list.length > 0);
});

/** Firefox asks the user, so this waits until there is something to keep. */
export function keepStoragePersistent(): void {
  effect(() => {
    if (hasWork.value && isPersistent.peek() === undefined) void askBrowser();
  });
}

async function askBrowser(): Promise<void> {
  // Plain HTTP has no StorageManager.
  isPersistent.value = (await navigator.storage?.persist().catch(() => false)) ?? false;
  if (isPersistent.value || storageProblem.value !== undefined || settings.value.knowsOfClearing) return;
  changeSettings({ knowsOfClearing: true });
  notify(`${MAY_BE_CLEARED} Options has a backup.`);
}
