import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { nameFromHeader, quoted } from "../cassette/encodings/file-fields.ts";
import { joinBytes, splitBytes } from "../common/bytes.ts";
import { InputError } from "../common/input-error.ts";
import type { Disc, DiscFormat } from "./disc.ts";
import { readSectors, SECTOR_SIZE, sectorsOf, SECTORS_PER_TRACK, wordAt } from "./floppy.ts";

const DIRECTORY_TRACK = 20;
/** Two sectors say which sectors are free, and the first ends with the disc's shape and its complement. */
const MAP_SECTORS = 2;
const [TRACKS, TRACK_LENGTH] = [0xfc, 0xfd];
const ENTRY_SIZE = 25;
const ENTRIES_PER_SECTOR = 10;
const [CONTINUATION, END_OF_DIRECTORY, CONTINUED, DELETED] = [0x01, 0x08, 0x20, 0x80];
/** Offsets in an entry. The last byte is the entry that continues it, or else the length of the last sector. */
const [NAME, EXTENSION, EXTENTS, LAST] = [1, 9, 12, 24];
const EXTENT_SIZE = 3;

const HEADER_SIZE = 9;
const [HEADER_START, HEADER_END] = [0x55, 0xaa];
const [BASIC_FILE, CODE_FILE] = [1, 2];

export const DRAGONDOS: DiscFormat = {
  title: "DragonDOS disc",
  recognises: ({ bytes }) => directoryStart(sectorsOf(bytes)) !== undefined,
  read: ({ bytes }) => readDragonDos(sectorsOf(bytes)),
};

/** A track of a double-sided disc goes on round the second side. */
function directoryStart(sectors: Uint8Array): number | undefined {
  const trackLength = [SECTORS_PER_TRACK, 2 * SECTORS_PER_TRACK].find((length) => {
    const map = readSectors(sectors, DIRECTORY_TRACK * length);
    return (
      map[TRACK_LENGTH] === length && map[TRACKS] + map[TRACKS + 2] === 0xff && length + map[TRACK_LENGTH + 2] === 0xff
    );
  });
  return trackLength && DIRECTORY_TRACK * trackLength + MAP_SECTORS;
}

function readDragonDos(sectors: Uint8Array): Disc {
  const start = directoryStart(sectors);
  if (start === undefined) throw new InputError("the disc has no directory; try another copy");
  const directory = readSectors(sectors, start, SECTORS_PER_TRACK - MAP_SECTORS);
  const entries = splitBytes(directory, SECTOR_SIZE).flatMap((sector) =>
    splitBytes(sector, ENTRY_SIZE).slice(0, ENTRIES_PER_SECTOR),
  );
  const end = entries.findIndex(([flags]) => flags & END_OF_DIRECTORY);
  const warnings =
    end < 0 && directory.length < (SECTORS_PER_TRACK - MAP_SECTORS) * SECTOR_SIZE ? ["the directory is cut short"] : [];
  const files = entries
    .slice(0, end < 0 ? undefined : end)
    .filter(([flags]) => (flags & (DELETED | CONTINUATION)) === 0)
    .map((entry) => {
      const name = nameFromHeader(entry.subarray(NAME, EXTENSION));
      const { bytes, isWhole } = readExtents(sectors, entries, entry);
      if (!isWhole) warnings.push(`${quoted(name)} breaks off after ${bytes.length} bytes`);
      const extension = nameFromHeader(entry.subarray(EXTENSION, EXTENTS));
      // An earlier version keeps the name of the program, so its extension has to show.
      const shown = ["BAS", "BIN", ""].includes(extension) ? name : `${name}.${extension}`;
      return dragonDosProgram(shown, bytes) ?? { name: shown, kind: "data" as const, data: bytes };
    });
  return { format: DRAGONDOS, title: "", configs: [{ machine: "dragon", options: {} }], files, boots: false, warnings };
}

function readExtents(
  sectors: Uint8Array,
  entries: Uint8Array[],
  first: Uint8Array,
): { bytes: Uint8Array; isWhole: boolean } {
  const parts: Uint8Array[] = [];
  const visited = new Set<Uint8Array>();
  let length = 0;
  for (let entry = first; entry?.length === ENTRY_SIZE && !visited.has(entry); entry = entries[entry[LAST]]) {
    visited.add(entry);
    for (let at = entry === first ? EXTENTS : 1; at + EXTENT_SIZE <= LAST; at += EXTENT_SIZE) {
      const part = readSectors(sectors, wordAt(entry, at), entry[at + 2]);
      parts.push(part);
      length += part.length;
      if (part.length < entry[at + 2] * SECTOR_SIZE || length > sectors.length)
        return { bytes: joinBytes(parts), isWhole: false };
    }
    if (entry[0] & CONTINUED) continue;
    const unused = (SECTOR_SIZE - entry[LAST]) % SECTOR_SIZE;
    return { bytes: joinBytes(parts).subarray(0, Math.max(0, length - unused)), isWhole: true };
  }
  return { bytes: joinBytes(parts), isWhole: false };
}

/** A program starts with its type, address, length and entry point. Undefined for any other file. */
export function dragonDosProgram(name: string, bytes: Uint8Array): TapeFile | undefined {
  if (bytes[0] !== HEADER_START || bytes[HEADER_SIZE - 1] !== HEADER_END) return undefined;
  const data = bytes.subarray(HEADER_SIZE, HEADER_SIZE + wordAt(bytes, 4));
  if (bytes[1] === BASIC_FILE) return { name, kind: "basic", data };
  if (bytes[1] !== CODE_FILE) return undefined;
  return { name, kind: "code", data, loadAddress: wordAt(bytes, 2), startAddress: wordAt(bytes, 6) };
}
