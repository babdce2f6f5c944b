import { programAt } from "../cassette/encodings/commodore.ts";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { nameFromHeader, quoted } from "../cassette/encodings/file-fields.ts";
import { joinBytes, splitBytes } from "../common/bytes.ts";
import { InputError } from "../common/input-error.ts";
import type { Disc, DiscFormat } from "./disc.ts";

const SECTOR_SIZE = 256;
/** Of 35 tracks and of 40. An image may end with a byte for each sector that says whether it could be read. */
const SECTOR_COUNTS = [683, 768];
/** The outer tracks are longer. Each row is a zone's last track, and the sectors on each of its tracks. */
const ZONES = [
  [17, 21],
  [24, 19],
  [30, 18],
  [40, 17],
];
const DIRECTORY_TRACK = 18;
const TITLE = 0x90;
const NAME_LENGTH = 16;
const ENTRY_SIZE = 32;
/** Offsets in a directory entry. */
const [TYPE, FIRST_TRACK, FIRST_SECTOR, NAME] = [2, 3, 4, 5];
const TYPE_BITS = 0x07;
const [DELETED, PROGRAM] = [0, 2];
const CLOSED = 0x80;
const READ_WELL = 1;

/** A Commodore 1540 or 1541 disc. */
export const D64: DiscFormat = {
  title: "Commodore disc",
  recognises: ({ bytes }) => sectorCountOf(bytes) !== undefined,
  read: ({ bytes }) => readD64(bytes),
};

function sectorCountOf({ length }: Uint8Array): number | undefined {
  return SECTOR_COUNTS.find((count) => length === count * SECTOR_SIZE || length === count * (SECTOR_SIZE + 1));
}

function sectorsOn(track: number): number {
  return track < 1 ? 0 : (ZONES.find(([last]) => track <= last)?.[1] ?? 0);
}

function sectorNumber(track: number, sector: number): number {
  if (sector >= sectorsOn(track)) return Infinity;
  return Array.from({ length: track }, (_, earlier) => sectorsOn(earlier)).reduce((sum, count) => sum + count, sector);
}

/** Each sector starts with the track and sector of the next. The last has track 0, and then where its data ends. */
function followChain(image: Uint8Array, track: number, sector: number): { sectors: Uint8Array[]; fault?: string } {
  const count = sectorCountOf(image) ?? 0;
  const visited = new Map<number, Uint8Array>();
  let fault: string | undefined;
  while (track !== 0) {
    const number = sectorNumber(track, sector);
    const place = `track ${track}, sector ${sector}`;
    if (number >= count || visited.has(number))
      return { sectors: [...visited.values()], fault: `breaks off at ${place}` };
    if (image[count * SECTOR_SIZE + number] > READ_WELL) fault ??= `was badly read at ${place}`;
    const bytes = image.subarray(number * SECTOR_SIZE, (number + 1) * SECTOR_SIZE);
    visited.set(number, bytes);
    [track, sector] = bytes;
  }
  return { sectors: [...visited.values()], fault };
}

function readD64(image: Uint8Array): Disc {
  const header = image.subarray(sectorNumber(DIRECTORY_TRACK, 0) * SECTOR_SIZE);
  if (header[0] !== DIRECTORY_TRACK) throw new InputError("the disc has no directory; try another copy");
  const directory = followChain(image, DIRECTORY_TRACK, 1);
  const warnings = directory.fault === undefined ? [] : [`the directory ${directory.fault}`];
  const entries = directory.sectors.flatMap((sector) => splitBytes(sector, ENTRY_SIZE));
  const files = entries
    .filter((entry) => (entry[TYPE] & TYPE_BITS) !== DELETED)
    .map((entry): TapeFile => {
      const name = nameFromHeader(entry.subarray(NAME, NAME + NAME_LENGTH));
      const { sectors, fault } = followChain(image, entry[FIRST_TRACK], entry[FIRST_SECTOR]);
      const problem = fault ?? (entry[TYPE] & CLOSED ? undefined : "was never closed, and may be incomplete");
      if (problem !== undefined) warnings.push(`${quoted(name)} ${problem}`);
      const data = joinBytes(sectors.map((bytes) => bytes.subarray(2, bytes[0] === 0 ? bytes[1] + 1 : SECTOR_SIZE)));
      const isProgram = (entry[TYPE] & TYPE_BITS) === PROGRAM && data.length > 2;
      return isProgram ? programAt(data[0] | (data[1] << 8), name, data.subarray(2)) : { name, kind: "data", data };
    });
  const title = nameFromHeader(header.subarray(TITLE, TITLE + NAME_LENGTH));
  return { format: D64, title, configs: [{ machine: "vic20", options: {} }], files, boots: false, warnings };
}
