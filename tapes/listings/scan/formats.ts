// What the reader takes. The page asks this before it loads the reader, so it stays small.
import { InputError } from "../../common/input-error.ts";
import { megabytes } from "../../common/limits.ts";

export const SCAN_LIMITS = { pixels: 120_000_000, pages: 40, fileBytes: 500 * 2 ** 20 } as const;

export type PageFormat = "png" | "jpeg" | "pdf";

/** Enough of a file's start for `pageFormatOf`. */
export const SIGNATURE_BYTES = 5;

export function pageFormatOf(bytes: Uint8Array): PageFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  if (start.startsWith("\x89PNG")) return "png";
  if (start.startsWith("\xff\xd8\xff")) return "jpeg";
  return start === "%PDF-" ? "pdf" : undefined;
}

/** Reads "5-7" or "3,5-7". */
export function parsePages(text: string): number[] {
  const ranges = text.split(",").map((part) => {
    const [, first, last = first] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(part) ?? [];
    if (!(Number(first) >= 1 && Number(last) >= Number(first)))
      throw new InputError("Give pages as 5, or 5-7, or 3,5-7.");
    return { first: Number(first), length: Number(last) - Number(first) + 1 };
  });
  refuseTooManyPages(ranges.reduce((total, { length }) => total + length, 0));
  return [...new Set(ranges.flatMap(({ first, length }) => Array.from({ length }, (_, index) => first + index)))];
}

export function refuseLargeFile(name: string, bytes: number): void {
  if (bytes <= SCAN_LIMITS.fileBytes) return;
  throw new InputError(
    `${name} is larger than ${megabytes(SCAN_LIMITS.fileBytes)}; save the listing's pages by themselves`,
  );
}

export function refuseTooManyPages(count: number): void {
  if (count <= SCAN_LIMITS.pages) return;
  throw new InputError(
    `${count} pages are more than the ${SCAN_LIMITS.pages} that can be read at once; choose the listing's pages`,
  );
}
