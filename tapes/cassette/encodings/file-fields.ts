import { textOf } from "../../common/bytes.ts";
import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/safe-name.ts";
import type { TapeFile } from "./encoding.ts";

/** A name as a header holds it: plain ASCII, and no longer than the ROM allows. */
export function nameForHeader(name: string, length: number): string {
  return name.replace(/[^ -~]/gu, "?").slice(0, length);
}

export function nameFromHeader(bytes: Uint8Array): string {
  return printable(textOf(bytes).replace(/[\0 \xa0]+$/, ""));
}

/** How messages refer to a file. */
export function quoted(name: string): string {
  return name === "" ? "the unnamed file" : `"${name}"`;
}

/** No header can describe a file that runs past the top of a 64K memory. */
export function checkFitsMemory({ name, data }: TapeFile, loadAddress = 0): void {
  if (loadAddress + data.length > 0x10000 || data.length > 0xffff) {
    throw new InputError(`${quoted(name)} is ${data.length} bytes long, too long for the machine's memory; shorten it`);
  }
}

/** For a program that is known by its shape alone. */
export const LOST_HEADER = "a BASIC program has no header, so LOAD cannot find it; it can still be listed and edited";
