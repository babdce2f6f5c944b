import { hasText } from "../common/bytes.ts";

// The containers of Dragon and CoCo discs. Either filing system may be found in either.

export const SECTOR_SIZE = 256;
export const SECTORS_PER_TRACK = 18;
/** Two sides of 80 tracks, and the longest header. */
const LARGEST_IMAGE = 2 * 80 * SECTORS_PER_TRACK * SECTOR_SIZE + 0xffff;
const VDK_HEADER_SIZE = 12;

/** An image's sectors in order. A VDK's header gives its own length, and a JVC's is what whole sectors leave over. */
export function sectorsOf(image: Uint8Array): Uint8Array {
  if (image.length > LARGEST_IMAGE) return new Uint8Array();
  const vdkHeader = hasText(image, "dk") ? image[2] | (image[3] << 8) : 0;
  return image.subarray(vdkHeader >= VDK_HEADER_SIZE ? vdkHeader : image.length % SECTOR_SIZE);
}

/** Shorter than was asked for where the image ends. */
export function readSectors(sectors: Uint8Array, first: number, count = 1): Uint8Array {
  return sectors.subarray(first * SECTOR_SIZE, (first + count) * SECTOR_SIZE);
}

export function wordAt(bytes: Uint8Array, offset: number): number {
  return (bytes[offset] << 8) | bytes[offset + 1];
}
