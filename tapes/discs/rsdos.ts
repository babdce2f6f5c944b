import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { nameFromHeader, quoted } from "../cassette/encodings/file-fields.ts";
import { joinBytes, splitBytes } from "../common/bytes.ts";
import type { MachineConfig } from "../common/config.ts";
import type { Disc, DiscFormat } from "./disc.ts";
import { readSectors, SECTOR_SIZE, sectorsOf, SECTORS_PER_TRACK, wordAt } from "./floppy.ts";

export const COCO: MachineConfig = { machine: "dragon", options: { model: "coco" } };

const DIRECTORY_TRACK = 17;
const TABLE_SECTOR = DIRECTORY_TRACK * SECTORS_PER_TRACK + 1;
const DIRECTORY_SECTORS = 9;
/** Space is given out in granules of half a track. The table has a byte for each: the next granule, or one of these. */
const GRANULE_SECTORS = 9;
const GRANULES = 68;
const MOST_GRANULES = 158;
const LAST_GRANULE = 0xc0;
const FREE = 0xff;

const ENTRY_SIZE = 32;
/** Offsets in an entry. */
const [EXTENSION, TYPE, ASCII_FLAG, FIRST_GRANULE, LAST_LENGTH] = [8, 11, 12, 13, 14];
const [DELETED, NEVER_USED] = [0x00, 0xff];
const [BASIC_FILE, CODE_FILE, LAST_TYPE] = [0, 2, 3];

const TOKENISED = 0xff;
const SEGMENT_HEADER = 5;

/** The CoCo's Disk BASIC. */
export const RSDOS: DiscFormat = {
  title: "CoCo disc",
  recognises: ({ bytes }) => isRsDos(sectorsOf(bytes)),
  read: ({ bytes }) => readRsDos(sectorsOf(bytes)),
};

function entriesOf(sectors: Uint8Array): Uint8Array[] {
  const entries = splitBytes(readSectors(sectors, TABLE_SECTOR + 1, DIRECTORY_SECTORS), ENTRY_SIZE);
  const end = entries.findIndex(([first]) => first === NEVER_USED);
  return entries.slice(0, end < 0 ? undefined : end).filter(([first]) => first !== DELETED);
}

/** There is no signature, but few other files have a sound table and directory just here. */
function isRsDos(sectors: Uint8Array): boolean {
  const table = readSectors(sectors, TABLE_SECTOR).subarray(0, GRANULES);
  const entries = entriesOf(sectors);
  const isLink = (link: number): boolean =>
    link < MOST_GRANULES || link === FREE || (link >= LAST_GRANULE && link <= LAST_GRANULE + GRANULE_SECTORS);
  if (readSectors(sectors, TABLE_SECTOR + 1).length < SECTOR_SIZE || !table.every(isLink)) return false;
  if (entries.length === 0) return sectors.length % (SECTORS_PER_TRACK * SECTOR_SIZE) === 0 && table.includes(FREE);
  return (
    entries[0][TYPE] <= LAST_TYPE &&
    [0x00, 0xff].includes(entries[0][ASCII_FLAG]) &&
    table.some((link) => link >= LAST_GRANULE)
  );
}

function readRsDos(sectors: Uint8Array): Disc {
  const warnings: string[] = [];
  const files = entriesOf(sectors).map((entry): TapeFile => {
    const stem = nameFromHeader(entry.subarray(0, EXTENSION));
    const extension = nameFromHeader(entry.subarray(EXTENSION, TYPE));
    const name = ["BAS", "BIN", ""].includes(extension) ? stem : `${stem}.${extension}`;
    const { bytes, isWhole } = readGranules(sectors, entry);
    if (!isWhole) warnings.push(`${quoted(name)} breaks off after ${bytes.length} bytes`);
    if (entry[TYPE] === BASIC_FILE) return rsDosProgram(name, bytes) ?? { name, kind: "text", data: bytes };
    return (entry[TYPE] === CODE_FILE && machineCode(name, bytes)) || { name, kind: "data", data: bytes };
  });
  return { format: RSDOS, title: "", configs: [COCO], files, boots: false, warnings };
}

function readGranules(sectors: Uint8Array, entry: Uint8Array): { bytes: Uint8Array; isWhole: boolean } {
  const table = readSectors(sectors, TABLE_SECTOR);
  const parts = new Map<number, Uint8Array>();
  for (let granule = entry[FIRST_GRANULE]; granule < MOST_GRANULES && !parts.has(granule); granule = table[granule]) {
    const pastDirectory = granule >> 1 >= DIRECTORY_TRACK ? SECTORS_PER_TRACK : 0;
    const whole = readSectors(sectors, granule * GRANULE_SECTORS + pastDirectory, GRANULE_SECTORS);
    const used = table[granule] - LAST_GRANULE;
    const isLast = used >= 0 && used <= GRANULE_SECTORS;
    const length = isLast
      ? Math.max(0, (used - 1) * SECTOR_SIZE + wordAt(entry, LAST_LENGTH))
      : GRANULE_SECTORS * SECTOR_SIZE;
    parts.set(granule, whole.subarray(0, length));
    if (isLast || whole.length < length)
      return { bytes: joinBytes([...parts.values()]), isWhole: whole.length >= length };
  }
  return { bytes: joinBytes([...parts.values()]), isWhole: false };
}

/** A tokenised program follows a mark and its length. Undefined for any other file. */
export function rsDosProgram(name: string, bytes: Uint8Array): TapeFile | undefined {
  return bytes[0] === TOKENISED ? { name, kind: "basic", data: bytes.subarray(3, 3 + wordAt(bytes, 1)) } : undefined;
}

/** Each segment has a length and an address, and the last only the entry point. A tape can hold just one. */
function machineCode(name: string, bytes: Uint8Array): TapeFile | undefined {
  const end = SEGMENT_HEADER + wordAt(bytes, 1);
  if (bytes[0] !== 0 || bytes[end] !== 0xff) return undefined;
  const data = bytes.subarray(SEGMENT_HEADER, end);
  return { name, kind: "code", data, loadAddress: wordAt(bytes, 3), startAddress: wordAt(bytes, end + 3) };
}
