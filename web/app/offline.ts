import { notify, showNotice } from "../ui/notices.ts";

/** The service worker fetches the whole site, so it waits until the first screen is up. */
const DELAY_MILLISECONDS = 2000;
const RELEASE_WAITING =
  "A new release of Typein is waiting. It takes over once you have closed all of its tabs, and your work is kept.";

export function workOffline(): void {
  if (!isSecureContext) {
    return notify("This page came over plain HTTP, where browsers allow no sound and no offline use. All else works.");
  }
  if (!("serviceWorker" in navigator) || import.meta.env.DEV) return;
  // It is refused where storage is forbidden, and the page has said so already.
  setTimeout(
    () =>
      navigator.serviceWorker
        .register("./sw.js")
        .then(watchForRelease)
        .catch(() => {}),
    DELAY_MILLISECONDS,
  );
}

function watchForRelease(registration: ServiceWorkerRegistration): void {
  const sayIfWaiting = (): void => {
    const isWaiting = registration.waiting !== null && registration.active !== null;
    if (isWaiting) showNotice({ message: RELEASE_WAITING, isProblem: false, offers: [] });
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", sayIfWaiting);
  registration.addEventListener("updatefound", follow);
  follow();
  sayIfWaiting();
  // A browser looks for a release only when a page is loaded, and a tab may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
