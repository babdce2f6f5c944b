import { crc32 } from "../../tapes/common/crc32.ts";

/** Tells one program from another. It goes by what LIST shows, since the bytes depend on where the program lies. */
export function fingerprintOf(listing: string): number {
  return crc32(new TextEncoder().encode(listing));
}
