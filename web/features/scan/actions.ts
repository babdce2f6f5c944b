// What the first visit loads of scanning. The dialog, the proofreading and the reader each come when they are needed.
import { pageFormatOf, refuseTooManyPages, SIGNATURE_BYTES } from "../../../tapes/listings/scan/formats.ts";
import { discard, records } from "../../storage/persistence.ts";
import { reportErrors } from "../../ui/notices.ts";
import { pageFiles } from "./state.ts";

/** For this long, another tab may still undo the deletion of a listing, and want its pictures. */
const KEPT_UNUSED_MILLISECONDS = 24 * 3600 * 1000;

export function showScanDialog(files: readonly File[] = []): void {
  const all = [...(pageFiles.value ?? []), ...files];
  refuseTooManyPages(all.length);
  pageFiles.value = all;
}

/** Takes the pictures and PDFs among some files, and returns the others. */
export async function takePages(files: readonly File[]): Promise<File[]> {
  const isPage = async (file: File): Promise<boolean> =>
    pageFormatOf(new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer())) !== undefined;
  const verdicts = await Promise.all(files.map((file) => isPage(file).catch(() => false)));
  const pages = files.filter((_, at) => verdicts[at]);
  if (pages.length > 0)
    showScanDialog(pages.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true })));
  return files.filter((_, at) => !verdicts[at]);
}

export function startScanning(): void {
  const onPaste = (event: ClipboardEvent): void => {
    const files = [...(event.clipboardData?.files ?? [])].filter(({ type }) => /^image\/|\/pdf$/.test(type));
    // A word processor offers a picture of the text that was copied, as well as the text.
    const isText =
      /^\s*\d/m.test(event.clipboardData?.getData("text/plain") ?? "") &&
      event.clipboardData?.types.includes("text/html");
    if (files.length === 0 || isText) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    void reportErrors(() => showScanDialog(files));
  };
  addEventListener("paste", onPaste, { capture: true });
  const { scans, listings } = records.value;
  for (const { id, updated } of scans) {
    if (Date.now() - updated > KEPT_UNUSED_MILLISECONDS && !listings.some(({ scan }) => scan === id))
      void discard("scans", id);
  }
}
