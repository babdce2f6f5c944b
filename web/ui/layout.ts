import { effect, signal } from "@preact/signals";
import { settings } from "../storage/persistence.ts";
import { dialog } from "./dialogs.ts";

/** The element that has the focus while the host's keys go to the machine. */
export const MACHINE_ELEMENT = "machine";
/** app/layout.css changes at the same width. */
const NARROW = "(max-width: 959px)";

export type Tab = "machine" | "library" | "listing" | "tape" | "discs";

/** Where the panel and the keyboard do not fit side by side, the machine has a tab of its own. */
export const narrow = signal(false);
export const tab = signal<Tab>("library");

export const hasTouch = signal(false);
/** The stage fills the window, and the window the screen if the browser allows. An iPhone does not. */
export const fullScreen = signal(false);

export function followWindow(): void {
  const touch = matchMedia("(pointer: coarse)");
  touch.onchange = () => (hasTouch.value = touch.matches);
  hasTouch.value = touch.matches;
  document.addEventListener("fullscreenchange", () => (fullScreen.value = document.fullscreenElement !== null));
  effect(() => void document.body.classList.toggle("full-screen", fullScreen.value));
  const query = matchMedia(NARROW);
  query.onchange = () => {
    narrow.value = query.matches;
    if (!query.matches && tab.value === "machine") tab.value = "library";
  };
  narrow.value = query.matches;
  if (query.matches) tab.value = "machine";
  effect(() => void (document.documentElement.dataset.theme = settings.value.theme));
}

export function showTab(name: Tab): void {
  tab.value = name;
}

export function focusMachine(): void {
  document.getElementById(MACHINE_ELEMENT)?.focus({ preventScroll: true });
}

/** Brings the machine into view, with `panel` beside it if there is room, and gives it the keys. */
export function showMachine(panel = tab.value): void {
  tab.value = narrow.value ? "machine" : panel;
  dialog.value = undefined;
  // It cannot take the focus until it has been drawn and any dialog has closed.
  setTimeout(focusMachine);
}

export async function toggleFullScreen(): Promise<void> {
  fullScreen.value = !fullScreen.value;
  if (!fullScreen.value) return document.fullscreenElement ? document.exitFullscreen() : undefined;
  showMachine();
  if (document.fullscreenEnabled) await document.documentElement.requestFullscreen();
}
