import type { Chord, KeyboardLayout } from "../../../machines/io/keyboard.ts";

/** The parts of a KeyboardEvent that matter here. */
export type HostKey = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "altKey" | "metaKey" | "getModifierState">;

/** Host keys type what is printed on them, or act as the machine's key in the same place. */
export type HostKeyMode = "symbols" | "positions";

/** A character to type, keys to type, or keys to hold down just as long as the host's. */
export type KeyMeaning = { readonly type: string | Chord } | { readonly hold: Chord };

/** These stay with the browser: Tab moves the focus on, and the others reload, fill the screen, zoom and paste. */
function belongsToBrowser({ key, ctrlKey, altKey, metaKey }: HostKey): boolean {
  return metaKey || ["Tab", "F5", "F11"].includes(key) || (ctrlKey && !altKey && /^[-+=0v]$/i.test(key));
}

/** What a host key does on a machine, if anything. It depends on nothing held before, so nothing can go stale. */
export function meaningOf(event: HostKey, layout: KeyboardLayout, mode: HostKeyMode): KeyMeaning | undefined {
  // macOS reports Caps Lock going on and going off, and never the key going down and up, so it is not passed on.
  if (belongsToBrowser(event) || event.code === "CapsLock") return undefined;
  const inPlaceOf = (code: string): string | undefined => layout.keys.find((key) => key.hostCodes.includes(code))?.id;
  const inPlace = inPlaceOf(event.code);
  const editing = layout.editingKeys[event.key];
  const placed = inPlace === undefined ? editing : [inPlace];
  // Where the machine has no key in that place, the host's still types what is on it.
  if (mode === "positions" && placed !== undefined) return { hold: placed };

  if (event.key === "Enter") return { type: "\n" };
  if (event.key === "Backspace") return { type: "\b" };
  // On a German keyboard ^ waits to become an accent, and the browser does not say which dead key it is.
  if (event.key === "Dead" && event.code === "Backquote") return { type: "^" };
  if (editing !== undefined) return { type: editing };
  if ([...event.key].length !== 1) return undefined;
  // Windows reports AltGr as Ctrl and Alt together.
  if (!event.ctrlKey || event.altKey || event.getModifierState("AltGraph")) return { type: event.key };
  const control = inPlaceOf("ControlLeft");
  return control === undefined || inPlace === undefined ? undefined : { type: [control, inPlace] };
}
