import { safeFileName } from "../../tapes/common/safe-name.ts";

/** For the name of a file. Digits alone, as in "Level 1.5", are no extension. */
export function withoutExtension(name: string): string {
  return name.replace(/(?<=.)\.(?!\d+$)\w{1,6}(\.gz)?$/, "");
}

export function fileName(title: string, extension: string): string {
  return `${safeFileName(title)}.${extension}`;
}
