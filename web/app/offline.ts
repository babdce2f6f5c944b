import { notify } from "../ui/notices.ts";

/** The service worker fetches the whole site, so it waits until the first screen is up. */
const DELAY_MILLISECONDS = 2000;

export function workOffline(): void {
  if (!isSecureContext) {
    return notify("This page came over plain HTTP, where browsers allow no sound and no offline use. All else works.");
  }
  if (!("serviceWorker" in navigator) || import.meta.env.DEV) return;
  // It is refused where storage is forbidden, and the page has said so already.
  setTimeout(() => navigator.serviceWorker.register("./sw.js").catch(() => {}), DELAY_MILLISECONDS);
}
