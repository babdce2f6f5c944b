import { kindOfAcornFile } from "../cassette/encodings/acorn.ts";
import { joinBytes, splitBytes } from "../common/bytes.ts";
import { InputError } from "../common/input-error.ts";
import type { NamedBytes } from "../common/tape.ts";
import { type CatalogueEntry, isPlausible, readCatalogue, SECTOR_SIZE, TRACK_SIZE } from "./dfs-catalogue.ts";

/** A drive's head goes a little past the 80th track, and some images do too. */
export const MOST_TRACKS = 84;
const LARGEST_SIDE = MOST_TRACKS * TRACK_SIZE;

/** Where an image keeps each track. It may stop short, after the last sector in use. */
export interface DfsLayout {
  readonly sides: 1 | 2;
  /** Tracks in the file from one track of a side to the next. */
  readonly trackStride: number;
  /** Tracks in the file from the first side to the second. */
  readonly sideStride: number;
}

export const SINGLE_SIDED: DfsLayout = { sides: 1, trackStride: 1, sideStride: 0 };
/** The usual .dsd. */
export const INTERLEAVED: DfsLayout = { sides: 2, trackStride: 2, sideStride: 1 };
const oneSideAfterTheOther = (tracks: number): DfsLayout => ({ sides: 2, trackStride: 1, sideStride: tracks });

export function offsetOfTrack(layout: DfsLayout, side: number, track: number): number {
  return (side * layout.sideStride + track * layout.trackStride) * TRACK_SIZE;
}

/** The most tracks that a side has room for. */
export function tracksIn(layout: DfsLayout): number {
  return layout.sideStride > 1 ? layout.sideStride : MOST_TRACKS;
}

/** One side's sectors in order, as far as the image goes. */
export function sideOf(image: Uint8Array, layout: DfsLayout, side: number): Uint8Array {
  const tracks = Array.from({ length: tracksIn(layout) }, (_, track) => offsetOfTrack(layout, side, track));
  return joinBytes(tracks.map((offset) => image.subarray(offset, offset + TRACK_SIZE)));
}

/** The image of one or two whole sides. */
export function imageOf(sides: readonly Uint8Array[]): Uint8Array {
  const tracks = sides.map((side) => splitBytes(side, TRACK_SIZE));
  return joinBytes(tracks[0].flatMap((_, track) => tracks.map((side) => side[track])));
}

export function dataOf(side: Uint8Array, { firstSector, length }: CatalogueEntry): Uint8Array {
  return side.slice(firstSector * SECTOR_SIZE, firstSector * SECTOR_SIZE + length);
}

export function hasCatalogueAt(image: Uint8Array, offset: number): boolean {
  const catalogue = readCatalogue(image.subarray(offset));
  return catalogue !== undefined && isPlausible(catalogue);
}

/** A program that is read with the wrong layout breaks at the end of a track. */
function wholePrograms(image: Uint8Array, layout: DfsLayout): number {
  const side = sideOf(image, layout, 0);
  const entries = readCatalogue(side)?.entries ?? [];
  return entries.filter((entry) => kindOfAcornFile(dataOf(side, entry), entry.loadAddress).kind === "basic").length;
}

/** Tells .ssd from .dsd by content, and by name only where the content would suit either. */
export function layoutOf({ name, bytes }: NamedBytes): DfsLayout {
  if (bytes.length > 2 * LARGEST_SIDE) {
    throw new InputError(
      `at ${bytes.length} bytes this is too large for a DFS disc, whose two sides hold 409600; ` +
        "double-density and ADFS discs cannot be read",
    );
  }
  if (bytes.length < 2 * SECTOR_SIZE) {
    throw new InputError(`at ${bytes.length} bytes this is too short to hold a DFS catalogue; try another copy`);
  }
  const evidence = wholePrograms(bytes, INTERLEAVED) - wholePrograms(bytes, SINGLE_SIDED);
  if (evidence > 0 || (evidence === 0 && hasCatalogueAt(bytes, TRACK_SIZE))) return INTERLEAVED;
  const tracks = (readCatalogue(bytes)?.sectors ?? 0) === 400 ? 40 : 80;
  if (hasCatalogueAt(bytes, tracks * TRACK_SIZE)) return oneSideAfterTheOther(tracks);
  if (evidence < 0 || /\.ssd$/i.test(name)) return SINGLE_SIDED;
  return bytes.length > LARGEST_SIDE || /\.dsd$/i.test(name) ? INTERLEAVED : SINGLE_SIDED;
}
