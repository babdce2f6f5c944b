import { signal } from "@preact/signals";
import { reportErrors } from "../../ui/notices.ts";
import type { HowToOpen } from "./open-now.ts";

export const dragging = signal(false);

/** Files are opened in the order in which they came, so that ROMs are there for the tape that follows them. */
let opening: Promise<void> = Promise.resolve();

export function acceptDrops(): void {
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const onDrop = (event: DragEvent): void => {
    dragging.value = false;
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles([...(event.dataTransfer?.files ?? [])]);
  };
  // It captures the drop, which the editor would otherwise take for text.
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("dragover", (event) => {
    dragging.value = holdsFiles(event);
    if (dragging.value) event.preventDefault();
  });
  addEventListener("dragleave", ({ relatedTarget }) => (dragging.value &&= relatedTarget !== null));
}

export function openFiles(files: readonly File[], how: HowToOpen = {}): Promise<void> {
  if (files.length === 0) return opening;
  return (opening = opening.then(() => reportErrors(async () => (await import("./open-now.ts")).openNow(files, how))));
}
