import { unpack } from "../tapes/archive/archive.ts";
import { joinBytes } from "../tapes/common/bytes.ts";
import type { NamedBytes } from "../tapes/common/tape.ts";
import { imagesIn, recognise, SIZES, withoutRepeats } from "./recognise.ts";
import type { RomImage } from "./rom-set.ts";

/** Any two unknown files may be halves of one image, but trying every pair must not take all day. */
const MOST_HALVES = 32;

export interface FoundRoms {
  /** An image that serves two machines comes once for each. */
  readonly images: RomImage[];
  /** The files in which no image was recognised, unpacked. */
  readonly others: NamedBytes[];
}

/** Finds the firmware that we know in any files: loose or packed, split or combined, under any name. */
export function findRoms(files: readonly NamedBytes[]): FoundRoms {
  const found = files.flatMap(unpack).map((file) => ({ file, images: imagesIn(file.bytes) }));
  const halves = found.filter(({ file, images }) => images.length === 0 && SIZES.includes(2 * file.bytes.length));
  for (const low of halves.slice(0, MOST_HALVES)) {
    for (const high of halves.slice(0, MOST_HALVES)) {
      const images = recognise(joinBytes([low.file.bytes, high.file.bytes]));
      if (images.length > 0) low.images = high.images = images;
    }
  }
  return {
    images: withoutRepeats(found.flatMap(({ images }) => images)),
    others: found.filter(({ images }) => images.length === 0).map(({ file }) => file),
  };
}
