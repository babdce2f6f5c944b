import { notify } from "./notices.ts";

export const FILE_INPUT = "open-files";
const DOWNLOAD_MILLISECONDS = 60_000;

export function pickFiles(): void {
  document.getElementById(FILE_INPUT)?.click();
}

export function download(name: string, contents: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** Copies a field's text. Plain HTTP has no clipboard, so there the text is left selected. */
export async function copyField(field: HTMLInputElement | HTMLTextAreaElement | null): Promise<void> {
  field?.select();
  try {
    await navigator.clipboard.writeText(field?.value ?? "");
    notify("Copied.");
  } catch {
    notify("The text is selected: copy it with your browser's Copy command.");
  }
}
