import { chooseRoms, type ChosenRoms, missingRoms } from "../../roms-loader/choose.ts";
import { recognise } from "../../roms-loader/recognise.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import type { Target } from "../../tapes/common/config.ts";

/** Amstrad allows these to be passed on, and the build puts them in the site. */
const SUPPLIED_FILES = ["spectrum.rom", "spectrum128.rom"];
const IMAGE_BYTES = 0x4000;

/** All the ROMs that a player may use, whichever model it becomes. */
export interface RomLibrary {
  readonly images: readonly RomImage[];
  /** Those that go into their sockets though there may be newer. */
  readonly preferred: readonly RomImage[];
}

/** Undefined if any socket would be empty. */
export function romsFor({ images, preferred }: RomLibrary, target: Target): ChosenRoms | undefined {
  return missingRoms(images, target).length > 0 ? undefined : chooseRoms(images, target, preferred);
}

/** A file that cannot be had is left out, and its machine asks for it like any other. */
export async function fetchSuppliedRoms(site: string): Promise<RomImage[]> {
  const fetchImages = async (name: string): Promise<RomImage[]> => {
    const bytes = new Uint8Array(await (await fetch(new URL(name, site))).arrayBuffer());
    return [bytes.subarray(0, IMAGE_BYTES), bytes.subarray(IMAGE_BYTES)].flatMap(recognise);
  };
  return (await Promise.all(SUPPLIED_FILES.map((name) => fetchImages(name).catch(() => [])))).flat();
}
