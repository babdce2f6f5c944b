import { safeFileName } from "../../tapes/common/safe-name.ts";

export function withoutExtension(name: string): string {
  return name.replace(/(?<=.)\.\w{1,6}(\.gz)?$/, "");
}

export function fileName(name: string, extension: string): string {
  return `${safeFileName(withoutExtension(name))}.${extension}`;
}
