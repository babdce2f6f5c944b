import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { outside, readBytes } from "../../support/outside.ts";

const SECTOR = 0x100;
const ENTRY = 8;

export const discPath = (name: string) => outside(`programs/bbc/${name}.ssd`);

/** Takes a file out of an Acorn DFS disc image. Sector 0 has the names, and sector 1 the addresses and lengths. */
export function fileOnDisc(disc: string, path: string): TapeFile {
  const image = Buffer.from(readBytes(discPath(disc)));
  for (let entry = ENTRY; entry <= image[SECTOR + 5]; entry += ENTRY) {
    const name = image.toString("latin1", entry, entry + 7).trim();
    if (`${String.fromCharCode(image[entry + 7] & 0x7f)}.${name}` !== path) continue;
    const [loadAddress, startAddress, length] = [0, 2, 4].map((field) => image.readUInt16LE(SECTOR + entry + field));
    const start = (image.readUInt16BE(SECTOR + entry + 6) & 0x3ff) * SECTOR;
    const data = new Uint8Array(image.subarray(start, start + length));
    return { name, kind: data[0] === 0x0d ? "basic" : "code", data, loadAddress, startAddress };
  }
  throw new Error(`${disc} has no file ${path}`);
}
